"""Random documents in every format: well-formed ones, and heaps of broken markup."""

import json
from collections.abc import Callable
from typing import NamedTuple

from hypothesis import strategies as st

from korrektur.markup.formats import choose_reader
from support import structures


class Format(NamedTuple):
    filename: str
    structure: Callable
    inlines: list[str]  # "W" is a word
    blocks: list[str]  # "T" is some text; a second one is on a wrapped line
    signs: str  # parted by spaces
    wrap: Callable = str  # makes a file of the markup

    def read(self, source):
        return choose_reader(self.filename)(source)


_MARKDOWN_INLINES = ["*W*", "__W W__", "~~W~~", "[W](u)", "[W *W*](u)", "`c`", "<b>W</b>", "W&amp;W", "\\*", "**W**s"]
_MARKDOWN_BLOCKS = ["T\nT", "# T", "> T\n> T", "- T\n  T\n- T", "| T | T |\n|-|-|\n| T | a |", "```\nc\n```", "T  \nT"]
_MARKDOWN_SIGNS = (
    "* _ ` ``` $ $$ [ ] ( ) ![ ^[ ]{.a} < > | # - \\ &amp; <kbd> </kbd> <div> <!-- --> { } {{ }} ::: !!! 1."
)
_C_BLOCKS = ["// T\n// T", "/* T\n * T */", "/**\n * T\n * T\n */", 'f("// s"); // T']
_C_SIGNS = '// /* */ /** /// * " \' ` \\ { } @param ``` <p> / ${ r#" R"('


def _c_like(suffix, language):
    return Format(f"a.{suffix}", structures.code(language), ["`c`", "f(x)"], _C_BLOCKS, _C_SIGNS)


def notebook(*cells, **options):
    """A cell is its Markdown, or its fields."""
    cells = [{"source": cell.splitlines(keepends=True)} if isinstance(cell, str) else cell for cell in cells]
    cells = [{"cell_type": "markdown", "metadata": {}} | cell for cell in cells]
    content = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, **{"indent": 1, "ensure_ascii": False} | options) + "\n"


