"""Mends three faults of pygls."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method


class MendedProtocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a request with malformed parameters unanswered, so its sender would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Iterator[Any]:
        """pygls breaks lines at more characters than editors do, and so corrupts text. Ours is kept by `Documents`."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def handle_message(self, message: Any) -> None:
        """pygls keeps the finished future of each notification, so memory would grow with every keystroke."""
        super().handle_message(message)
        for key, future in list(self._request_futures.items()):
            if future.done():
                self._request_futures.pop(key, None)
