"""Reads parts of a file on the Hugging Face hub."""

import time
from http import HTTPStatus

import httpx2
from huggingface_hub import constants, get_session
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status  # type: ignore[attr-defined]

from korrektur.edits import Span


class NoRangesError(Exception):
    """The server would only send the whole file."""


class RangeReader:
    """Any thread may call it. The hub limits its own requests, so the later ones go where it sent the first."""

    def __init__(self, url: str, pauses: tuple[float, ...]) -> None:
        """`pauses` are the seconds before each retry."""
        self._url = self._location = httpx2.URL(url)
        self._pauses = pauses
        self._hubs_headers = build_hf_headers()

    def __call__(self, span: Span) -> bytes:
        for pause in self._pauses:
            try:
                return self._get(span)
            except (httpx2.TransportError, HfHubHTTPError):
                self._location = self._url  # a signed address expires
            time.sleep(pause)
        return self._get(span)

    def _get(self, span: Span) -> bytes:
        location = self._location
        headers = {"Range": f"bytes={span.start}-{span.end - 1}", "Accept-Encoding": "identity"}
        headers |= self._hubs_headers if location == self._url else {}  # they may hold the user's token
        with get_session().stream("GET", location, headers=headers, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT) as reply:
            hf_raise_for_status(reply)
            length = reply.headers.get("Content-Length")
            if reply.status_code != HTTPStatus.PARTIAL_CONTENT or length != str(span.end - span.start):
                raise NoRangesError
            if reply.url.netloc != self._url.netloc:
                self._location = reply.url
            return reply.read()
