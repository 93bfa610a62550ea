from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.markup.markdown import read_markdown
from korrektur.markup.plain import read_lines, read_plain
from korrektur.words.tokens import PICTURE, STAND_IN

PIECES = [
    *"*_`$[]()<>|#-\\!&;:\n\r\t é😀\ufeff\u00ad\0",
    "word",
    "a\u030a",
    "&amp;",
    "```",
    "<kbd>",
    "\n\n",
    "\ud800",
    "1. ",
]


def prose(read, source):
    return [block.text.replace(STAND_IN, "X").replace(PICTURE, "X") for block in read(source)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("One *two*\nthree **four**.", ["One two three four."]),
        ("> One\r\n> two\r\n\r\n- three\r\n  four\r\n  - five", ["One two", "three four", "five"]),
        ("Run `x y`, see $a+b$ or <http://a.b> and ![alt](p.png).", ["Run X, see X or X and X."]),
        ("A [link](u) and [key] note[^1].\n\n[key]: u\n[^1]: Foot.", ["A link and X note.", "Foot."]),
        ("\ufeff---\ntitle: teh\n---\n# Head\n```\ncode\n```\n<div>\nraw\n</div>", ["Head"]),
        ("| a | b c |\n|---|---|\n| d<br>E | `f` |", ["a", "b c", "d", "E", "X"]),
        ("Fish &amp; chips&nbsp;\\*now\\* soft\u00adware", ["Fish & chips *now* software"]),
        ("Press <kbd>Ctrl q</kbd> :tada: {{ page.titel }} 👩🏽‍🔬 pa\u030a", ["Press X X X X på"]),
        ("One.\n\n---\nTwo.\n\nThree.\n\n---\n", ["One.", "Two.", "Three."]),
        ("+++\r\n\r\na = 'b'\r\n+++\r\nText", ["Text"]),
        ("An open <code> tag, $5 for one or 8$ each", ["An open tag, $5 for one or 8$ each"]),
        ("Dear Ann,  \nThanks for  \nthe gift", ["Dear Ann,", "Thanks for the gift"]),
    ],
)
def test_markdown(source, expected):
    assert prose(read_markdown, source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Title\n=====\nOne\ntwo.\n\nThree.", ["Title", "One two.", "Three."]),
        ("Dear Ann,\nThanks.", ["Dear Ann,", "Thanks."]),
        ("We went by train from the coast to visit\nOslo.", ["We went by train from the coast to visit Oslo."]),
        ("Buy:\n- milk and\n  eggs\n2. Bread", ["Buy:", "milk and eggs", "Bread"]),
        ("Vi feirer\n17. mai.", ["Vi feirer 17. mai."]),
        ("> a quote\nmy reply", ["a quote", "my reply"]),
        ("Run `a b` unfortu-\nnately\n\x1c\nnow", ["Run X unfortu-Xnately", "now"]),
        ("> You wrote\r> this.", ["You wrote this."]),
    ],
)
def test_plain_text(source, expected):
    assert prose(read_plain, source) == expected


@pytest.mark.parametrize("read", [read_markdown, read_plain, read_lines])
@given(source=st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_character_maps_in_order_to_its_source(read, source):
    for block in read(source):
        spans = list(zip(block.starts, block.ends, strict=True))
        assert len(spans) == len(block.text)
        assert block.text == " ".join(block.text.split())
        assert all(first[0] < first[1] <= second[0] for first, second in pairwise([*spans, (len(source), 0)]))
        for letter, (start, end) in zip(block.text, spans, strict=True):
            assert source[start:end] == letter or letter not in "word"
