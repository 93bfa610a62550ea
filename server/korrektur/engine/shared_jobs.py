"""What a service is asked to do, as the shared scheduler sees it."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Generic, NamedTuple, TypeVar

from korrektur.decision.preferences import Preferences
from korrektur.edits import Candidate, Finding, Span
from korrektur.engine.engine import NO_REGIONS, Engine
from korrektur.errors import KorrekturError
from korrektur.markup.formats import Reader
from korrektur.settings import Settings
from korrektur.words.tokens import tokenize

_KNOWN_SENTENCES_IN_A_STEP = 64
_MOST_TOKENS = 2000  # in a sentence, which everybody else has to wait for

Result = TypeVar("Result")


class TooLongError(KorrekturError):
    """Its message quotes no text."""


class Waiting(NamedTuple):
    language: str
    text: str


class SharedJob(ABC, Generic[Result]):
    def __init__(self, characters: int) -> None:
        self.characters = characters
        self.result: Future[Result] = Future()

    @abstractmethod
    def start(self, engine: Engine) -> None: ...

    @property
    @abstractmethod
    def sentences_left(self) -> int: ...

    @abstractmethod
    def waiting(self) -> Iterator[Waiting]:
        """The sentences that need the models, the next first."""

    @abstractmethod
    def step(self, sentences: int) -> None:
        """Takes so many of those that are waiting, and sets the `result` after the last."""

    def _refuse_endless_sentences(self) -> None:
        if any(len(text) > _MOST_TOKENS and len(tokenize(text)) > _MOST_TOKENS for _, text in self.waiting()):
            raise TooLongError(f"the text has over {_MOST_TOKENS:,} words and marks without a space")


class CheckedText(NamedTuple):
    findings: list[Finding]
    sentences: Mapping[Span, str]  # each with its language
    foreign: list[Span]
    missing_models: list[str]


class TextJob(SharedJob[CheckedText]):
    """It uses nobody's dictionary or rejections."""

    def __init__(self, text: str, read: Reader, settings: Settings, regions: Mapping[str, str] = NO_REGIONS) -> None:
        super().__init__(len(text))
        self._text = text
        self._read = read
        self._settings = settings
        self._regions = regions

    def start(self, engine: Engine) -> None:
        engine = engine.configured(self._settings, Preferences())
        self._check = engine.start_on(self._text, engine.blocks(self._text, self._read), self._regions)
        self._refuse_endless_sentences()

    @property
    def sentences_left(self) -> int:
        return len(self._check.waiting)

    def waiting(self) -> Iterator[Waiting]:
        return (Waiting(it.language.code, it.text) for it in self._check.waiting)

    def step(self, sentences: int) -> None:
        check = self._check
        check.step(sentences)
        if check.place(_KNOWN_SENTENCES_IN_A_STEP) and check.is_done:
            languages = {it.source_span(): it.language.code for it in check.sentences()}
            foreign = [Span(block.starts[0], block.ends[-1]) for block in check.foreign]
            self.result.set_result(CheckedText(check.findings(), languages, foreign, sorted(check.missing_models)))


class SentencesJob(SharedJob[list[Sequence[Candidate]]]):
    """For a client that reads the markup and applies the filters itself."""

    def __init__(self, language: str, sentences: Sequence[str]) -> None:
        super().__init__(sum(map(len, sentences)))
        self._language = language
        self._sentences = sentences

    def start(self, engine: Engine) -> None:
        self._pipeline = engine.pipeline(self._language)
        self._found = self._pipeline.known(self._sentences)
        self._waiting = deque(it for it in dict.fromkeys(self._sentences) if it not in self._found)
        self._refuse_endless_sentences()

    @property
    def sentences_left(self) -> int:
        return len(self._waiting)

    def waiting(self) -> Iterator[Waiting]:
        return (Waiting(self._language, it) for it in self._waiting)

    def step(self, sentences: int) -> None:
        taken = [self._waiting.popleft() for _ in range(sentences)]
        self._found.update(zip(taken, self._pipeline.candidates(taken), strict=True))
        if not self._waiting:
            self.result.set_result([self._found[it] for it in self._sentences])
