"""The CommonMark parser's events, with offsets in code points."""

from array import array
from collections.abc import Iterator
from itertools import accumulate, compress, islice
from typing import Any, NamedTuple

import pyromark
import regex
from pyromark import Options

from korrektur.edits import Edit

DROPPED = "\x01"
"""The parser never sees this character, so putting it in another's place removes that one and keeps the offsets."""

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
    | Options.ENABLE_DEFINITION_LIST
)
_BLANK_LINE = regex.compile(r"\n[ \t\r]*+\n")
_LAST_BLANK_LINE = regex.compile(_BLANK_LINE.pattern, regex.REVERSE)
_INDENT = regex.compile(r"^[ \t\ufeff]++", regex.MULTILINE)
_FARTHEST_CONTEXT = 2000
# Tables of bytes. NumPy would be quicker, but a check that the cache answers cannot afford its import.
_STARTS_A_CHARACTER = bytes(byte & 0xC0 != 0x80 for byte in range(256))
_IS_KEPT = bytes(byte != ord(DROPPED) for byte in range(256))


class Event(NamedTuple):
    kind: str
    tag: str  # of the element that starts or ends
    detail: Any
    start: int
    end: int

    @property
    def is_literal(self) -> bool:
        """An entity is not: its source is longer than its text."""
        return self.kind == "Text" and len(self.detail) == self.end - self.start


def parse(text: str) -> Iterator[Event]:
    """The parser cuts text at every character that might have been markup, so the pieces are joined."""
    run: list[Event] = []
    for event in _events(text):
        is_literal = event.is_literal
        if run and not (is_literal and run[-1].end == event.start):
            yield run[0]._replace(detail="".join(part.detail for part in run), end=run[-1].end)
            run = []
        if is_literal:
            run.append(event)
        else:
            yield event


def keeps_structure(edit: Edit, source: str) -> bool:
    """Whether the paragraph around a fix parses as it did."""
    start, end = max(0, edit.start - _FARTHEST_CONTEXT), edit.end + _FARTHEST_CONTEXT
    above, below = _LAST_BLANK_LINE.search(source, start, edit.start), _BLANK_LINE.search(source, edit.end, end)
    before = source[above.end() if above else start : edit.start]
    after = source[edit.end : below.start() if below else end]
    return _structure(before + source[edit.start : edit.end] + after) == _structure(before + edit.replacement + after)


def _structure(paragraph: str) -> list[tuple[str, str]]:
    events = _events(_INDENT.sub("", paragraph))  # out of its list, an indented paragraph would be code
    return [event[:2] for event in events if event.kind not in ("Text", "SoftBreak")]


def _events(text: str) -> Iterator[Event]:
    data = text.encode(errors="replace") + b" "
    positions = islice(accumulate(data.translate(_STARTS_A_CHARACTER), initial=-1), 1, None)
    offsets = array("i", compress(positions, data.translate(_IS_KEPT)))
    for event, span in pyromark.events_with_range(data[:-1].decode().replace(DROPPED, ""), options=_OPTIONS):
        kind, detail = _unwrapped(event)
        tag, detail = _unwrapped(detail) if kind in ("Start", "End") else ("", detail)
        yield Event(kind, tag, detail, offsets[span["start"]], offsets[span["end"]])


def _unwrapped(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))
