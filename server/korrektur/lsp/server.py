"""The protocol's handlers. They run on the event loop, own all state, and never wait for a model."""

import logging
from functools import partial
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pydantic import ValidationError
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from korrektur.errors import KorrekturError
from korrektur.lsp.actions import FIX_ALL, FIX_ALL_WHEN_CHECKED, QUICK_FIX, Actions, is_asked
from korrektur.lsp.commands import HANDLERS, Commands
from korrektur.lsp.documents import Document, Documents
from korrektur.lsp.hover import as_markdown, as_plain_text
from korrektur.lsp.log import EditorLog
from korrektur.lsp.parent import exit_with
from korrektur.lsp.positions import changed
from korrektur.lsp.protocol import MendedProtocol
from korrektur.lsp.suggestions import inlay_hints, touching
from korrektur.lsp.undoing import UndoOffers
from korrektur.lsp.workspaces import WATCHED, Workspaces

INFO = "korrektur/info"

_SECONDS_FOR_SAVING = 10
_SECONDS_FOR_HINTS = 5


class Server(LanguageServer):
    def __init__(self) -> None:
        sync = types.TextDocumentSyncKind.Incremental
        super().__init__("korrektur", version("korrektur"), sync, protocol_cls=MendedProtocol)
        self.was_shut_down = False
        self._shown_errors: set[str] = set()

    def on_initialize(self, params: types.InitializeParams) -> None:
        logging.getLogger("korrektur").addHandler(EditorLog(self, self._show_error_once))
        if params.process_id:
            exit_with(params.process_id)
        self._abilities = params.capabilities.workspace or types.WorkspaceClientCapabilities()
        edits, client = self._abilities.workspace_edit, params.client_info
        # Neovim checks an edit's version without saying so.
        self._takes_versions = bool((edits and edits.document_changes) or (client and client.name == "Neovim"))
        self._workspaces = Workspaces(self, params.initialization_options, self._show_error_once)
        self._documents = Documents(self, self._workspaces, self._show_error_once)
        self._documents.awaits_settings = bool(self._abilities.configuration)
        offers = UndoOffers(self, self._documents.refresh, self._show)
        self._commands = Commands(self._documents, self._workspaces, offers, self._show_error_once)

    async def on_initialized(self, params: types.InitializedParams) -> None:
        watching = self._abilities.did_change_watched_files
        if watching and watching.dynamic_registration:
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            options = {"watchers": [{"globPattern": pattern} for pattern in WATCHED]}
            self.client_register_capability(types.RegistrationParams([types.Registration(method, method, options)]))
        await self.on_folders(params)

    async def on_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        self._workspaces.take_pushed(params.settings)
        await self.on_folders(params)

    async def on_folders(self, params: object) -> None:
        await self._workspaces.pull()
        self._documents.awaits_settings = False
        self._documents.refresh()

    def on_files(self, params: object) -> None:
        self._documents.refresh()

    def on_open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._documents.add(params.text_document)

    def on_change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        if document := self._documents.open.get(uri):
            text = changed(document.snapshot.text, params.content_changes, document.encoding)
            self._documents.change(uri, version, text)

    def on_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._documents.close(params.text_document.uri)

    async def on_code_action(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        document = self._documents.open.get(uri)
        if is_asked(FIX_ALL, params) and not is_asked(QUICK_FIX, params):
            is_saving = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
            document = await self._wholly_checked(uri, _SECONDS_FOR_SAVING if is_saving else None)
        return self._actions(document).for_request(params) if document else []

    async def on_fix_all(self, uri: str) -> None:
        document = await self._wholly_checked(uri, None)
        if document and (edit := self._actions(document).fixing_all):
            await self.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))

    def on_command(self, name: str, arguments: tuple[Any, ...]) -> object:
        try:
            result = HANDLERS[name](self._commands, arguments[0] if arguments else None)
        except ValidationError as error:
            raise JsonRpcInvalidParams(f"{name} was given a wrong argument: {error.errors()[0]['msg']}") from error
        except KorrekturError as error:
            self._show(types.MessageType.Error, str(error))
            return None
        self._documents.refresh()
        return result

    def on_hover(self, params: types.HoverParams) -> types.Hover | None:
        document = self._documents.open.get(params.text_document.uri)
        found = touching(document.suggestions, types.Range(params.position, params.position)) if document else []
        if not found:
            return None
        abilities = self.client_capabilities.text_document
        if abilities and abilities.hover and "markdown" in (abilities.hover.content_format or ()):
            content = types.MarkupContent(types.MarkupKind.Markdown, as_markdown(found[-1].finding))
        else:
            content = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(found[-1].finding))
        return types.Hover(content, found[-1].diagnostic.range)

    async def on_inlay_hint(self, params: types.InlayHintParams) -> list[types.InlayHint]:
        # An editor that cannot be told to ask again asks only once for each version.
        seconds = 0 if self._documents.are_hints_refreshed else _SECONDS_FOR_HINTS
        document = await self._documents.checked(params.text_document.uri, seconds)
        if document and document.configuration and document.configuration.settings.inlay_hints:
            return inlay_hints(document.suggestions, params.range)
        return []

    def on_info(self, params: Any) -> dict[str, object]:
        document = self._documents.open.get(getattr(params, "uri", ""))
        outcome = document.outcome if document else None
        device, languages = (outcome.device, outcome.languages) if outcome else (None, ())
        missing = document.missing_models if document else []
        info = {"version": self.version, "device": device, "languages": list(languages), "missing": missing}
        return {**info, "remote": document.remote} if document and document.remote else {**info}

    def on_shutdown(self, params: None) -> None:
        self.was_shut_down = True
        self._documents.open.clear()

    async def _wholly_checked(self, uri: str, seconds: float | None) -> Document | None:
        """For fixing all. If the check does not end, the writer is told that nothing is fixed."""
        document = await self._documents.checked(uri, seconds)
        if document and document.is_checked.is_set():
            return document
        if uri in self._documents.open:
            cause = "the document is still being checked" if document else "the text changed during the check"
            self._show(types.MessageType.Warning, f"Nothing was fixed, since {cause}.")
        return None

    def _actions(self, document: Document) -> Actions:
        return Actions(
            document,
            takes_versions=self._takes_versions,
            takes_edits=bool(self._abilities.apply_edit),
            has_workspace=self._workspaces.folder_of(document.uri) is not None,
        )

    def _show(self, kind: types.MessageType, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"Korrektur: {message}"))

    def _show_error_once(self, error: str) -> None:
        """Not again at every keystroke."""
        if error not in self._shown_errors:
            self._shown_errors.add(error)
            self._show(types.MessageType.Error, error)


