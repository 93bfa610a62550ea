"""The open documents: when each is checked, and what the editor is told. All of it runs on the event loop."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.edits import Finding, Span
from korrektur.engine.carrying import carry
from korrektur.engine.configuration import Configuration
from korrektur.engine.jobs import Job, Outcome, Snapshot
from korrektur.engine.scheduler import Scheduler
from korrektur.lsp.caret import being_typed, is_premature
from korrektur.lsp.licence import LicenceOffer
from korrektur.lsp.progress import EditorProgress
from korrektur.lsp.suggestions import Suggestion, to_suggestions
from korrektur.lsp.uris import path_of, whole_of
from korrektur.lsp.workspaces import Workspaces

STATUS = "korrektur/status"

_SECONDS_OF_PAUSE = 1.5
_LONGEST_HEAD_START = 0.1
_MOST_PUBLISHED_AT_A_KEYSTROKE = 500
_SECONDS_BETWEEN_KEYSTROKES = 0.25

Skipped = Literal["paused", "excluded"]


@dataclass
class Document:
    """One version."""

    uri: str
    version: int
    snapshot: Snapshot
    encoding: str
    findings: Sequence[Finding] = ()  # carried from the last version, until this one's check reports
    configuration: Configuration | None = None  # of the check under way, or the last one
    outcome: Outcome | None = None  # the latest, which may be an earlier version's
    skipped_as: Skipped | None = None
    typed: Span | None = None
    due_at: float = 0  # when the debounce ends
    pause_at: float = 0
    report: tuple[Outcome, list[Suggestion]] | None = None  # the latest, some or all of which may be held back
    is_checked: asyncio.Event = field(default_factory=asyncio.Event)

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        return to_suggestions(self.findings, self.snapshot.text, self.encoding)

    @property
    def is_carried(self) -> bool:
        return not self.outcome or self.outcome.snapshot is not self.snapshot

    @property
    def missing_models(self) -> list[str]:
        return list(self.outcome.missing_models) if self.outcome else []

    @property
    def remote(self) -> str | None:
        """The service that its sentences are sent to."""
        return self.configuration.settings.remote_origin if self.configuration else None


class Documents:
    def __init__(self, server: LanguageServer, workspaces: Workspaces, show_error: Callable[[str], None]) -> None:
        self.open: dict[str, Document] = {}
        self.awaits_settings = True  # the editor's, before which nothing is checked
        self._paused: set[str] = set()  # by `whole_of`
        self._server = server
        self._workspaces = workspaces
        self._show_error = show_error
        self._loop = loop = asyncio.get_running_loop()
        self._model_progress: defaultdict[str, EditorProgress] = defaultdict(lambda: EditorProgress(server))
        self._check_progress = EditorProgress(server, falls_back_on_messages=False)
        self._licence_offer = LicenceOffer(server, self.refresh, show_error)

        def report(outcome: Outcome) -> None:
            suggestions = to_suggestions(outcome.findings, outcome.snapshot.text, self._encoding)
            loop.call_soon_threadsafe(self._take, outcome, suggestions)

        def progress(task: str, share: float) -> None:
            loop.call_soon_threadsafe(lambda: self._model_progress[task](task, share))

        self._scheduler = Scheduler(report, progress)

    @property
    def are_hints_refreshed(self) -> bool:
        abilities = self._server.client_capabilities.workspace
        return bool(abilities and abilities.inlay_hint and abilities.inlay_hint.refresh_support)

    def add(self, item: types.TextDocumentItem) -> None:
        snapshot = Snapshot(item.uri, item.text, item.uri, item.language_id, path_of(item.uri))
        self._check(self._put(Document(item.uri, item.version, snapshot, self._encoding)))

    def change(self, uri: str, version: int, text: str) -> None:
        old = self.open[uri]
        carried = carry(old.findings, old.snapshot.text, text)
        typed = None if carried.is_acceptance else being_typed(old.snapshot.text, text)
        findings = [it for it in carried.findings if not is_premature(it, typed)]
        document = Document(uri, version, old.snapshot._replace(text=text), old.encoding, findings, outcome=old.outcome)
        document.typed, document.pause_at = typed, self._loop.time() + _SECONDS_OF_PAUSE
        self._check(self._put(document), edited=old)
        if document.skipped_as:
            return
        if len(findings) <= _MOST_PUBLISHED_AT_A_KEYSTROKE:
            self._publish(document)
        else:
            self._loop.call_later(_SECONDS_BETWEEN_KEYSTROKES, self._publish_carried, document)

    def close(self, uri: str) -> None:
        if document := self.open.pop(uri, None):
            document.is_checked.set()
        if not path_of(uri):  # the next new document may get its name
            self._paused.discard(uri)
        self._stop_checking(uri)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def set_paused(self, uri: str, is_paused: bool) -> None:
        """For the whole file, even if it is closed and opened again. It takes effect at the next `refresh`."""
        (self._paused.add if is_paused else self._paused.discard)(whole_of(uri))

    def refresh(self) -> None:
        """Checks those again whose settings or preferences have changed, or that are skipped no longer."""
        for uri, document in () if self.awaits_settings else self.open.items():
            configuration = self._workspaces.configuration_for(uri)
            if (document.configuration, document.skipped_as) != (configuration, self._skipped_as(uri, configuration)):
                self._check(document)

    async def checked(self, uri: str, seconds: float | None) -> Document | None:
        """The document once it is checked, or after so long. None if it has changed or closed by then."""
        document = self.open.get(uri)
        if document and seconds != 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(document.is_checked.wait(), seconds)
        return document if self.open.get(uri) is document else None

    @property
    def _encoding(self) -> str:
        return types.PositionEncodingKind(self._server.workspace.position_encoding or "utf-16").value

    def _put(self, document: Document) -> Document:
        if old := self.open.get(document.uri):
            old.is_checked.set()  # nobody is left waiting for it
        self.open[document.uri] = document
        return document

    def _skipped_as(self, uri: str, configuration: Configuration) -> Skipped | None:
        if self._workspaces.excludes(uri, configuration.settings):
            return "excluded"
        return "paused" if whole_of(uri) in self._paused else None

    def _check(self, document: Document, *, edited: Document | None = None) -> None:
        if self.awaits_settings:
            return
        document.configuration = configuration = self._workspaces.configuration_for(document.uri)
        document.skipped_as = self._skipped_as(document.uri, configuration)
        if document.skipped_as:
            return self._skip(document, document.skipped_as)
        self._licence_offer.make_if_due(configuration.settings)
        document.is_checked.clear()
        self._send_status(document, "checking")
        document.report = None
        delay = configuration.settings.debounce / 1000 if edited else 0
        document.due_at = (now := self._loop.time()) + delay
        if edited and edited.due_at <= now:
            # Outside a burst of keys the work is seldom in vain, so it starts early, and only its findings wait.
            delay = max(0, delay - _LONGEST_HEAD_START)
        carried = document.findings if document.is_carried else ()
        self._scheduler.submit(Job(document.snapshot, configuration, delay, carried))

    def _skip(self, document: Document, state: Skipped) -> None:
        self._stop_checking(document.uri)
        document.findings, document.suggestions, document.outcome = (), [], None
        document.report = None
        self._publish(document)
        document.is_checked.set()
        self._send_status(document, state)

    def _stop_checking(self, uri: str) -> None:
        self._scheduler.close(uri)
        self._check_progress.end()

    def _take(self, outcome: Outcome, suggestions: list[Suggestion]) -> None:
        if outcome.error:
            self._show_error(outcome.error)
        document = self.open.get(str(outcome.snapshot.key))
        if not document or document.snapshot is not outcome.snapshot:
            return
        if document.skipped_as or document.configuration is not outcome.configuration:
            return
        if document.is_checked.is_set() and outcome == document.outcome:
            return  # a model that was tried again is still missing
        document.report = outcome, suggestions
        self._show_report(document, outcome)

    def _show_report(self, document: Document, outcome: Outcome) -> None:
        if self.open.get(document.uri) is not document or not document.report or document.report[0] is not outcome:
            return
        if self._loop.time() < document.due_at:
            self._loop.call_at(document.due_at, self._show_report, document, outcome)
            return
        suggestions, was_missing = document.report[1], document.missing_models
        document.outcome = outcome
        if outcome.is_final:
            self._check_progress.end()
        elif outcome.share_done is not None:
            self._check_progress("Checking a long document", outcome.share_done)
        typed = document.typed if self._loop.time() < document.pause_at else None
        document.suggestions = [it for it in suggestions if not is_premature(it.finding, typed)]
        document.findings = [it.finding for it in document.suggestions]
        self._publish(document)
        has_ended = outcome.is_final and not outcome.expects_a_model
        if len(document.suggestions) < len(suggestions) and outcome.is_final:
            self._loop.call_at(document.pause_at, self._show_report, document, outcome)
        elif has_ended:
            document.is_checked.set()
            self._send_status(document, "failed" if outcome.error else "done")
        elif document.is_checked.is_set() or document.missing_models != was_missing:
            document.is_checked.clear()
            self._send_status(document, "checking")

    def _publish_carried(self, document: Document) -> None:
        if self.open.get(document.uri) is document and document.is_carried:
            self._publish(document)

    def _publish(self, document: Document) -> None:
        diagnostics = [suggestion.diagnostic for suggestion in document.suggestions]
        params = types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        self._server.text_document_publish_diagnostics(params)
        if self.are_hints_refreshed:
            self._server.workspace_inlay_hint_refresh(None)

    def _send_status(self, document: Document, state: str) -> None:
        status = {"uri": document.uri, "version": document.version, "state": state, "missing": document.missing_models}
        error = document.outcome.error if document.outcome and state == "failed" else None
        optional = {"remote": document.remote, "error": error}
        self._server.protocol.notify(STATUS, status | {name: it for name, it in optional.items() if it})
