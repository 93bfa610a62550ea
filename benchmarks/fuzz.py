"""Fuzzes a group of parsers with atheris: fuzz.py TARGET [CORPUS_FOLDER] [-max_total_time=SECONDS ...]

Nothing but KorrekturError may be raised, the source map must hold, and a fix must stay within what it names.
A failing input is saved as crash-*; give that file in place of the folder to run it again.
"""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from pkgutil import iter_modules

import atheris
import regex

with atheris.instrument_imports(include=["korrektur.markup", "korrektur.evaluation"]):
    from korrektur import markup
    from korrektur.edits import Edit, apply_edits
    from korrektur.errors import KorrekturError
    from korrektur.evaluation import m2, tables
    from korrektur.markup.formats import Reader, choose_reader
    from korrektur.markup.prose import Prose
    from korrektur.markup.rewriting import to_source
    from korrektur.words.tokens import PICTURE, STAND_IN

    # They are loaded here to be instrumented.
    for module in iter_modules(markup.__path__):
        import_module(f"{markup.__name__}.{module.name}")

CODE = ("python", "javascript", "typescript", "tsx", "rust", "go", "c", "cpp", "java", "lua", "shell")
FORMATS = {
    "markdown": ["markdown", "mdx"],
    "latex": ["latex", "sweave"],
    "comments": CODE,
    "plain": ["plain", "commit"],
}
"""Those of each target that has several."""

