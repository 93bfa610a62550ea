from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, Finding, apply_edits, compose, visible_span
from korrektur.lines import LineIndex, split_lines

texts = st.text("ab ", max_size=12)


def draw_edits(data, text):
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
    spans = [
        (start, data.draw(st.sampled_from([start, end]))) for start, end in zip(cuts[::2], cuts[1::2], strict=False)
    ]
    return [Edit(start, end, data.draw(texts)) for start, end in spans]


@given(texts, st.data())
def test_composed_edits_equal_two_rounds(text, data):
    first = draw_edits(data, text)
    between = apply_edits(text, first)
    second = draw_edits(data, between)
    assert apply_edits(text, compose(text, first, second)) == apply_edits(between, second)


@given(st.text("a \n", min_size=1).filter(str.strip), st.data())
def test_an_underline_is_never_blank(text, data):
    start = data.draw(st.integers(0, len(text.rstrip())))
    end = data.draw(st.integers(start, len(text.rstrip())))
    details = {"replacement": "", "type": "", "message": "", "confidence": 1, "language": "en", "systems": ()}
    span = visible_span(Finding(start=start, end=end, original=text[start:end], **details), text)
    assert text[span.start : span.end].strip()


def test_lines_end_only_where_editors_end_them():
    text = "a\u2028b\r\nc\fd\re\n"
    assert split_lines(text) == ["a\u2028b", "c\fd", "e"]
    assert [LineIndex(text).locate(offset) for offset in (2, 4, 5, 9, 11)] == [(0, 2), (0, 3), (1, 0), (2, 0), (3, 0)]
