"""Speaks to the service that the `remote` setting names, and to nobody else."""

import logging
import ssl
import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import NoReturn, TypeVar
from urllib.parse import urlsplit

import httpx2
from pydantic import BaseModel, ValidationError

from korrektur.addresses import is_loopback
from korrektur.engine import wire
from korrektur.engine.wire import Answer, Description, Question, SentCandidate, ServiceError
from korrektur.errors import KorrekturError, first_line
from korrektur.settings import Settings, user_settings_file

logger = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_ANSWER = 120
_SECONDS_AFTER_TIMEOUT = 10  # without another try, so that each file of a folder does not wait as long
_PAUSES_BETWEEN_TRIES = (0.5, 1, 2, 4)
_CHARACTERS_IN_A_REQUEST = 8000
_MOST_BYTES = 8_000_000
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_PASSING = (*_BUSY, HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.BAD_GATEWAY)  # as when a replica has died
_NOT_COMMERCIAL = "runs models that the setting `commercial` rules out"
_REFUSALS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "wants another `remote_token`",
    HTTPStatus.FORBIDDEN: "refuses this computer, or this name for it",
    HTTPStatus.NOT_FOUND: "is not a Korrektur service of this version",
    HTTPStatus.CONFLICT: _NOT_COMMERCIAL,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "refuses so long a sentence",
    **dict.fromkeys(_BUSY, "is too busy"),
}

Message = TypeVar("Message", bound=BaseModel)


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # An office hands out the address that LanguageTool's clients need.
        self._base = settings.remote.rstrip("/").removesuffix("/v2/check").removesuffix("/v2")
        self._description: Description | None = None
        self._failing_since = ""
        self._next_try = 0.0

    @property
    def description(self) -> Description:
        """As of its last answer. No text is sent before the service has described itself."""
        if not self._description:
            self._description = self._accepted(self._exchange(wire.DESCRIPTION_PATH, None, Description))
            logger.info("Sentences are sent to %s.", self._settings.remote_origin)
        return self._description

    def candidates(self, language: str, sentences: Sequence[str]) -> list[list[SentCandidate]]:
        found = []
        for part in _parts(sentences, min(_CHARACTERS_IN_A_REQUEST, self.description.most_characters)):
            question = Question(language=language, sentences=part, commercial=self._settings.commercial)
            answer = self._exchange(wire.SENTENCES_PATH, question, Answer)
            if not answer.fits(question):
                self.fail("gave an answer that does not fit the text")
            self._description, self._failing_since = self._accepted(answer.service), ""
            found += answer.candidates
        return found

    def fail(self, cause: str) -> NoReturn:
        """An editor shows each message only once, and the time makes that once for each outage."""
        self._description = None
        self._failing_since = self._failing_since or time.strftime("%H:%M:%S")
        origin = self._settings.remote_origin
        raise ServiceError(f"the text was not checked: the service at {origin} {cause} (since {self._failing_since})")

    def _accepted(self, description: Description) -> Description:
        if self._settings.commercial and not description.commercial:
            self.fail(_NOT_COMMERCIAL)
        return description

    def _exchange(self, path: str, question: Question | None, kind: type[Message]) -> Message:
        status, body = self._send(path, question)
        for pause in _PAUSES_BETWEEN_TRIES:
            if status in _PASSING:
                time.sleep(pause)
                status, body = self._send(path, question)
        if status != HTTPStatus.OK:
            self.fail(_REFUSALS.get(status, f"answered with the status {status}"))
        try:
            return kind.model_validate_json(body)
        except ValidationError:
            self.fail("gave an answer that is not Korrektur's")

    def _send(self, path: str, question: Question | None) -> tuple[int, bytes]:
        if time.monotonic() < self._next_try:
            self.fail("does not answer")
        method, content = ("POST", question.model_dump_json()) if question else ("GET", None)
        deadline, body = time.monotonic() + _SECONDS_FOR_ANSWER, bytearray()
        try:
            with self._client.stream(method, self._base + path, content=content) as response:
                for chunk in response.iter_raw():
                    body += chunk
                    if len(body) > _MOST_BYTES or time.monotonic() > deadline:
                        self.fail("gave an answer without end")
                return response.status_code, bytes(body)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            if isinstance(error, httpx2.TimeoutException):
                self._next_try = time.monotonic() + _SECONDS_AFTER_TIMEOUT
            is_untrusted = "certificate" in first_line(error).lower()
            self.fail("has a certificate that is not trusted" if is_untrusted else "does not answer")

    @cached_property
    def _client(self) -> httpx2.Client:
        """It follows no redirect, and takes no proxy or password from the environment."""
        settings, address = self._settings, urlsplit(self._settings.remote)
        if address.scheme == "http" and not (is_loopback(address.hostname or "") or settings.remote_unencrypted):
            raise KorrekturError(
                f"the text was not checked: others on the network could read it, and the token, on the way to "
                f"{settings.remote_origin}. Use https, or put remote_unencrypted = true in {user_settings_file()}"
            )
        if not (settings.remote_token.isascii() and settings.remote_token.isprintable()):
            raise KorrekturError(f"{user_settings_file()}: remote_token may hold only ASCII letters, digits and signs")
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        headers |= {"Authorization": f"Bearer {settings.remote_token}"} if settings.remote_token else {}
        return httpx2.Client(
            headers=headers,
            verify=_trusting(settings.remote_certificate) if settings.remote_certificate else True,
            timeout=httpx2.Timeout(_SECONDS_FOR_ANSWER, connect=_SECONDS_TO_CONNECT),
            follow_redirects=False,
            trust_env=False,
        )


def _trusting(certificate: str) -> ssl.SSLContext:
    path = user_settings_file().parent / Path(certificate).expanduser()
    try:
        return ssl.create_default_context(cafile=path)
    except OSError as error:
        raise KorrekturError(f"remote_certificate: {path} cannot be read as a certificate in PEM") from error


def _parts(sentences: Sequence[str], most_characters: int) -> Iterator[list[str]]:
    part: list[str] = []
    for sentence in sentences:
        if part and (len(part) == wire.MOST_SENTENCES or sum(map(len, part)) + len(sentence) > most_characters):
            yield part
            part = []
        part.append(sentence)
    yield from [part] if part else []