# Coverage says nothing of what a regular expression awaits, so each byte above 127 stands for a piece of syntax.
# The pieces are parted by spaces, and "·" is a space within one.
COMMON = "word The·boat·goes.· \n \n\n \r\n ···· \t å a\u030a 😀 \ufeff \xad \xa0 \u2028 \ud800 "
COMMON += "korrektur:·off korrektur:·on korrektur:·ignore-next-line korrektur:·off·SPELL korrektur:·language=nb"
TAGS = (
    "<p> </p> <b> </b> <a> </a> <li> <td> <br> <code> </code> <pre> </pre> <div> </div> <i·lang=nb> </i> <sup> /> "
    "<script> </script> <i·translate=no> <!-- --> <![ <?php ?> &amp; &#229; &nbsp; &# {{ }} {% %} {# #} ---\na:·b\n "
    "---\ntitle:· +++\ntitle·=· \n---\n <img·alt="
)
PIECES = {
    "markdown": TAGS + " ** ~~ ``` $$ ](u) ![a·b ^[ [^a] [^a]:· [[ ]] ]{lang=nb} {.a} >· -· 1.· a)· #· :· |-|-|\n :::· "
    '!!!·note·"A" [!note]· [x]· [@a] %% \\( \\) \\a{ <A> </A> {/* */} import· [TOC] +---+\n',
    "html": TAGS + " <ul> <table> <tr> <dt> <svg> <title> <textarea> <body> <rt> \\( \\) {%·comment·%} <% %>",
    "latex": "\\emph{ \\footnote{ \\section{ \\enquote{ \\cite{a} \\item \\verb \\url{ \\href{ \\aa \\'e \\o{} \\[ \\] "
    "\\( \\) $$ \\\\ \\begin{a} \\end{a} \\begin{document} \\end{document} \\begin{figure} \\end{figure} \\title{ "
    "\\begin{verbatim} \\end{verbatim} \\begin{tabular} \\end{tabular} \\begin{equation} \\end{equation} \\def\\a "
    "\\a \\let \\newcommand{\\a} \\iffalse \\fi \\tt \\ldots \\usepackage[norsk]{babel} \\foreignlanguage{norsk}{ -- "
    "\\newenvironment{a} \\NewDocumentCommand\\a \\NewEnviron{a} \\BODY [1] #1 {m} \\twocolumn[ "
    "\n<<>>=\n \n@\n \\Sexpr{",
    "typst": "#f( #f[ #emph[ #footnote[ #figure( #cite( #raw( #link( #h( #let· #if· else #context· #show:· set· "
    '#set·text( lang:·"nb" #quote(block:·true)[ #linebreak() ``` // /* */ =· -· /· @a <a> \\u{e5} https://a -- $·',
    "rst": "** `` :: ::\n\n ..· ..·note::· ..·figure::· ..·glossary:: ..·versionadded::· ..·|a|·replace::· ..·[1]· "
    ":caption:· :a:· :ref:` ·<a>`_ [1]_ [a]_ -· 1.· |· ====\n ===·===\n +---+---+\n |·a·|·b·|\n >>>· -a·· ·:· 日",
    "asciidoc": "** __ `` ++ +++ $$ \"` `\" '' [a] [[a]] (( )) ((( <<a, >> {a} {nbsp} footnote:[ https://a[ a=b "
    "kbd:[ &amp; ::· \n*· \n.· \n<1>· \n==· \n=· \n.a \n+\n ·+\n \n--\n \n----\n \n====\n \n____\n \n////\n \n|===\n "
    '\n!===\n a| 2.2+| \n[cols="2*a,m"]\n \n[separator=a]\n \n[source]\n \n//· \n:lang:· \nifdef::a[]\n \n>· NOTE:· '
    "image:a[ ---\ntitle:·a\n---\n",
    "org": "[[a] ][ ]] [fn:: [fn:1] [cite:@a] [1/2] \\( \\) $$ \\a{ \\\\ {{{a }}} @@a: @@ << >> <2020-01-01> src_a{ "
    "https://a _{ \n*· TODO· COMMENT· [#A] ·:a: \n-· \n1.· [X]· ·::· \n|· \n|- \n#· \n:· \n:a:\n \n:END:\n "
    "\n:PROPERTIES:\n \n#+begin_src\n \n#+end_src\n \n#+begin_verse\n \n#+end_verse\n \n#+begin_quote\n "
    "\n#+title:· \n#+language:· \n#+results:\n \n#+begin:· \n\\begin{a} \\end{a}\n",
    "notebook": '{"cells":[{"cell_type":"markdown","source":[" "]}]} "," "]},{"cell_type":"code","source":[" '
    '"worksheets": "cells": "source": "cell_type": "raw" null \\n \\" \\\\ \\u00e5 \\ud83d \\ude00 \\u0041 ** ](u) '
    "``` <!-- --> &amp; >· -· ---\nlang:·nb\n---\n",
    "comments": '// /// //! /* /** */ \n·*· #· --· --[[ ]] """ \'\'\' def·f(): f" r#" R"( ${ ``` @param· {@link· '
    "@code @endcode <p> <pre> </pre> &amp; ** ](u) Args: Returns\n---\n :param·a:· >>>· :: -· func·F TODO:· noqa "
    "$( <<E\n \nE\n \\n \\u00e5",
    "plain": ">· -· 1.· #· ``` `` ==== $·a ·|· (http://a f(a) <a> fix(a):· [a]· Signed-off-by:· BREAKING·CHANGE:· "
    "#·---·>8·--- ;·Please·enter·the·commit·message diff·--git· Merge·branch· \f \x85",
    "m2": "S· \nS·a·b·c\n \nA·0·1|||R|||x|||REQUIRED|||-NONE-|||0 A· ||| || -1·-1 0·1 noop UNK -NONE- "
    "SOURCE\tTARGET\n SOURCE TARGET ERROR",
}
WORD = regex.compile(r"\p{L}++")
WORDS_FIXED = 3


def decode(data: bytes, pieces: list[str]) -> str:
    return "".join(chr(byte) if byte < 128 else pieces[(byte - 128) % len(pieces)] for byte in data)


def reader(name: str) -> Reader:
    return choose_reader("", read_as=name)


