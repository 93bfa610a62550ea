"""Findings as diagnostics, with their fixes."""

from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import converters, types

from korrektur.edits import Finding, Grounds, visible_span
from korrektur.lsp.positions import Positions

SOURCE = "korrektur"

_CONVERTER = converters.get_converter()


class Fix(NamedTuple):
    title: str
    edit: types.TextEdit


class Suggestion(NamedTuple):
    """The fixes are worked out with the diagnostic, so that a code action needs no second look at the text."""

    diagnostic: types.Diagnostic
    fixes: list[Fix]  # the preferred one first; none if markup is in the way
    finding: Finding
    grounds: Grounds

    @property
    def label(self) -> str:
        """The replacement, without markup."""
        return self.grounds.corrected[1].strip()


def to_suggestions(findings: Sequence[Finding], text: str, encoding: str) -> list[Suggestion]:
    positions = Positions(text, encoding)
    return [_suggestion(finding, text, positions) for finding in findings]


def _suggestion(finding: Finding, text: str, positions: Positions) -> Suggestion:
    assert finding.grounds
    fixes = [
        Fix(it.grounds.explanation.fix, types.TextEdit(positions.range(it.start, it.end), it.replacement))
        for it in (finding, *finding.alternatives)
        if finding.is_fixable and it.grounds
    ]
    diagnostic = types.Diagnostic(
        positions.range(*visible_span(finding, text)),
        finding.message,
        severity=types.DiagnosticSeverity.Warning,
        code=finding.type,
        source=SOURCE,
    )
    suggestion = Suggestion(diagnostic, fixes, finding, finding.grounds)
    fix = _CONVERTER.unstructure(fixes[0].edit) | {"label": suggestion.label} if fixes else None
    diagnostic.data = {
        **{"confidence": finding.confidence, "systems": list(finding.systems)},
        **{"language": finding.language, "fix": fix},
    }
    return suggestion


def inlay_hints(suggestions: Sequence[Suggestion], shown: types.Range) -> list[types.InlayHint]:
    return [
        types.InlayHint(
            it.diagnostic.range.end if it.finding.original.strip() else it.fixes[0].edit.range.end,
            f"{'→' if it.finding.original.strip() else '+'} {it.label}" if it.label else "✕",
            text_edits=[it.fixes[0].edit],
            padding_left=True,
        )
        for it in touching(suggestions, shown)
        if it.fixes
    ]


def touching(suggestions: Sequence[Suggestion], span: types.Range) -> list[Suggestion]:
    return [it for it in suggestions if it.diagnostic.range.start <= span.end and span.start <= it.diagnostic.range.end]
