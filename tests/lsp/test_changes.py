"""Changes of a range, as editors send them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from korrektur.lsp.positions import Positions, changed

TEXTS = st.text("aæ😀\u2028\f\r\n", max_size=8)


def change(start, end, text):
    return types.TextDocumentContentChangePartial(types.Range(types.Position(*start), types.Position(*end)), text)


@given(TEXTS, st.sampled_from(["utf-8", "utf-16", "utf-32"]), st.data())
def test_changes_in_a_row_give_the_editors_text(original, encoding, data):
    text, changes = original, []
    for new in data.draw(st.lists(TEXTS, max_size=4)):
        places = st.sampled_from(
            [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n" or not at]
        )
        start, end = sorted(data.draw(st.tuples(places, places)))
        changes.append(types.TextDocumentContentChangePartial(Positions(text, encoding).range(start, end), new))
        text = text[:start] + new + text[end:]
    assert changed(original, changes, encoding) == text


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([change((0, 99), (0, 99), "!")], "one!\r\ntwo"),
        ([change((1, 1), (7, 0), "o")], "one\r\nto"),
        ([types.TextDocumentContentChangeWholeDocument("new"), change((0, 0), (0, 1), "f")], "few"),
        ([change((0, 0), (0, 0), "\ud83d"), change((0, 1), (0, 1), "\ude00")], "😀one\r\ntwo"),
    ],
    ids=["past the line", "past the text", "whole", "half an emoji"],
)
def test_odd_changes(changes, expected):
    assert changed("one\r\ntwo", changes, "utf-16") == expected
