import pytest

from korrektur.errors import KorrekturError
from korrektur.markup.asciidoc import read_asciidoc
from support import parsers
from support.prose import fixed, texts

# Asciidoctor finds the same words in these.
SHARED = [
    ("A *small* _boat_\nand a **b**ig [red]#one#, _*both*_.", ["A small boat and a big one, both."]),
    ("Use `a *b*`, ``c``s or `+{d}+`; _so `e_` is_.", ["Use X, Xs or X; so X is_."]),
    ("Is 2 * 3 * 4 a_b_c, C# or \\*this*?", ["Is 2 * 3 * 4 a_b_c, C# or *this*?"]),
    ('He said "`no`" -- twice--to the boys`\' dog &amp; cat.', ["He said “no” — twice—to the boys’ dog & cat."]),
    ("See https://a.no/b_c_[the map^], https://a.no, or link:a.pdf[].", ["See the map, X, or X."]),
    ('See link:a["this, too",role=b] and xref:c[that].', ["See this, too and that."]),
    (":url: https://a.no\n\nSee {url}/b[the map] or {url}/c.", ["See the map or X."]),
    ("See <<a>> and <<b,the end>>.[[c]] Go{nbsp}on.", ["See X and the end. Go on."]),
    ("Boats footnote:a[See https://a.no[this].] float.footnote:a[]", ["Boats float.", "See this."]),
    ("A ((boat))(((ships, small))) has kbd:[Ctrl+C] and stem:[a^2].", ["A boat has X and X."]),
    ("image::a.png[A small map,30]\n\nimage::b.png[width=3]", ["A small map"]),
    ("Text with a ``b`` and +++<br>+++.", ["Text with a X and X."]),
    ("One +\nTwo\n// no\nthree", ["One", "Two three"]),
    ("= Pets\nAnn Berg\n:toc: a \\\n  b\nv1, 2020\n:description: On cats\n\nText.", ["Pets", "On cats", "Text."]),
    ("Pets\n====\n\n== Cats ==\n\n* a\n\n[[b]]\nDogs\n-----\nText.", ["Pets", "Cats", "a", "Dogs", "Text."]),
    (".Title\n[source,c]\n----\nno\n-----\nno\n----\nText.\n....\nno\n....", ["Title", "Text."]),
    ("[source]\nno\nno\n\n no\nno\n\n[normal]\n Text.\n\n[verse]\nno\n\n```c\nno\n```", ["Text."]),
    ("////\nno\n////\n\n[comment]\n--\nno\n--\n\n[stem]\n++++\nno\n++++\n\n'''\n\ninclude::a[]\nText.", ["Text."]),
    ("[NOTE]\n====\nOne\n====\n\nTIP: Two\n\n****\nDone\n----\nno\n----\n****", ["One", "Two", "Done"]),
    ("* [x] One\n  more\n** Two\n+\nThree.\n\n  no\n\n. Four\n1. Five", ["One more", "Two", "Three.", "Four", "Five"]),
    ("====\n[source,ini]\nno\n[no]\nno\n====\n\n. Run\n----\nno\n----", ["Run"]),
    ("a:: One\nb::\nc;;\n\n  Two\n  more\n\n  no", ["a", "One", "b", "c", "Two more"]),
    ("----\nno <1>\n----\n<1> One\n<2> Two", ["One", "Two"]),
    ("> One\n> more\n>\n> * Two", ["One more * Two"]),
    ("|===\n|One |Two \\| more\n// |no\n2+|Three\nmore\n\nFour\n|===", ["One", "Two | more", "Three more", "Four"]),
    ('[cols="2*,1m"]\n|===\n|A|B|C\n\n.2+|D|E|no\n|F l|no\n|G|H|no\n|===', [*"ABCDEFGH"]),
    ("|===\na|\n* One\n\n----\nno\n----\n!===\n!Two\n!===\n|===", ["One", "Two"]),
    ("[separator=¦]\n|===\n¦One | more ¦Two\n|===", ["One | more", "Two"]),
]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *SHARED,
        ("Give <name> to {tool}, H~2~O, +a b+ or linkgit:add[1].", ["Give X to X, HXO, X or X."]),
        ("So C++ is like g++, too.", ["So X is like X, too."]),
        ("The ``old'' way.", ["The “old” way."]),
        ("We have:\n* one\n* two", ["We have:", "one", "two"]),
        ("ifdef::a[]\nOne.\nendif::[]\nifndef::a[]\nTwo.\nendif::[]", ["One. X", "Two."]),
        (",===\na,b\n,===\n\n[format=csv]\n|===\nc,d\n|===\n\n[plantuml]\n--\ne\n--", []),
        ("---\nlayout: a page\ntitle: On cats\n---\n= Pets\nAnn Berg", ["On cats", "Pets"]),
        ("Text.\n\n----\nnever closed\n\nno", ["Text."]),
    ],
)
def test_prose(source, expected):
    assert texts(read_asciidoc, source) == expected


