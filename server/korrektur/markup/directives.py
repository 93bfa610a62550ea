"""Comments that turn checking off and on, skip a line or set the language."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from sys import maxsize

import regex

from korrektur.edits import Span

# A reason may follow, after a mark: "korrektur: off -- quoted as written". Types come before it, and those in
# small letters have commas between them, unlike the words of "korrektur: on the other hand".
DIRECTIVE = regex.compile(
    r"""
    \W*+ korrektur \s*+ : \s*+
    (?: (?P<command> off | on | ignore-next-line )
        (?: [\ \t]++ (?&type) (?: (?: ,[\ \t]*+ | [\ \t]++ (?= (?-i: [A-Z][A-Z:] ) ) ) (?&type) )*+ )?+
      | language \s*+ = \s*+ (?P<tag> [a-z]++ (?:[-_][a-z\d]++)*+ ) )
    (?! -\w | [\ \t]*+ \w )
    (?(DEFINE) (?P<type> \w++ (?: : \w++ )*+ ) )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_NEXT_LINE = regex.compile(r"[^\r\n]*+\s*+(?P<line>[^\r\n]*+)")
_MOST_TYPES = 200  # more than there are; each costs every block some time
_BOKMAAL = ("no", "nob", "nor")
_UNDETERMINED = ("und", "mul", "auto")


def primary_language(tag: str) -> str:
    primary = tag.strip().lower().replace("_", "-").partition("-")[0]
    if primary in _BOKMAAL:
        return "nn" if tag.lower().endswith(("nyn", "nynorsk")) else "nb"
    return "" if primary in _UNDETERMINED else {"eng": "en", "nno": "nn"}.get(primary, primary)


def touches(spans: Sequence[Span], start: int, end: int) -> bool:
    """The spans are in order. An insertion at either edge of one belongs to it."""
    reach = start == end
    index = bisect_left(spans, start + 1 - reach, key=lambda span: span.end)
    return index < len(spans) and spans[index].start < end + reach


class IgnoredSpans:
    """The parts of the source that are not to be checked. They are reported in order, and kept without overlap."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._spans: list[Span] = []
        self._last_comment_line = Span(0, 0)
        self._last_skipped_line = Span(0, 0)

    def turn_off(self, position: int) -> None:
        self.skip(Span(position, maxsize))

    def turn_on(self, position: int) -> None:
        if self._spans and self._spans[-1].end == maxsize:
            self._spans[-1] = Span(self._spans[-1].start, position)
            if self._last_skipped_line.end > position:
                self.skip(self._last_skipped_line)

    def skip_line_after(self, position: int) -> None:
        """Blank lines do not count, since formatters put them after comments."""
        if self._source[position - 1 : position] == "\n":
            position -= 1
        if not self._last_comment_line.start <= position < self._last_comment_line.end:
            match = _NEXT_LINE.match(self._source, position)
            assert match
            self._last_comment_line = Span(position, match.start("line"))
            self._last_skipped_line = Span(*match.span("line"))
            self.skip(self._last_skipped_line)

    def skip(self, span: Span) -> None:
        while self._spans and self._spans[-1].end >= span.start:
            last = self._spans.pop()
            span = Span(min(last.start, span.start), max(last.end, span.end))
        self._spans.append(span)

    def within(self, start: int, end: int) -> list[Span]:
        first = bisect_right(self._spans, start, key=lambda span: span.end)
        return self._spans[first : bisect_left(self._spans, end, key=lambda span: span.start)]


class IgnoreComments:
    """What the comments so far have turned off: everything, or the error types that they name."""

    def __init__(self, source: str) -> None:
        self._all = IgnoredSpans(source)
        self._by_type: dict[str, IgnoredSpans] = defaultdict(partial(IgnoredSpans, source))

    def obey(self, directive: "regex.Match[str]", start: int, end: int) -> None:
        command = directive["command"].lower()
        names = [name.upper() for name in directive.captures("type")]
        named = (self._by_type[it] for it in names if it in self._by_type or len(self._by_type) < _MOST_TYPES)
        for spans in named if names else [self._all, *(self._by_type.values() if command == "on" else ())]:
            if command == "off":
                spans.turn_off(start)
            elif command == "on":
                spans.turn_on(end)
            else:
                spans.skip_line_after(end)

    def within(self, start: int, end: int) -> list[Span]:
        return self._all.within(start, end)

    def types_within(self, start: int, end: int) -> tuple[tuple[str, Span], ...]:
        return tuple((name, span) for name, spans in self._by_type.items() for span in spans.within(start, end))
