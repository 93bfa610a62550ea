import pytest

from korrektur.markup.org import read_org
from support import parsers
from support.prose import fixed, texts

# Emacs finds the same words in these.
SHARED = [
    ("A *small* /boat\nand/ a _big_ +one+, */both/*.", ["A small boat and a big one, both."]),
    ("Use =a *b*= or (~c~), *so =d=*.", ["Use X or (X), so X."]),
    ("Is 2 * 3 * 4 a=b=c, and/or this/that?", ["Is 2 * 3 * 4 a=b=c, and/or this/that?"]),
    ("See [[https://a.no][the\n*map*]], [[b]], https://a.no/_c_ or <mailto:d>.", ["See the map, X, X or X."]),
    ("Boats[fn:1] float [fn::See [[a][this]] [b].].\n\n[fn:1] A\nnote.", ["Boats float.", "See this [b].", "A note."]),
    ("Let $a b$, \\(c d\\) or \\alpha cost $5 or $6.", ["Let X, X or X cost $5 or $6."]),
    ("Run src_sh[:a b]{c d}, call_e(f) or {{{g(h i)}}} @@html:<b>@@.", ["Run X, X or X X."]),
    ("On <2020-01-02 Thu> <<a b>> we left -- all---go.", ["On X we left – all—go."]),
    ("Boats float [cite/t:@a p. 2], as in [cite:@b].", ["Boats float, as in X."]),
    ("One\\\\\nTwo", ["One", "Two"]),
    ("* TODO [#A] Buy it [1/2] :a:b:\nSCHEDULED: <2020-01-02 Thu>\n*bold* text", ["Buy it", "bold text"]),
    ("#+todo: NEXT(n) | GONE\n* GONE One\n* NEXTS two", ["One", "NEXTS two"]),
    ("* COMMENT No\nno\n** No\nno\n* One", ["One"]),
    ("* A\n:PROPERTIES:\n:ID: no\n:END:\n:notes:\nText.\n:end:", ["A", "Text."]),
    ("#+TITLE: *Pets*\n#+options: toc:nil\n#+caption[a]: A map\n[[b.png]]", ["Pets", "A map"]),
    ("One\n# no\n: no\n-----\n#tag two", ["One", "#tag two"]),
    ("#+BEGIN_SRC c\nno\n,* no\n#+end_src\n#+begin_export html\nno\n#+end_export\nText.", ["Text."]),
    ("#+begin_note\nOne.\n#+begin_example\nno\n#+end_example\n#+end_note", ["One."]),
    ("#+begin_verse\nOne\n - two\n#+end_verse", ["One", "- two"]),
    ("#+RESULTS:\n| no |\n\n#+results[1a]:\n:results:\nno\n\nno\n:end:\nText.", ["Text."]),
    ("#+RESULTS:\n: no\nOne.\n#+RESULTS:\n- no\n  no\n- no\nTwo.\n#+RESULTS:", ["One.", "Two."]),
    ("\\begin{align*}\nno\n\nno \\end{align*}\nText.", ["Text."]),
    ("- [X] One\n  more\n  * a :: Two\n1) [@3] Three\nText.", ["One more", "a", "Two", "Three", "Text."]),
    ("| One | =c= two |\n|---+---|\n| | Three\n#+TBLFM: $1=no", ["One", "X two", "Three"]),
]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *SHARED,
        ("See /usr/lib/ and a_{b c}, as in citep:d.", ["See X and aX, as in X."]),
        ("| <l10> | <r> |\n| # | One |", ["One"]),
        (":LOGBOOK:\n- State no\n:END:\n#+BEGIN: clocktable\n| no |\n#+END:\nText.", ["Text."]),
        ("#+begin_src md\n* no\nno\n#+end_src\nText.", ["Text."]),
        ("#+begin_src c\nno\n* One\n#+begin_src c\nno\n#+end_src", ["One"]),
    ],
)
def test_prose(source, expected):
    assert texts(read_org, source) == expected


@pytest.mark.parametrize("source", [source for source, _ in SHARED])
def test_the_prose_is_that_of_emacs(source):
    assert parsers.disagreement(read_org(source), parsers.org(source)) == ({}, {})


def test_fragments():
    source = "* title\n- item\nText.\n\nno capital:\n: code\nwhich goes on.\n\nno capital."
    assert [block.is_fragment for block in read_org(source)] == [True, True, False, False, True, False]


def test_block_quotes():
    blocks = read_org("One.\n#+begin_quote\nTwo.\n#+end_quote\nThree.")
    assert [block.is_block_quote for block in blocks] == [False, True, False]


@pytest.mark.parametrize("name", ["en-gb", "British"])
def test_a_keyword_declares_the_language_of_the_whole(name):
    blocks = read_org(f"#+title: Pets\n#+LANGUAGE: {name}\nOne.\n#+begin_example\n#+language: de\n#+end_example")
    assert [(block.language, block.region) for block in blocks] == [("en", "GB")] * 2


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("A *bigg*\r\nboat", "bigg", "big", "A *big*\r\nboat"),
        ("* TODO Helo :a:", "Helo", "Hello", "* TODO Hello :a:"),
        ("| one | twoo |", "twoo", "two", "| one | two |"),
        ("- one\n  /twoo/", "twoo", "two", "- one\n  /two/"),
        ("* Helo you\n[[*Helo you][a]]", "Helo", "Hello", None),
        ("* Todo list", "Todo", "TODO", None),
        ("* Comment on it", "Comment", "COMMENT", None),
        ("In\n1990 we left", "1990", "1990.", None),
        ("A big =boat=", "big ", "big", None),
        ("So /a b c", "b", "b/", None),
        ("- So: we go", ":", " ::", None),
    ],
)
def test_a_fix_is_written_or_refused(source, old, new, expected):
    assert fixed(read_org, source, old, new) == expected
