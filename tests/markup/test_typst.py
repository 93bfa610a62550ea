import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.markup.rewriting import to_source
from korrektur.markup.typst import read_typst
from support import structures
from support.prose import fixed, texts


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A *small*\n  _boat_ // note\n// more\nis /* a /* b */ */ a_b.", ["A small boat is a_b."]),
        ("5~km -- no---yes, hy-?phen, \\#1 \\u{e5} [sic]", ["5 km – no—yes, hyphen, #1 å [sic]"]),
        ('Use `a $`, $b "$" c$ or https://a.no/b_(c)//d.', ["Use X, X or X."]),
        ("So\n$ a\n\n  b $\nholds:\n```c\n`d`\n\ne\n```\nThen stop.", ["So X holds: X", "Then stop."]),
        ("Boats @berg float #cite(<a>), as @fig:a[Fig.] and @b show <b>.", ["Boats float, as X and X show."]),
        ("Pay $5 for $x y$.", ["Pay X for X."]),
        ("He said:\n#quote(block: true)[Go.]\nWe went.", ["He said:", "Go.", "We went."]),
        ("Boats#footnote[Not all.] float.", ["Boats float.", "Not all."]),
        ('#emph[A] #text(fill: red)[big #strong[map]] #link("u")[is] at #link("u").', ["A big map is at X."]),
        ("Take #a.b(1).c, #(1 + 2), #x; and #mine[a word].", ["Take X, X, X and X.", "a word"]),
        ('A #raw("b") and #super[nd] #h(1em) c', ["A X and X c"]),
        (
            "= One <a>\nText\n- two\n  more\n  + three\nEnd\n/ Term: four",
            ["One", "Text", "two more", "three", "End", "Term", "four"],
        ),
        ("A line \\ goes on \\\nAnother", ["A line goes on", "Another"]),
        ('#import "a": b\n#set page(a: (\n  b: "] c",\n))\n#show: d.with(e: 1); Text', ["Text"]),
        ("#let f(a) = {\n  // b ]\n  let c = a\n  [Some text]\n}\nMore", ["Some text", "More"]),
        ("#if a > 1 [One] else if b { [Two] } else [Three] and on", ["X and on", "One", "Two", "Three"]),
        ("#for a in (1, 2) [One]\n\n#context here().page() pages", ["One", "X pages"]),
        (
            '#figure(image("a b"), caption: [A map]) <a>\n#table(columns: 2, [One], table.cell[Two])',
            ["A map", "One", "Two"],
        ),
        ("Text #block[One\n\nTwo] More", ["Text", "One", "Two", "More"]),
    ],
)
def test_prose(source, expected):
    assert texts(read_typst, source) == expected


@pytest.mark.parametrize(
    "opening",
    ["$a", "$ a", "`a", "```a", "#f(a", '#f("a', "#f(g({", "#emph[a", "#super[a", "#let a = (", "*a", "]", "#"],
)
def test_what_is_unclosed_spares_the_next_paragraph(opening):
    assert texts(read_typst, f'So {opening}\n\nThe sum $x$ is `y` or "z".')[-1] == 'The sum X is X or "z".'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('#set text(lang: "nb", fill: rgb("#fff"))\na#footnote[b]', ["nb", "nb"]),
        ('#[#set text(lang: "de")\na\n\n]b', ["de", ""]),
        ('One. #text(lang: "nb")[To.] Three.', ["", "nb", ""]),
        ('#table(text(lang: "de")[a], text(lang: "nn", [b]), [c])', ["de", "nn", ""]),
        ('#{\n  set text(lang: "de")\n  [a]\n}\n\nb', ["de", ""]),
        ('#show quote: set text(lang: "de")\n#raw("a", lang: "py")\nb', [""]),
    ],
)
def test_languages(source, expected):
    assert [block.language for block in read_typst(source) if block.text.strip("\ufffc ")] == expected


def test_fragments():
    source = "= a\nb\n\n- c\n\nD\n\ne#footnote[f] #figure(caption: [g])"
    assert [block.is_fragment for block in read_typst(source)] == [True, False, True, False, False, False, True]


def test_comments_give_directions():
    source = "/* korrektur: off */\nOne\n\n// korrektur: on\nTwo\n\n#f(\n  // korrektur: ignore-next-line\n  [Three])"
    assert texts(read_typst, source) == ["Two"]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("a #emph[smal] boat", "smal", "small", "a #emph[small] boat"),
        ("the\nthe - sign", " the", "", "the - sign"),
        ("the #h(1em)the end", "the the", "the", None),
        ("a// b\nboat", "a boat", "aboat", None),
        ("#emph[a] a (b)", " a ", "", None),
    ],
)
def test_a_fix_is_written_or_refused(source, old, new, expected):
    assert fixed(read_typst, source, old, new) == expected


@settings(max_examples=40)
@given(st.data())
def test_a_fix_does_not_run_into_code(data):
    parts = ["#sym.pi", "#emph[two words]", "#strong[a] (b)", "*bold*", "#h(1em)", "https://a.no", "a\n- b", "a \\ b"]
    source = "So " + " and ".join(data.draw(st.lists(st.sampled_from(parts), min_size=1, max_size=3))) + " end"
    block = data.draw(st.sampled_from(read_typst(source)))
    spaces = [index for index, letter in enumerate(block.text) if letter == " "] or [0]
    start = data.draw(st.sampled_from(spaces))
    edit = Edit(start, start + data.draw(st.integers(0, 1)), data.draw(st.sampled_from([",", ".", "s", " a "])))
    if fix := to_source(edit, block, source):
        assert structures.typst_markup(apply_edits(source, [fix])) == structures.typst_markup(source)


def test_block_quotes():
    blocks = read_typst("One.\n#quote(block: true)[Two.]\nThree #quote[four].")
    assert [block.is_block_quote for block in blocks] == [False, True, False]
