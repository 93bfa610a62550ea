"""Holds what is shared between documents: languages, models and caches."""

from collections.abc import Sequence

from korrektur.checker.document import DocumentCheck
from korrektur.checker.pipeline import SentencePipeline
from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.languages.identification import Identifier
from korrektur.languages.language import CODES, Language
from korrektur.markup.formats import Reader, choose_reader
from korrektur.progress import Progress
from korrektur.runtime.devices import choose_device
from korrektur.settings import Settings

_MOST_CHARACTERS = 10_000_000


class Engine:
    def __init__(self, settings: Settings, progress: Progress, systems: Sequence[str] = ()) -> None:
        """Without `systems`, a language's default correctors are used."""
        if settings.device == "cuda":
            choose_device(settings)  # it fails now, whatever the text
        self._language = settings.language
        languages = {code: Language(code) for code in CODES}
        self._identifier = Identifier(languages)
        self._pipelines = {code: SentencePipeline(code, languages, systems, settings, progress) for code in CODES}

    def reader(self, filename: str, language_id: str = "") -> Reader:
        return choose_reader(filename, language_id)

    def start(self, text: str, read: Reader) -> DocumentCheck:
        if len(text) > _MOST_CHARACTERS:
            raise KorrekturError(f"the text is longer than the limit of {_MOST_CHARACTERS:,} characters")
        blocks = read(text)
        codes: Sequence[str | None] = [self._language] * len(blocks)
        if self._language == "auto":
            codes = self._identifier.identify([block.text for block in blocks])
        return DocumentCheck(
            text, [(block, self._pipelines[code]) for block, code in zip(blocks, codes, strict=True) if code]
        )

    def check(self, text: str, read: Reader) -> list[Finding]:
        check = self.start(text, read)
        while not check.is_done:
            check.step(sentences=512)
        return check.findings()
