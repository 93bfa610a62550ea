"""Sends Korrektur's log to the editor's."""

import asyncio
import logging
from collections.abc import Callable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

_TYPES = {logging.INFO: types.MessageType.Info, logging.WARNING: types.MessageType.Warning}


class EditorLog(logging.Handler):
    """Create it on the event loop. Any thread may then log."""

    def __init__(self, server: LanguageServer, show: Callable[[str], None]) -> None:
        super().__init__()
        self._show = show
        self._server = server
        self._loop = asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        message = types.LogMessageParams(_TYPES.get(record.levelno, types.MessageType.Error), self.format(record))
        self._loop.call_soon_threadsafe(self._server.window_log_message, message)
        if getattr(record, "concerns_writer", False):
            self._loop.call_soon_threadsafe(self._show, record.getMessage())