FORMATS = {
    "plain": Format("a.txt", structures.plain, ["`c`"], ["T\nT", "> T\n> T", "- T\n  T"], "> - 1. ` ``` === | $ < >"),
    "commit": Format(
        "COMMIT_EDITMSG",
        structures.commit,
        ["`c`", "W #1"],
        ["fix(a): T", "T\nT", "- T\n  T", "# c", "Signed-off-by: A", "    $ c"],
        "# fix: ( ) [ ] - ` Acked-by: >8 ---",
    ),
    "markdown": Format(
        "a.md",
        structures.markdown,
        _MARKDOWN_INLINES,
        [*_MARKDOWN_BLOCKS, "<div>\nT\n</div>", "::: a\nT\n:::"],
        _MARKDOWN_SIGNS,
    ),
    "mdx": Format(
        "a.mdx",
        structures.markdown,
        [*_MARKDOWN_INLINES, "{c}", "<Em>W</Em>"],
        [*_MARKDOWN_BLOCKS, "<Note>\n\nT\n\n</Note>"],
        _MARKDOWN_SIGNS + " <A </A> /> {/* */} import",
    ),
    "notebook": Format(
        "a.ipynb", structures.notebook, [*_MARKDOWN_INLINES, '"W"'], _MARKDOWN_BLOCKS, _MARKDOWN_SIGNS + ' "', notebook
    ),
    "html": Format(
        "a.html",
        structures.html,
        ["<b>W</b>", "<a href='u'>W W</a>", "<i>W</i>s", "<code>c</code>", "&lt;", "&aring;W", "W<br>W", "<!--c-->W"],
        ["<p>T\nT", "<h1>T</h1>", "<ul><li>T<li>T</ul>", "<table><tr><td>T<td>T</table>", "<pre>c</pre>"],
        '< > </ /> <p> </p> <a <b> <code> <li> <br> <script> </script> <!-- --> <![ <? &# &amp; " {{ }} {% %} lang=nb',
    ),
    "rst": Format(
        "a.rst",
        structures.rst,
        ["*W*", "**W W**", "``c``", "`W <u>`__", ":math:`c`"],
        ["T\nT", "- T\n  T\n- T", ".. note::\n\n   T\n   T", "T::\n\n   c"],
        "* ** ` `` :: .. _ | - === +-+ :a: note:: \\ [1]_ >>>",
    ),
    "asciidoc": Format(
        "a.adoc",
        structures.asciidoc,
        ["*W*", "_W W_", "**W**s", "`c`", "https://u.no[W W]", "<<u,W>>", "W{c}", '"`W`"', "footnote:[W W]", "&amp;"],
        [
            *("T\nT", "== T", "* T\n  T\n** T", "T:: T", ".T\n====\nT\n====", "NOTE: T\n// c\nT", "T +\nT"),
            *("|===\n|T |T\na|T\n|T\n|===", "----\nc\n----", "Old title\n~~~~~~~~~"),
        ],
        '* ** _ ` `` + ++ # "` [ ] [[ (( )) << , >> { } footnote:[ link:u[ '
        "image:u[ :: . = -- ---- ==== |=== a| // \\ :a:",
    ),
    "org": Format(
        "a.org",
        structures.org,
        ["*W*", "/W W/", "+W+", "=c=", "~c~", "[[u][W W]]", "[[u]]", "W[fn:: W W]", "$c$", "\\alpha"],
        [
            *("T\nT", "* TODO T :a:", "- [ ] T\n  T\n- T :: T", "| T | T |\n|-+-|", "#+title: T", "[fn:1] T", ": c"),
            *("#+begin_quote\nT\n#+end_quote", "#+begin_src c\nc\n#+end_src", "T \\\\\nT"),
        ],
        "* / _ = ~ [[ ][ ]] [fn:: ] $ \\( {{{ @@a: << | - :: # : :a: :END: #+begin_src #+end_src #+begin_verse COMMENT",
    ),
    "latex": Format(
        "a.tex",
        structures.latex,
        ["\\emph{W}", "\\textbf{W W}", "{\\bf W}", "$c$", "W~\\cite{c}", "\\%", "W\\footnote{W W}"],
        ["T\nT", "T % c\nT", "\\section{T}", "\\begin{itemize}\n\\item T\n\\item T\n\\end{itemize}"],
        "\\ { } [ ] $ $$ % ~ & \\emph \\footnote{ \\begin{a} \\end{a} \\item \\verb \\aa \\' \\[ \\\\",
    ),
    "sweave": Format(
        "a.Rnw",
        structures.sweave,
        ["\\emph{W}", "\\Sexpr{a$b %% 2}", "\\own{W}"],
        ["T\nT", "T\n<<a>>=\nb$c %*% d\n@\nT", "\\def\\own#1{\\emph{#1}}"],
        "<< >> >>= <<>>= @ \\Sexpr{ { } $ % \\def\\a \\a #1",
    ),
    "shell": Format(
        "a.sh",
        structures.code("bash"),
        ["`c`", "$c"],
        ["# T\n# T", 'f "# s" $# # T', "cat <<E\n# s\nE"],
        "# \" ' ` \\ $( ${ (( ( ) } << <<E E case esac",
    ),
    "typst": Format(
        "a.typ",
        structures.typst_markup,
        ["*W*", "_W W_", "`c`", "$c$", "#emph[W]", "W#footnote[W W]", "\\#"],
        ["T\nT", "= T", "- T\n  T\n- T", "#block[T]", "T // c\nT"],
        '* _ ` ``` $ # #f( #let [ ] ( ) { } " // /* */ = - @a <a> \\',
    ),
    "python": Format(
        "a.py",
        structures.python,
        ["`c`", "f(x)"],
        ["# T\n# T", 'def f():\n    """T\n    T\n    """', 'def g():\n    "T"', 'x = "# s"  # T'],
        '# """ \'\'\' " \' def f(): class \\ >>> :param Args: ` f" { }',
    ),
    "lua": Format(
        "a.lua",
        structures.code("lua"),
        ["`c`"],
        ["-- T\n-- T", "--[[ T\nT ]]", 'f("--") -- T'],
        '-- --- [[ ]] [=[ " \\',
    ),
    "javascript": _c_like("js", "javascript"),
    "typescript": _c_like("ts", "typescript"),
    "tsx": _c_like("tsx", "typescript"),
    "rust": _c_like("rs", "rust"),
    "go": _c_like("go", "go"),
    "c": _c_like("c", "c"),
    "cpp": _c_like("cpp", "cpp"),
    "java": _c_like("java", "java"),
}

_WORDS = st.sampled_from(["the", "boat", "goes", "på", "Åse", "blå", "it's", "now,", "home.", "12"])
_ODD = [
    "word",
    " ",
    "    ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\r\n",
    "\t",
    "é",
    "a\u030a",
    "😀",
    "\ufeff",
    "\u00ad",
    "\0",
    "\ud800",
]


@st.composite
def documents(draw, format):
    def filled(template, mark, part):
        first, *rest = template.split(mark)
        return first + "".join(part() + piece for piece in rest)

    def text():
        shapes = st.lists(st.just("W") | st.sampled_from(format.inlines), min_size=1, max_size=4)
        return filled(" ".join(["so we see", *draw(shapes)]), "W", lambda: draw(_WORDS))

    blocks = draw(st.lists(st.sampled_from(format.blocks), min_size=1, max_size=3))
    return format.wrap("\n\n".join(filled(block, "T", text) for block in blocks) + "\n")


def broken_documents(format):
    pieces = st.lists(st.sampled_from(format.signs.split()) | st.sampled_from(_ODD), max_size=30)
    return pieces.map("".join).map(format.wrap)
