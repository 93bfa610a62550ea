"""Findings as LanguageTool's matches: stretches that are never empty, never overlap, and are replaced whole."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.edits import Edit, Finding, Span, apply_edits, visible_span
from korrektur.http.languagetool.annotations import AnnotatedText

_MARKUP = "\0"


class Match(NamedTuple):
    span: Span
    findings: Sequence[Finding]  # several where one adds a mark to a word that another changes

    def replacements(self, source: str) -> list[str]:
        """Best first."""
        first, *others = self.findings
        start, end = self.span
        options = ([it, *others] for it in (first, *first.alternatives) if it.is_fixable)
        edits = ([Edit(it.start - start, it.end - start, it.replacement) for it in option] for option in options)
        return list(dict.fromkeys(apply_edits(source[start:end], option) for option in edits))


def to_matches(findings: Iterable[Finding], text: AnnotatedText) -> list[Match]:
    """Of a note and a warning that need the same stretch, the note waits until the warning is dealt with."""
    masked = apply_edits(text.source, (Edit(start, end, _MARKUP * (end - start)) for start, end in text.markup))
    matches: list[Match] = []
    for finding in findings:
        match = Match(_stretch(finding, masked), [finding])
        while matches and matches[-1].span.end > match.span.start:
            match = _joined(matches.pop(), match)
        matches.append(match)
    return [match for match in matches if match.span.start < match.span.end]


def _stretch(finding: Finding, masked: str) -> Span:
    """It holds all that any of its fixes changes, and something to underline."""
    start, end = visible_span(finding, masked)
    shown = masked[start:end]
    start += len(shown) - len(shown.lstrip(_MARKUP))
    end -= len(shown) - len(shown.rstrip(_MARKUP))
    changed = [Span(it.start, it.end) for it in (finding, *finding.alternatives)]
    return _around([*changed, Span(start, end)] if start < end else changed)


def _joined(first: Match, second: Match) -> Match:
    if not second.findings[0].is_fixable:
        return first
    if not first.findings[0].is_fixable:
        return second
    ending = second.findings[0].start
    lead, *others = first.findings
    lead = replace(lead, alternatives=tuple(it for it in lead.alternatives if it.end <= ending))
    return Match(_around([first.span, second.span]), [lead, *others, *second.findings])


def _around(spans: Sequence[Span]) -> Span:
    return Span(min(it.start for it in spans), max(it.end for it in spans))
