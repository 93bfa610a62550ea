"""Text among markup that the client has marked. Offsets count both, as the client's document does."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.edits import Edit, Span
from korrektur.markup.directives import touches
from korrektur.markup.plain import read_plain
from korrektur.markup.prose import Prose


class Part(NamedTuple):
    source: str
    reads_as: str
    is_markup: bool


class AnnotatedText:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.source = "".join(part.source for part in parts)
        self.plain = "".join(part.reads_as for part in parts)
        self.markup: list[Span] = []
        self._kept: list[Span] = []  # markup that no fix may remove
        self._placeholders: list[Span] = []  # markup that reads as words, which are only context
        self._starts, self._ends = array("i"), array("i")  # in the source, for each character of the plain text
        start = 0
        for part in parts:
            self._add(part, Span(start, start := start + len(part.source)))

    def read(self, source: str) -> list[Prose]:
        blocks = read_plain(self.plain)
        return list(map(self._in_source, blocks)) if self.markup else blocks

    def plain_of(self, span: Span) -> str:
        """What a stretch of the source reads as."""
        return self.plain[bisect_left(self._starts, span.start) : bisect_right(self._ends, span.end)]

    def _add(self, part: Part, span: Span) -> None:
        if not part.is_markup or part.source == part.reads_as:
            self._starts.extend(range(span.start, span.end))
            self._ends.extend(range(span.start + 1, span.end + 1))
            return
        self._starts.extend([span.start] * len(part.reads_as))
        self._ends.extend([span.end] * len(part.reads_as))
        self.markup.append(span)
        if part.source.strip() and not part.reads_as.strip():
            self._kept.append(span)
        elif len(part.reads_as) > 1 and part.reads_as.strip():
            self._placeholders.append(span)

    def _in_source(self, block: Prose) -> Prose:
        starts = array("i", (self._starts[it] for it in block.starts))
        ends = array("i", (self._ends[it - 1] for it in block.ends))
        ignored = list(map(self._span_in_source, block.ignored))
        placeholders = [it for it in _within(self._placeholders, starts[0], ends[-1]) if not touches(ignored, *it)]
        return replace(
            block,
            starts=starts,
            ends=ends,
            ignored=tuple(sorted(ignored + placeholders)),
            ignored_types=tuple((name, self._span_in_source(span)) for name, span in block.ignored_types),
            dialect=replace(block.dialect, allows=self._keeps_markup),
        )

    def _span_in_source(self, span: Span) -> Span:
        return Span(*(self._starts[it] if it < len(self.plain) else len(self.source) for it in span))

    def _keeps_markup(self, edit: Edit, source: str) -> bool:
        rest = edit.replacement
        for start, end in _within(self._kept, edit.start, edit.end):
            _, found, rest = rest.partition(source[start:end])
            if not found:
                return False
        return True


def _within(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    first = bisect_right(spans, start, key=lambda span: span.end)
    return spans[first : bisect_right(spans, end - 1, key=lambda span: span.start)]
