"""Confirms a choice, with a button that takes it back."""

from collections.abc import Callable
from concurrent.futures import Future

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.errors import KorrekturError
from korrektur.languages.lessons import label
from korrektur.state.choices import Choice


class UndoOffers:
    def __init__(
        self, server: LanguageServer, on_undo: Callable[[], None], show: Callable[[types.MessageType, str], None]
    ) -> None:
        self._server = server
        self._on_undo = on_undo
        self._show = show

    def make(self, choice: Choice, confirmation: str, explained_in: str) -> None:
        """Nothing waits for the answer, which may never come."""

        def take(answer: Future[types.MessageActionItem | None]) -> None:
            if answer.cancelled():
                return
            if answer.exception():  # the editor has no messages with buttons
                self._show(types.MessageType.Info, confirmation)
            elif answer.result():
                self._undo(choice)

        button = types.MessageActionItem(label("undo", explained_in))
        params = types.ShowMessageRequestParams(types.MessageType.Info, f"Korrektur: {confirmation}", [button])
        self._server.window_show_message_request(params).add_done_callback(take)

    def _undo(self, choice: Choice) -> None:
        try:
            choice.undo()
        except KorrekturError as error:
            self._show(types.MessageType.Error, f"Nothing was undone: {error}")
        self._on_undo()
