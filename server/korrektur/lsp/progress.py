"""Shows downloads and other slow work in the editor."""

from uuid import uuid4

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class EditorProgress:
    """Call it on the event loop. A client without progress bars gets a message for each task instead."""

    def __init__(self, server: LanguageServer, *, falls_back_on_messages: bool = True) -> None:
        self._server = server
        self._falls_back_on_messages = falls_back_on_messages
        self._task = ""
        self._token = ""
        self._percent = 0

    def __call__(self, task: str, share: float) -> None:
        if task != self._task:
            self.end()
            self._begin(task)
        if share >= 1:
            self.end()
        elif self._is_shown() and self._percent != int(100 * share):
            self._percent = int(100 * share)
            self._server.work_done_progress.report(self._token, types.WorkDoneProgressReport(percentage=self._percent))

    def end(self) -> None:
        if self._is_shown():
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._task = self._token = ""

    def _is_shown(self) -> bool:
        return self._token in self._server.work_done_progress.tokens

    def _begin(self, task: str) -> None:
        self._task, self._percent = task, 0
        window = self._server.client_capabilities.window
        if not (window and window.work_done_progress):
            if self._falls_back_on_messages:
                self._server.window_show_message(types.ShowMessageParams(types.MessageType.Info, f"Korrektur: {task}…"))
            return
        self._token = token = f"korrektur/{uuid4()}"

        def show(*_: object) -> None:
            if token == self._token:
                self._server.work_done_progress.begin(token, types.WorkDoneProgressBegin(task, percentage=0))

        self._server.work_done_progress.create(token, show)
