import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.markup.rewriting import to_source
from korrektur.markup.rst import read_rst
from support import structures
from support.prose import fixed, texts

GRID = """\
+-----------+--------------+
| Blå boats | They are all |
|           | at sea.      |
+===========+==============+
| 港 port   | ``a|b`` docks|
+-----------+--------------+
| One cell spans the row.  |
+--------------------------+
"""
SIMPLE = """\
======  =========
Boat    Its state
======  =========
Ferry   It lies in
        the dock.

        Go there.
A long heading
---------------
======  =========
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A *small* boat\nand a **big\none**.", ["A small boat and a big one."]),
        ("Use ``a *b*`` or `c` or :py:func:`~d.e` or `f`:math:.", ["Use X or X or X or X."]),
        ("Is 2 * 3 * 4 a_b, or '*'?", ["Is 2 * 3 * 4 a_b, or '*'?"]),
        ("See name_, `two words`_, |sub|_ and _`a target`.", ["See X, X, X and X."]),
        ("See `the map\n<u>`_, `this`__ and :ref:`the end <e>`.", ["See the map, this and the end."]),
        ("Call :func:`the loader <a.b>` or :ref:`a-label`.", ["Call X or X."]),
        ("See https://a.no/b_/c--d.", ["See X."]),
        ("Boats [1]_ float [#a]_.", ["Boats float."]),
        ("Boats float [Ar50]_, as in [Ar50]_.", ["Boats float, as in X."]),
        ("Two ``boat``\\ s and a \\*star -- no more.", ["Two Xs and a *star – no more."]),
        (".. function:: f(maxlen)\n\n   Set *maxlen* *now*.", ["Set X now."]),
        ("An ``open end\nis *here", ["An X end is X"]),
    ],
)
def test_inline_markup(source, expected):
    assert texts(read_rst, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("=====\nTitle\n=====\n\nText.\n\n----\n\n1. Part\n-------\n", ["Title", "Text.", "1. Part"]),
        ("Run::\n\n   a b\n\n     c\n\nOr ::\n\n> d\n> e\n\n::\n\n  f\n\nDone.", ["Run:", "Or", "Done."]),
        ("- Run::\n\n    a b\n\n  Then stop.\n- One\n  more", ["Run:", "Then stop.", "One more"]),
        ("Try it.\n>>> f(a)\nout put\n\nDone.", ["Try it.", "Done."]),
        ("#. One\n#. Two\n\n(a) Three\n\nA. Berg was\nhere.", ["One", "Two", "Three", "A. Berg was here."]),
        (
            "term : int\n   Its meaning.\n\n| A verse\n  goes on\n| Next",
            ["term", "Its meaning.", "A verse goes on", "Next"],
        ),
        (":param a: The first\n    one.\n:type a: lst of int\n:Author: A B", ["The first one."]),
        ("-a, --all=N  Show all.\n-b\n    Be brief.", ["Show all.", "Be brief."]),
        (".. a comment\n   goes on\n\n.. _target: u\n__ u\n\n..\n\n   A quote.", ["A quote."]),
        (
            ".. [1] A note\n   goes on.\n.. |a| replace:: the tool\n.. |b| image:: c.png",
            ["A note goes on.", "the tool"],
        ),
        (".. note:: Mind\n   the gap.\n\n   Stand back.", ["Mind the gap.", "Stand back."]),
        (".. warning::\n   :class: big red\n\n   Mind the gap.", ["Mind the gap."]),
        (".. versionadded:: 1.2 The flag.\n.. deprecated:: 2\n   Use the other.", ["The flag.", "Use the other."]),
        (".. admonition:: A title\n\n   Text.", ["A title", "Text."]),
        (".. py:class:: A(b)\n   A(c)\n   :final:\n\n   Text.", ["Text."]),
        (".. figure:: a b.png\n   :alt: A map\n   :width: 3 cm\n\n   The bay.", ["A map", "The bay."]),
        (".. code-block:: c\n   :caption: The loop\n\n   for each\n\n.. mine::\n\n   no prose", ["The loop"]),
        (".. glossary::\n\n   boat\n   ship\n      It floats.\n\nText.", ["It floats.", "Text."]),
        (".. list-table:: Boats\n   :widths: 1 2\n\n   * - One\n     - Two", ["Boats", "One", "Two"]),
        (GRID, ["Blå boats", "They are all at sea.", "港 port", "X docks", "One cell spans the row."]),
        (GRID.replace("å", "a\u030a").replace("\n", "\r\n"), texts(read_rst, GRID)),
        (
            SIMPLE + "\nText.",
            ["Boat", "Its state", "Ferry", "It lies in the dock.", "Go there.", "A long heading", "Text."],
        ),
        ("===  ===\na    b\n\nThe table is not closed.", ["a", "b", "The table is not closed."]),
    ],
)
def test_blocks(source, expected):
    assert texts(read_rst, source) == expected


def test_fragments():
    source = "title\n=====\n\n- item\n\nText.\n\nno capital::\n\n   code\n\nwhich goes on.\n\nno capital."
    assert [block.is_fragment for block in read_rst(source)] == [True, True, False, False, True, False]


def test_block_quotes():
    source = "No.\n\n  Yes.\n\n.. note::\n\n  No.\n\n.. epigraph::\n\n  Yes.\n\n- No.\n\n  No.\n\nNo."
    assert [block.is_block_quote for block in read_rst(source)] == [it == "Yes." for it in texts(read_rst, source)]


def test_comments_give_directions():
    source = "One.\n\n.. korrektur: off\n\nTwo.\n\n..\n   korrektur: on\n\n.. korrektur: language=nb\n\nTre."
    assert [(block.text, block.language) for block in read_rst(source)] == [("One.", ""), ("Tre.", "nb")]


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        ("Helo\n====", "Helo", "Hello", None),
        ("Helo\n========", "Helo", "Hello", "Hello\n========"),
        ("Helllo\n======", "Helllo", "Hello", "Hello\n======"),
        ("Helo\n========\n\nSee helo_.", "Helo", "Hello", None),
        ("`A mapp <u>`_ is here.", "mapp", "map", "`A map <u>`_ is here."),
        ("`A mapp <u>`_ is `a mapp`_.", "mapp", "map", None),
        (GRID, "sea", "bay", GRID.replace("sea", "bay")),
        (GRID, "sea", "seas", None),
        (GRID, "all at", "at all", None),
        (SIMPLE, "Ferry", "Ferries", None),
        (SIMPLE, "dock", "harbour", SIMPLE.replace("dock", "harbour")),
        ("Run this::\n\n  code", ":", ".", None),
        ("A big ``boat``", "big ", "big", None),
    ],
)
def test_a_fix_is_written_or_refused(source, old, new, expected):
    assert fixed(read_rst, source, old, new) == expected


@settings(max_examples=60)
@given(st.data())
def test_a_fix_keeps_titles_tables_and_references(data):
    links = "The bay\n========\n\nSee `the bay`_ and `a map <u>`_ or `a map`_ [1]_ now::\n\n  c\n\n.. [1] A note."
    source = data.draw(st.sampled_from([GRID, SIMPLE.replace("-" * 15, "-" * 17), links]))
    block = data.draw(st.sampled_from(read_rst(source)))
    start = data.draw(st.integers(0, len(block.text) - 1))
    end = data.draw(st.integers(start + 1, min(start + 5, len(block.text))))
    if fix := to_source(Edit(start, end, data.draw(st.sampled_from(["a", "og", "blå", "longer"]))), block, source):
        assert structures.rst(apply_edits(source, [fix])) == structures.rst(source)


def test_a_cell_that_spans_rows_keeps_its_sentence():
    table = "+------+---+\n| One  | a |\n| more +---+\n| row. | b |\n+------+---+\n| Next | c |\n+------+---+"
    assert texts(read_rst, table) == ["One more row.", "a", "b", "Next", "c"]
