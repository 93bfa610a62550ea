"""Findings as diagnostics and quick fixes."""

from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from korrektur.edits import Finding, visible_span
from korrektur.lsp.positions import Positions

SOURCE = "korrektur"


class Fix(NamedTuple):
    title: str
    edit: types.TextEdit


class Suggestion(NamedTuple):
    """The fixes are worked out with the diagnostic, so that a code action needs no second look at the text."""

    diagnostic: types.Diagnostic
    fixes: list[Fix]  # the preferred one first
    finding: Finding


def to_suggestions(findings: Sequence[Finding], text: str, encoding: str) -> list[Suggestion]:
    positions = Positions(text, encoding)
    return [
        Suggestion(
            types.Diagnostic(
                positions.range(*visible_span(finding, text)),
                finding.message,
                severity=types.DiagnosticSeverity.Warning,
                code=finding.type,
                source=SOURCE,
                data={"confidence": finding.confidence, "systems": list(finding.systems)},
            ),
            [_fix(option, positions) for option in (finding, *finding.alternatives) if option.is_fixable],
            finding,
        )
        for finding in findings
    ]


def _fix(finding: Finding, positions: Positions) -> Fix:
    assert finding.grounds
    return Fix(
        finding.grounds.explanation.fix,
        types.TextEdit(positions.range(finding.start, finding.end), finding.replacement),
    )


def asked_for(suggestions: Sequence[Suggestion], params: types.CodeActionParams) -> list[Suggestion]:
    """Those that the client names, or if it names none, those that its range touches."""
    named = [(item.range, item.message) for item in params.context.diagnostics if item.source == SOURCE]
    start, end = params.range.start, params.range.end
    chosen = [item for item in suggestions if (item.diagnostic.range, item.diagnostic.message) in named]
    return chosen or [
        item for item in suggestions if item.diagnostic.range.start <= end and start <= item.diagnostic.range.end
    ]


def quick_fixes(suggestion: Suggestion, uri: str, version: int | None) -> list[types.CodeAction]:
    return [
        types.CodeAction(
            fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[suggestion.diagnostic],
            is_preferred=not rank,
            edit=_workspace_edit(fix.edit, uri, version),
        )
        for rank, fix in enumerate(suggestion.fixes)
    ]


def _workspace_edit(edit: types.TextEdit, uri: str, version: int | None) -> types.WorkspaceEdit:
    """With a `version`, the client refuses the edit once the document has changed."""
    if version is None:
        return types.WorkspaceEdit(changes={uri: [edit]})
    document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, [edit])])