def check_document(read: Reader, source: str) -> None:
    blocks = read(source)
    taken: list[int] = []
    for block in blocks:
        assert block.text and block.text == " ".join(block.text.split()), "stray spaces"
        spans = list(zip(block.starts, block.ends, strict=True))
        in_order = (0 <= start < end <= after for (start, end), (after, _) in pairwise([*spans, (len(source), 0)]))
        assert all(in_order), "spans out of order"
        for letter, (start, end) in zip(block.text, spans, strict=True):
            if letter.isascii() and letter.isalpha():
                written = source[start:end]
                assert letter in written or written[0] in "&\\" or not written.isascii(), "a letter is misplaced"
                taken.append(start)
    assert len(taken) == len(set(taken)), "a letter is read twice"
    words = [(block, *word.span()) for block in blocks for word in WORD.finditer(block.text)]
    for block, start, end in words[:: len(words) // WORDS_FIXED + 1]:
        for edit in (Edit(start, end, "går"), Edit(end, end, ","), Edit(max(0, start - 1), end, "")):
            check_fix(edit, block, source)


def check_fix(edit: Edit, block: Prose, source: str) -> None:
    if fix := to_source(edit, block, source):
        first, last = max(0, edit.start - 1), min(edit.end, len(block.text) - 1)
        assert block.starts[first] <= fix.start <= fix.end <= block.ends[last], "a fix is misplaced"
        assert STAND_IN not in fix.replacement and PICTURE not in fix.replacement, "a fix writes a stand-in"


def check_cell(text: str, *, ensure_ascii: bool) -> None:
    """In a notebook, Markdown is read and fixed as it is alone."""
    cell = {"cell_type": "markdown", "source": text.splitlines(keepends=True)}
    source = json.dumps({"cells": [cell]}, indent=1, ensure_ascii=ensure_ascii)
    check_document(reader("notebook"), source)
    for block, alone in zip(reader("notebook")(source), reader("markdown")(text), strict=True):
        edit = Edit(0, len(block.text) // 2, 'går "')
        fix, expected = to_source(edit, block, source), to_source(edit, alone, text)
        fixed = fix and "".join(json.loads(apply_edits(source, [fix]))["cells"][0]["source"])
        assert fixed == (expected and apply_edits(text, [expected])), "a fix differs in a notebook"


def check_m2(source: str) -> None:
    for block in m2.read_m2(source.split("\n"), Path("a.m2")):
        assert all(0 <= edit.start <= edit.end <= len(block.words) for edit in block.edits)
        m2.corrected_words(block.words, block.edits)


def check_table(source: str, *, needs_header: bool) -> None:
    lines = source.split("\n")
    for row in tables.read_table(lines, Path("a.tsv"), needs_header=needs_header):
        assert '"' in source or {row.source, row.target} <= set(lines[row.line - 1].split("\t"))


def checks_of(target: str) -> list[Callable[[str], None]]:
    if target == "m2":
        return [check_m2, partial(check_table, needs_header=True), partial(check_table, needs_header=False)]
    if target == "notebook":
        cells = (partial(check_cell, ensure_ascii=it) for it in (False, True))
        return [partial(check_document, reader("notebook")), *cells]
    return [partial(check_document, reader(name)) for name in FORMATS.get(target, [target])]


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in PIECES:
        sys.exit(f"{__doc__}\nTargets: {', '.join(PIECES)}")
    target = sys.argv.pop(1)
    checks = checks_of(target)
    pieces = [piece.replace("·", " ") for piece in f"{COMMON} {PIECES[target]}".split(" ")]
    assert len(pieces) <= 128

    def run(data: bytes) -> None:
        """The first byte chooses the reader."""
        source = decode(data[1:], pieces)
        try:
            with suppress(KorrekturError):
                checks[sum(data[:1]) % len(checks)](source)
        except Exception as error:
            error.add_note(f"Reader {sum(data[:1]) % len(checks)}, source {source!a}")
            raise

    # Later options outrank these.
    atheris.Setup([sys.argv[0], "-max_len=300", "-len_control=0", "-timeout=20", *sys.argv[1:]], run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
