"""Findings as diagnostics and quick fixes."""

from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from korrektur.edits import Finding, visible_span
from korrektur.lsp.positions import Positions

SOURCE = "korrektur"


class Suggestion(NamedTuple):
    """The fix is worked out with the diagnostic, so that a code action needs no second look at the text."""

    diagnostic: types.Diagnostic
    fix: types.TextEdit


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
            ),
            types.TextEdit(positions.range(finding.start, finding.end), finding.replacement),
        )
        for finding in findings
    ]


def asked_for(suggestions: Sequence[Suggestion], params: types.CodeActionParams) -> list[Suggestion]:
    """Those that the client names, or if it names none, those that its range touches."""
    named = [(item.range, item.message) for item in params.context.diagnostics if item.source == SOURCE]
    start, end = params.range.start, params.range.end
    chosen = [item for item in suggestions if (item.diagnostic.range, item.diagnostic.message) in named]
    return chosen or [
        item for item in suggestions if item.diagnostic.range.start <= end and start <= item.diagnostic.range.end
    ]


def quick_fix(suggestion: Suggestion, uri: str, version: int | None) -> types.CodeAction:
    """With a `version`, the client refuses the edit once the document has changed."""
    if version is None:
        edit = types.WorkspaceEdit(changes={uri: [suggestion.fix]})
    else:
        document = types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version)
        edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, [suggestion.fix])])
    advice = str(suggestion.diagnostic.message).partition(": ")[2].removesuffix(".")
    return types.CodeAction(
        advice[:1].upper() + advice[1:],
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[suggestion.diagnostic],
        is_preferred=True,
        edit=edit,
    )
