"""Offers the models for commercial use, the first time that a user is about to run the others."""

from collections.abc import Callable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from korrektur.errors import KorrekturError
from korrektur.settings import Settings
from korrektur.state.licence_notice import choose_commercial, due_notice, remember_notice

KEEP = "Keep the default models"
SWITCH = "Switch to commercial use"


class LicenceOffer:
    def __init__(
        self, server: LanguageServer, on_switch: Callable[[], None], show_error: Callable[[str], None]
    ) -> None:
        self._server = server
        self._on_switch = on_switch
        self._show_error = show_error
        self._is_made = False

    def make_if_due(self, settings: Settings) -> None:
        """Checks do not wait for the answer, which may never come."""
        if not self._is_made and (notice := due_notice(settings)):
            self._is_made = True
            remember_notice()
            choices = [types.MessageActionItem(KEEP), types.MessageActionItem(SWITCH)]
            params = types.ShowMessageRequestParams(types.MessageType.Info, f"Korrektur: {notice}", choices)
            self._server.window_show_message_request(params, self._take_answer)

    def _take_answer(self, choice: types.MessageActionItem | None) -> None:
        if choice and choice.title == SWITCH:
            try:
                choose_commercial()
            except KorrekturError as error:
                self._show_error(f"The default models are still in use: {error}")
            self._on_switch()
