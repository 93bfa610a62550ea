"""Comments that turn checking off and on, skip a line or set the language."""

from bisect import bisect_left, bisect_right
from sys import maxsize

import regex

from korrektur.edits import Span

# A reason may follow, after a mark: "korrektur: off -- quoted as written".
DIRECTIVE = regex.compile(
    r"""
    \W*+ korrektur \s*+ : \s*+
    (?: (?P<command> off | on | ignore-next-line ) | language \s*+ = \s*+ (?P<tag> [a-z]++ (?:[-_][a-z\d]++)*+ ) )
    (?! -\w | [\ \t]*+ \w )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_NEXT_LINE = regex.compile(r"[^\r\n]*+\s*+(?P<line>[^\r\n]*+)")
_BOKMAAL = ("no", "nob", "nor")
_UNDETERMINED = ("und", "mul", "auto")


def primary_language(tag: str) -> str:
    primary = tag.strip().lower().replace("_", "-").partition("-")[0]
    if primary in _BOKMAAL:
        return "nn" if tag.lower().endswith(("nyn", "nynorsk")) else "nb"
    return "" if primary in _UNDETERMINED else {"eng": "en"}.get(primary, primary)


class IgnoredSpans:
    """The parts of the source that are not to be checked. They are reported in order, and kept without overlap."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._spans: list[Span] = []
        self._last_comment_line = Span(0, 0)
        self._last_skipped_line = Span(0, 0)

    def turn_off(self, position: int) -> None:
        self._add(Span(position, maxsize))

    def turn_on(self, position: int) -> None:
        if self._spans and self._spans[-1].end == maxsize:
            self._spans[-1] = Span(self._spans[-1].start, position)
            if self._last_skipped_line.end > position:
                self._add(self._last_skipped_line)

    def skip_line_after(self, position: int) -> None:
        """Blank lines do not count, since formatters put them after comments."""
        if self._source[position - 1 : position] == "\n":
            position -= 1
        if not self._last_comment_line.start <= position < self._last_comment_line.end:
            match = _NEXT_LINE.match(self._source, position)
            assert match
            self._last_comment_line = Span(position, match.start("line"))
            self._last_skipped_line = Span(*match.span("line"))
            self._add(self._last_skipped_line)

    def within(self, start: int, end: int) -> list[Span]:
        first = bisect_right(self._spans, start, key=lambda span: span.end)
        return self._spans[first : bisect_left(self._spans, end, key=lambda span: span.start)]

    def _add(self, span: Span) -> None:
        while self._spans and self._spans[-1].end >= span.start:
            last = self._spans.pop()
            span = Span(min(last.start, span.start), max(last.end, span.end))
        self._spans.append(span)
