"""A pipeline whose correctors and combiner run on a service. All that depends on the writer stays here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from korrektur.decision.thresholds import Thresholds
from korrektur.edits import Candidate
from korrektur.engine.connection import Connection
from korrektur.engine.pipeline_base import Examined, Pipeline
from korrektur.engine.wire import Description, LanguageModels, SentCandidate
from korrektur.languages.language import Language
from korrektur.registry import LANGUAGES
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CorrectorManifest
from korrektur.settings import Settings


class RemotePipeline(Pipeline):
    def __init__(self, language: Language, connection: Connection, settings: Settings) -> None:
        super().__init__(language)
        self._connection = connection
        self._settings = settings
        self._cached_from: Description | None = None
        self._missing: Sequence[str] = ()

    @property
    def missing_models(self) -> Mapping[str, str]:
        return dict.fromkeys(self._missing, f"the service at {self._settings.remote_origin} could not load it")

    @cached_property
    def manifests(self) -> list[CorrectorManifest]:
        return catalogue.chosen_correctors(self.language.code, (), self._settings)

    def thresholds(self, strictness: float) -> Thresholds:
        models, own = self._models(), catalogue.combiner(self.language.code, commercial=self._settings.commercial)
        return Thresholds.at(
            strictness, own.model_copy(update=models.model_dump(include={"threshold", "note_threshold"}))
        )

    def examine(self, sentences: Sequence[str]) -> list[Examined]:
        """A service sends only the survivors, without their evidence."""
        sent = self._connection.candidates(self.language.code, sentences)
        self._models()
        results = [list(map(self._received, own)) for own in sent]
        self._cache.update(zip(sentences, map(tuple, results), strict=True))
        return [Examined(own, []) for own in results]

    def load(self) -> None:
        """There are no models here."""

    def _models(self) -> LanguageModels:
        """What other models gave is forgotten."""
        description = self._connection.description
        if self.language.code not in description.languages:
            self._connection.fail(f"does not check {LANGUAGES[self.language.code].name}")
        if description != self._cached_from:
            self._cache.clear()
        models = description.languages[self.language.code]
        self._cached_from, self._missing = description, models.missing
        return models

    def _received(self, sent: SentCandidate) -> Candidate:
        """A rule of another version may have a type that we have no lesson for."""
        candidate = sent.as_candidate()
        return candidate if sent.type in self.language.lessons.types else replace(candidate, rule="")
