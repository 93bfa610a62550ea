import pytest

from korrektur.errors import KorrekturError
from korrektur.markup.formats import choose_reader
from korrektur.markup.nesting import DEEPEST
from support.prose import texts

MARKDOWN = [("> ", ""), ("- ", ""), ("**", "**"), ("[", "](u)"), ("<div>", "</div>"), ("::: a\n", "\n:::")]
UNLIMITED = [
    *((name, *pair) for name in ("a.md", "a.mdx") for pair in MARKDOWN),
    ("a.html", "<div>", "</div>"),
    ("a.html", "<ul><li><b>", ""),
    ("a.html", "<table><tr><td>", "</table>"),
    ("a.rst", "- ", ""),
    ("a.rst", ".. note:: ", ""),
    ("a.adoc", "footnote:[", "]"),
    ("a.org", "[fn::", "]"),
    ("a.org", "#+begin_a\n", "\n#+end_a"),
    ("a.typ", "- ", ""),
    ("a.typ", "[", "]"),
    ("a.txt", "> ", ""),
    ("COMMIT_EDITMSG", "> ", ""),
]
LIMITED = [
    ("a.tex", "{", "}"),
    ("a.tex", "\\emph{", "}"),
    ("a.tex", "\\footnote{", "}"),
    ("a.tex", "\\begin{itemize}\\item ", "\\end{itemize}"),
    ("a.typ", "#[", "]"),
    ("a.typ", "#emph[", "]"),
    ("a.typ", "#footnote[", "]"),
    ("a.typ", "#own[", "]"),
]
COMMENTS = dict.fromkeys(["js", "ts", "tsx", "rs", "go", "c", "cpp", "java"], "//") | {"py": "#", "lua": "--"}


def has_word(filename, source):
    return any("word" in text for text in texts(choose_reader(filename), source))


@pytest.mark.parametrize(("filename", "opener", "closer"), UNLIMITED)
def test_any_depth_is_read(filename, opener, closer):
    assert has_word(filename, opener * 2000 + "word" + closer * 2000)


@pytest.mark.parametrize("suffix", COMMENTS)
def test_a_comment_is_found_at_any_depth(suffix):
    assert has_word(f"a.{suffix}", f"{'f([' * 2000}\n{COMMENTS[suffix]} word\n{'])' * 2000}")


@pytest.mark.parametrize(("filename", "opener", "closer"), LIMITED)
def test_text_is_read_to_the_limit_and_refused_past_it(filename, opener, closer):
    assert has_word(filename, (opener * DEEPEST + "word" + closer * DEEPEST + "\n\n") * 2)
    for depth in (DEEPEST + 1, 2000):
        with pytest.raises(KorrekturError, match=f"line 2 .* limit of {DEEPEST} levels"):
            has_word(filename, "\n" + opener * depth + "word" + closer * depth)


@pytest.mark.parametrize("opener", ["#f(", "#{", "#let a = f[", "#if a [", "#f(g[", "#{set text("])
def test_typst_code_has_the_limit_too(opener):
    with pytest.raises(KorrekturError, match="limit"):
        has_word("a.typ", opener * 2000)


def test_grid_tables_are_read_at_any_depth():
    lines = ["word"]
    for _ in range(DEEPEST + 1):
        border = f"+{'-' * len(lines[0])}+"
        lines = [border, *(f"|{line}|" for line in lines), border]
    assert has_word("a.rst", "\n".join(lines))


def test_simple_tables_have_the_limit():
    def nested(depth):
        lines = ["word"]
        for _ in range(depth):
            border = f"= {'=' * len(lines[0])} ="
            lines = [border, *(f"  {line} 1" for line in lines), border]
        return "\n".join(lines)

    assert has_word("a.rst", nested(DEEPEST))
    with pytest.raises(KorrekturError, match="limit"):
        has_word("a.rst", nested(DEEPEST + 1))
