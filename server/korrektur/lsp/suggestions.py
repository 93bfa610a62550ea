"""Findings as diagnostics, with their fixes."""

from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import converters, types

from korrektur.edits import Context, Finding, visible_span
from korrektur.lsp.positions import Positions

SOURCE = "korrektur"

_SEVERITIES = {"warning": types.DiagnosticSeverity.Warning, "note": types.DiagnosticSeverity.Information}
_CONVERTER = converters.get_converter()


class Fix(NamedTuple):
    title: str
    edit: types.TextEdit


class Suggestion(NamedTuple):
    """The fixes are worked out with the diagnostic, so that a code action needs no second look at the text."""

    diagnostic: types.Diagnostic
    fix: Fix | None  # None for a note, or if markup is in the way
    alternatives: list[Fix]
    finding: Finding
    context: Context

    @property
    def label(self) -> str:
        """The replacement, without markup."""
        return self.context.corrected[1].strip()


def to_suggestions(findings: Sequence[Finding], text: str, encoding: str) -> list[Suggestion]:
    positions = Positions(text, encoding)
    return [_suggestion(finding, text, positions) for finding in findings]


def _suggestion(finding: Finding, text: str, positions: Positions) -> Suggestion:
    assert finding.context
    is_note = finding.severity == "note"
    fix = _fix(finding, positions) if finding.is_fixable else None
    alternatives = [_fix(it, positions) for it in finding.alternatives if fix or is_note]
    diagnostic = types.Diagnostic(
        positions.range(*visible_span(finding, text)),
        finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.type,
        source=SOURCE,
    )
    suggestion = Suggestion(diagnostic, fix, alternatives, finding, finding.context)
    diagnostic.data = {
        "severity": finding.severity,
        "confidence": finding.confidence,
        "systems": list(finding.systems),
        "language": finding.language,
        "fix": _CONVERTER.unstructure(fix.edit) | {"label": suggestion.label} if fix else None,
    }
    return suggestion


def _fix(finding: Finding, positions: Positions) -> Fix:
    assert finding.context
    edit = types.TextEdit(positions.range(finding.start, finding.end), finding.replacement)
    return Fix(finding.context.explanation.fix, edit)


def inlay_hints(suggestions: Sequence[Suggestion], shown: types.Range) -> list[types.InlayHint]:
    return [
        types.InlayHint(
            it.diagnostic.range.end if it.finding.original.strip() else it.fix.edit.range.end,
            f"{'→' if it.finding.original.strip() else '+'} {it.label}" if it.label else "✕",
            text_edits=[it.fix.edit],
            padding_left=True,
        )
        for it in touching(suggestions, shown)
        if it.fix
    ]


def touching(suggestions: Sequence[Suggestion], span: types.Range) -> list[Suggestion]:
    return [it for it in suggestions if it.diagnostic.range.start <= span.end and span.start <= it.diagnostic.range.end]
