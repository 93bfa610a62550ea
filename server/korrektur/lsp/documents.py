"""The open documents: when each is checked, and what the editor is told. All of it runs on the event loop."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.edits import Span
from korrektur.lsp.caret import being_typed, is_premature
from korrektur.lsp.jobs import Outcome, Snapshot
from korrektur.lsp.progress import EditorProgress
from korrektur.lsp.suggestions import Suggestion, to_suggestions
from korrektur.lsp.worker import Worker
from korrektur.lsp.workspaces import Rules, Workspaces

STATUS = "korrektur/status"

_SECONDS_OF_PAUSE = 1.5


@dataclass
class Document:
    snapshot: Snapshot
    rules: Rules | None = None  # of the check under way, or the last one
    outcome: Outcome | None = None
    suggestions: list[Suggestion] = field(default_factory=list)
    typed: Span | None = None
    pause_at: float = 0
    is_checked: asyncio.Event = field(default_factory=asyncio.Event)


class Documents:
    def __init__(self, server: LanguageServer, workspaces: Workspaces, show_error: Callable[[str], None]) -> None:
        self.open: dict[str, Document] = {}
        self.is_paused = True  # until the editor's settings are known
        self._server = server
        self._workspaces = workspaces
        self._show_error = show_error
        self._loop = loop = asyncio.get_running_loop()
        self._model_progress = EditorProgress(server)
        self._check_progress = EditorProgress(server, falls_back_on_messages=False)

        def report(outcome: Outcome) -> None:
            encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16").value
            suggestions = to_suggestions(outcome.findings, outcome.snapshot.text, encoding)
            loop.call_soon_threadsafe(self._take, outcome, suggestions)

        def progress(task: str, share: float) -> None:
            loop.call_soon_threadsafe(self._model_progress, task, share)

        self._worker = Worker(report, progress)

    def add(self, snapshot: Snapshot) -> None:
        self.open[snapshot.uri] = document = Document(snapshot)
        self._check(document, is_edit=False)

    def change(self, uri: str, version: int, text: str) -> None:
        # The old version's fixes go with it: they might land in the wrong place.
        old = self.open[uri]
        old.is_checked.set()
        typed, pause_at = being_typed(old.snapshot.text, text), self._loop.time() + _SECONDS_OF_PAUSE
        snapshot = old.snapshot._replace(version=version, text=text)
        self.open[uri] = document = Document(snapshot, outcome=old.outcome, typed=typed, pause_at=pause_at)
        self._check(document, is_edit=True)

    def close(self, uri: str) -> None:
        self.open.pop(uri, None)
        self._worker.close(uri)
        self._check_progress.end()
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def refresh(self) -> None:
        """Checks those again whose settings or preferences have changed."""
        for uri, document in self.open.items():
            if not self.is_paused and document.rules != self._workspaces.rules_for(uri):
                self._check(document, is_edit=False)

    def _check(self, document: Document, *, is_edit: bool) -> None:
        if not self.is_paused:
            document.rules = rules = self._workspaces.rules_for(document.snapshot.uri)
            document.is_checked.clear()
            self._send_status(document, "checking")
            self._worker.submit(document.snapshot, rules, rules.settings.debounce / 1000 if is_edit else 0)

    def _take(self, outcome: Outcome, suggestions: list[Suggestion]) -> None:
        if outcome.error:
            self._model_progress.end()
            self._show_error(outcome.error)
        document = self.open.get(outcome.snapshot.uri)
        if not document or document.snapshot is not outcome.snapshot or document.rules is not outcome.rules:
            return
        document.outcome = outcome
        if outcome.is_final:
            self._check_progress.end()
        elif outcome.share_done is not None:
            self._check_progress("Checking a long document", outcome.share_done)
        typed = document.typed if self._loop.time() < document.pause_at else None
        document.suggestions = [it for it in suggestions if not is_premature(it.finding, typed)]
        self._publish(document)
        if outcome.is_final and len(document.suggestions) < len(suggestions):
            self._loop.call_later(document.pause_at - self._loop.time(), self._take, outcome, suggestions)
        elif outcome.is_final:
            document.is_checked.set()
            self._send_status(document, "failed" if outcome.error else "done")

    def _publish(self, document: Document) -> None:
        uri, version, *_ = document.snapshot
        diagnostics = [suggestion.diagnostic for suggestion in document.suggestions]
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
        abilities = self._server.client_capabilities.workspace
        if abilities and abilities.inlay_hint and abilities.inlay_hint.refresh_support:
            self._server.workspace_inlay_hint_refresh(None)

    def _send_status(self, document: Document, state: str) -> None:
        uri, version, *_ = document.snapshot
        self._server.protocol.notify(STATUS, {"uri": uri, "version": version, "state": state})
