"""Findings that are shown ahead of their sentence's check: carried from the last version, or foreseen."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from korrektur.edits import Finding, Span

if TYPE_CHECKING:
    from korrektur.decision.sentence import Sentence
    from korrektur.engine.document import DocumentCheck


class Provisional:
    """Each stays until its sentence is checked, so none blinks."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._findings = list(findings)

    def add(self, findings: Iterable[Finding]) -> bool:
        """The warnings at new places. Says if there were any."""
        new = _apart([it for it in findings if it.severity == "warning"], self._findings)
        self._findings += new
        return bool(new)

    def waiting_in(self, check: "DocumentCheck") -> list[Finding]:
        if not self._findings:
            return []
        waiting = _Spans.of(check.waiting)
        return [it for it in self._findings if waiting.meet(it.start, it.start)]

    def with_those_of(self, check: "DocumentCheck", *, is_whole: bool) -> list[Finding]:
        """In order and without overlap. A check that is not whole says nothing about the other blocks."""
        kept = self.waiting_in(check)
        if not is_whole:
            covered = _Spans.of(check.sentences())
            kept += [it for it in self._findings if not covered.meet(it.start, it.start)]
        self._findings, found = kept, check.findings()
        return sorted([*found, *_apart(kept, found)], key=lambda it: (it.start, it.end))


class _Spans:
    """They may nest, as a footnote does in its sentence."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [it.start for it in ordered]
        self._furthest = [-1, *accumulate((it.end for it in ordered), max)]

    @classmethod
    def of(cls, sentences: Iterable["Sentence"]) -> "_Spans":
        return cls(it.source_span() for it in sentences)

    def meet(self, start: int, end: int) -> bool:
        """Whether any overlaps or touches that stretch."""
        return self._furthest[bisect_right(self._starts, end)] >= start


def _apart(findings: Sequence[Finding], others: Sequence[Finding]) -> list[Finding]:
    taken = _Spans(Span(it.start, it.end) for it in others)
    return [it for it in findings if not taken.meet(it.start, it.end)]
