"""Holds what is shared between documents: languages, models and caches."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from korrektur.decision.preferences import Preferences
from korrektur.edits import Finding
from korrektur.engine.arrivals import Arrivals
from korrektur.engine.document import DocumentCheck
from korrektur.engine.pipeline import SentencePipeline
from korrektur.engine.pipeline_base import Pipeline
from korrektur.errors import KorrekturError
from korrektur.languages.identification import Identifier
from korrektur.languages.language import Language
from korrektur.markup.anchors import Linked
from korrektur.markup.formats import Reader, choose_reader
from korrektur.markup.latex_settings import LatexSettings
from korrektur.markup.prose import Prose
from korrektur.progress import Progress
from korrektur.registry import CODES
from korrektur.runtime.devices import choose_device
from korrektur.settings import Settings
from korrektur.words.tokens import Kind, tokenize

NO_REGIONS: Mapping[str, str] = MappingProxyType({})


class IncompleteCheckError(KorrekturError):
    """`findings` are those that the other models made."""

    def __init__(self, missing_models: Mapping[str, str], findings: list[Finding]) -> None:
        super().__init__(" ".join(f"the model {name} is missing: {cause}" for name, cause in missing_models.items()))
        self.findings = findings


class Engine:
    def __init__(
        self,
        settings: Settings,
        progress: Progress,
        systems: Sequence[str] = (),
        *,
        keeps_results: bool = False,
        arrivals: Arrivals | None = None,
    ) -> None:
        """Without `systems`, a language's default correctors are used. Only they can be remote, or keep results.

        With `arrivals`, a check goes on without the models that are not ready yet.
        """
        self._is_remote = bool(settings.remote) and not systems
        if settings.device == "cuda" and not self._is_remote:
            choose_device(settings)  # it fails now, whatever the text
        self._settings = settings
        self._preferences = Preferences()
        languages = {code: Language(code) for code in CODES}
        self._identifier = Identifier(languages)
        self._pipelines: Mapping[str, Pipeline]
        if self._is_remote:
            self._pipelines = _remote_pipelines(languages, settings)
        else:
            keeps_results = keeps_results and not systems
            self._pipelines = {
                code: SentencePipeline(code, languages, systems, settings, progress, keeps_results, arrivals)
                for code in CODES
            }

    @property
    def device(self) -> str:
        return "remote" if self._is_remote else choose_device(self._settings).name

    @property
    def batch_factor(self) -> int:
        return choose_device(self._settings).batch_factor

    def pipeline(self, language: str) -> Pipeline:
        return self._pipelines[language]

    def configured(self, settings: Settings, preferences: Preferences) -> "Engine":
        """It shares this one's models and results, so the settings must be the same `for_models`."""
        assert settings.for_models == self._settings.for_models
        engine = copy(self)
        engine._settings, engine._preferences = settings, preferences
        return engine

    def reader(
        self,
        filename: str,
        language_id: str = "",
        *,
        read_as: str = "",
        path: Path | None = None,
        linked: Linked = tuple,
    ) -> Reader:
        """With a `path`, the files around it may be read. So it must never come from another machine."""
        settings = self._settings
        latex = LatexSettings(settings.latex_commands, settings.latex_environments, settings.latex_prose_commands)
        return choose_reader(filename, language_id, read_as=read_as, path=path, latex=latex, linked=linked)

    def start(self, text: str, read: Reader) -> DocumentCheck:
        return self.start_on(text, self.blocks(text, read))

    @staticmethod
    def blocks(text: str, read: Reader) -> list[Prose]:
        return sorted(read(text), key=lambda block: block.starts[0])

    def start_on(self, text: str, blocks: Sequence[Prose], regions: Mapping[str, str] = NO_REGIONS) -> DocumentCheck:
        """`blocks` are some or all of the text's. `regions` has one for each language, should a block be in it."""
        pairs = list(zip(blocks, map(self._pipelines.get, self._languages(blocks)), strict=True))
        checked = [
            (_in_region(block, pipeline.language.code, regions), pipeline) for block, pipeline in pairs if pipeline
        ]
        foreign = [block for block, pipeline in pairs if not pipeline and _has_words(block)]
        return DocumentCheck(text, checked, self._settings, self._preferences, foreign=foreign)

    def check(self, text: str, read: Reader) -> list[Finding]:
        check = self.start(text, read)
        while not check.is_done:
            check.step(sentences=512)
        if check.missing_models:
            raise IncompleteCheckError(check.missing_models, check.findings())
        return check.findings()

    def _languages(self, blocks: Sequence[Prose]) -> list[str]:
        """Nothing overrules a comment that sets the language, or markup that declares a foreign one."""
        codes: Sequence[str | None] = [self._settings.language_code] * len(blocks)
        if self._settings.language == "auto":
            codes = self._identifier.identify([it.text for it in blocks], [it.language for it in blocks])
        return [
            block.language if block.is_language_forced or block.language not in ("", *CODES) else code or ""
            for block, code in zip(blocks, codes, strict=True)
        ]


def _in_region(block: Prose, language: str, regions: Mapping[str, str]) -> Prose:
    is_open = language in regions and not block.region
    return replace(block, language=language, region=regions[language]) if is_open else block


def _has_words(block: Prose) -> bool:
    """A version or a file name is in no language."""
    return any(token.kind is Kind.WORD for token in tokenize(block.text))


def _remote_pipelines(languages: Mapping[str, Language], settings: Settings) -> dict[str, Pipeline]:
    # Imported here, so that everybody else starts without an HTTP client.
    from korrektur.engine.connection import Connection
    from korrektur.engine.remote import RemotePipeline

    connection = Connection(settings)
    return {code: RemotePipeline(language, connection, settings) for code, language in languages.items()}