def create_server() -> Server:
    server = Server()
    for method, handler, options in (
        (types.INITIALIZE, Server.on_initialize, None),
        (types.INITIALIZED, Server.on_initialized, None),
        (types.WORKSPACE_DID_CHANGE_CONFIGURATION, Server.on_configuration, None),
        (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, Server.on_folders, None),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, Server.on_files, None),
        (types.TEXT_DOCUMENT_DID_SAVE, Server.on_files, None),
        (types.TEXT_DOCUMENT_DID_OPEN, Server.on_open, None),
        (types.TEXT_DOCUMENT_DID_CHANGE, Server.on_change, None),
        (types.TEXT_DOCUMENT_DID_CLOSE, Server.on_close, None),
        (types.TEXT_DOCUMENT_CODE_ACTION, Server.on_code_action, types.CodeActionOptions([QUICK_FIX, FIX_ALL])),
        (types.TEXT_DOCUMENT_HOVER, Server.on_hover, None),
        (types.TEXT_DOCUMENT_INLAY_HINT, Server.on_inlay_hint, None),
        (INFO, Server.on_info, None),
        (types.SHUTDOWN, Server.on_shutdown, None),
    ):
        server.feature(method, options)(partial(handler, server))

    def register(name: str) -> None:
        @server.command(name)
        def execute(*arguments: Any) -> object:
            return server.on_command(name, arguments)

    for name in HANDLERS:
        register(name)

    @server.command(FIX_ALL_WHEN_CHECKED)
    async def fix_all(uri: str) -> None:
        await server.on_fix_all(uri)

    return server
