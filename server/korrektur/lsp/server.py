"""The protocol's handlers. They run on the event loop, own all state, and never wait for a model."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.errors import KorrekturError
from korrektur.lsp.hover import as_markdown, as_plain_text
from korrektur.lsp.log import EditorLog
from korrektur.lsp.progress import EditorProgress
from korrektur.lsp.suggestions import Suggestion, asked_for, quick_fixes, to_suggestions
from korrektur.lsp.worker import Outcome, Snapshot, Worker
from korrektur.settings import Settings, load_settings

STATUS = "korrektur/status"


@dataclass
class _Document:
    snapshot: Snapshot
    suggestions: list[Suggestion] = field(default_factory=list)


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls's incremental sync breaks lines at more characters than editors do, and so corrupts text.
        super().__init__("korrektur", version("korrektur"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._documents: dict[str, _Document] = {}
        self._shown_errors: set[str] = set()
        self._progress = EditorProgress(self)

    def on_initialize(self, params: types.InitializeParams) -> None:
        loop = asyncio.get_running_loop()
        logging.getLogger("korrektur").addHandler(EditorLog(self))
        self._settings = self._read_settings(params.initialization_options)

        def report(outcome: Outcome) -> None:
            snapshot = outcome.snapshot
            suggestions = to_suggestions(outcome.findings, snapshot.text, self._encoding())
            loop.call_soon_threadsafe(self._publish, outcome, suggestions)

        def progress(task: str, share: float) -> None:
            loop.call_soon_threadsafe(self._progress, task, share)

        self._worker = Worker(self._settings, report, progress)

    def on_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._check(Snapshot(item.uri, item.version, item.text, item.language_id), delay=0)

    def on_change(self, params: types.DidChangeTextDocumentParams) -> None:
        identifier = params.text_document
        if document := self._documents.get(identifier.uri):
            text = self.workspace.get_text_document(identifier.uri).source
            self._check(
                document.snapshot._replace(version=identifier.version, text=text), self._settings.debounce / 1000
            )

    def on_close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._documents.pop(uri, None)
        self._worker.cancel(uri)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def on_code_action(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document = self._documents.get(params.text_document.uri)
        kinds = params.context.only
        if not document or (kinds and not {types.CodeActionKind.QuickFix, types.CodeActionKind.Empty} & set(kinds)):
            return []
        workspace = self.client_capabilities.workspace
        takes_versions = workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes
        uri, version = document.snapshot.uri, document.snapshot.version if takes_versions else None
        return [fix for it in asked_for(document.suggestions, params) for fix in quick_fixes(it, uri, version)]

    def on_hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._documents.get(params.text_document.uri)
        abilities = self.client_capabilities.text_document
        takes_markdown = abilities and abilities.hover and "markdown" in (abilities.hover.content_format or ())
        kind = types.MarkupKind.Markdown if takes_markdown else types.MarkupKind.PlainText
        for diagnostic, _, finding in reversed(document.suggestions) if document else ():
            if diagnostic.range.start <= params.position <= diagnostic.range.end:
                text = as_markdown(finding) if takes_markdown else as_plain_text(finding)
                return types.Hover(types.MarkupContent(kind, text), diagnostic.range)
        return None

    def on_shutdown(self, params: None) -> None:
        self.was_shut_down = True
        self._documents.clear()

    def _encoding(self) -> str:
        return types.PositionEncodingKind(self.workspace.position_encoding or "utf-16").value

    def _read_settings(self, options: object) -> Settings:
        root = self.workspace.root_path
        try:
            section = options.get("korrektur", options) if isinstance(options, dict) else {}
            return load_settings(Path(root) if root else None).updated(section, "initializationOptions")
        except KorrekturError as error:
            self._show_error(f"{error}. Until that is mended, the defaults apply and nothing is downloaded")
            return Settings(download=False)

    def _check(self, snapshot: Snapshot, delay: float) -> None:
        # The old version's fixes go with it: they might land in the wrong place.
        self._documents[snapshot.uri] = _Document(snapshot)
        self._send_status(snapshot, "checking")
        self._worker.submit(snapshot, delay)

    def _publish(self, outcome: Outcome, suggestions: list[Suggestion]) -> None:
        snapshot = outcome.snapshot
        if outcome.error:
            self._progress.end()
            self._show_error(outcome.error)
        document = self._documents.get(snapshot.uri)
        if not document or document.snapshot is not snapshot:
            return
        document.suggestions = suggestions
        diagnostics = [suggestion.diagnostic for suggestion in suggestions]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(snapshot.uri, diagnostics, snapshot.version)
        )
        if outcome.is_final:
            self._send_status(snapshot, "failed" if outcome.error else "done")

    def _send_status(self, snapshot: Snapshot, state: str) -> None:
        self.protocol.notify(STATUS, {"uri": snapshot.uri, "version": snapshot.version, "state": state})

    def _show_error(self, error: str) -> None:
        """Once, and not again at every keystroke."""
        if error not in self._shown_errors:
            self._shown_errors.add(error)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"Korrektur: {error}"))


def create_server() -> Server:
    server = Server()
    action_options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    for method, handler, options in (
        (types.INITIALIZE, Server.on_initialize, None),
        (types.TEXT_DOCUMENT_DID_OPEN, Server.on_open, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, Server.on_change, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, Server.on_close, None),
        (types.TEXT_DOCUMENT_CODE_ACTION, Server.on_code_action, action_options),
        (types.TEXT_DOCUMENT_HOVER, Server.on_hover, None),
        (types.SHUTDOWN, Server.on_shutdown, None),
    ):
        server.feature(method, options)(partial(handler, server))
    return server