@pytest.mark.parametrize("source", [source for source, _ in SHARED])
def test_the_prose_is_that_of_asciidoctor(source):
    assert parsers.disagreement(read_asciidoc(source), parsers.asciidoc(source)) == ({}, {})


def test_fragments():
    source = "== title\n\n* item\n\nText.\n\nno capital:\n\n  code\n\nwhich goes on.\n\nno capital."
    assert [block.is_fragment for block in read_asciidoc(source)] == [True, True, False, False, True, False]


def test_block_quotes():
    source = 'No.\n\n____\nYes.\n____\n\n[quote,A]\nYes.\n\n> Yes.\n\n"Yes."\n-- Ann\n\n====\nNo.\n===='
    assert [(it.is_block_quote, "Yes" in it.text) for it in read_asciidoc(source)] == [
        (it, it) for it in (False, True, True, True, True, False)
    ]


def test_the_header_declares_the_language():
    blocks = read_asciidoc("= Pets\n:lang: en_GB\n\nOne.\n\n:lang: nb\nTo.\n\n:lang: {a}\nThree.")
    assert [(block.language, block.region) for block in blocks] == [*[("en", "GB")] * 2, ("nb", ""), ("", "")]


def test_a_comment_within_a_paragraph_gives_directions():
    source = "One\n// korrektur: ignore-next-line\ntwo\nthree."
    (block,) = read_asciidoc(source)
    assert [block.is_ignored(at := source.index(it), at + 1) for it in ("One", "two", "three")] == [False, True, False]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("A *bigg*\r\nboat", "bigg", "big", "A *big*\r\nboat"),
        ("* one\n  twoo", "twoo", "two", "* one\n  two"),
        ("|===\n|one |twoo\n|===", "twoo", "two", "|===\n|one |two\n|==="),
        ("a::\n  Yes he is", "Yes", "Yes,", "a::\n  Yes, he is"),
        ("== Helo\n\n<<a>>", "Helo", "Hello", "== Hello\n\n<<a>>"),
        ("== Helo you\n\n<<_helo_you>>", "Helo", "Hello", None),
        ("== Helo you\n\n<<Helo you,a>>", "Helo", "Hello", None),
        ("Teh end\n-------", "Teh", "The", "The end\n-------"),
        ("Helo\n---", "Helo", "Hello", None),
        ("Do it it\n----\nc\n----", " it", "", None),
        ("Note: go", "Note", "NOTE", None),
        ("A boat", "A", "A.", None),
        ("So: we go", ":", "::", None),
        ("image::a.png[Yes a map]", "Yes", "Yes,", None),
        ("|===\n|plan an|b\n|===", " an", " a", None),
        ("A big `boat`", "big ", "big", None),
        ("So, *big* it is", ", ", ":", None),
    ],
)
def test_a_fix_is_written_or_refused(source, old, new, expected):
    assert fixed(read_asciidoc, source, old, new) == expected


def test_tables_within_tables_have_a_limit():
    signs = [chr(0x2200 + level) for level in range(130)]
    source = "".join(f"[separator={sign}]\n|==={'=' * level}\na{sign}\n" for level, sign in enumerate(signs))
    with pytest.raises(KorrekturError, match="limit of 120"):
        read_asciidoc(source)
