"""From sentences of one language to their rated candidates. A result depends on its sentence alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from korrektur.decision.classification import classify
from korrektur.decision.thresholds import Thresholds
from korrektur.edits import Candidate
from korrektur.engine.arrivals import Arrivals
from korrektur.engine.failures import Failures
from korrektur.engine.pipeline_base import Examined, Pipeline, survivors
from korrektur.engine.results import StoredResults
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CombinerManifest, CorrectorManifest
from korrektur.settings import Settings

if TYPE_CHECKING:
    from korrektur.engine.ensemble import Ensemble, Rated

_LEAST_FORESEEN = 0.8  # the confidence from which the networks seldom take a warning away


class SentencePipeline(Pipeline):
    def __init__(
        self,
        code: str,
        languages: Mapping[str, Language],
        systems: Sequence[str],
        settings: Settings,
        progress: Progress,
        keeps_results: bool,
        arrivals: Arrivals | None = None,
    ) -> None:
        super().__init__(languages[code])
        self._languages = languages
        self._systems = systems
        self._settings = settings
        self._progress = progress
        self._arrivals = arrivals
        self._stored = StoredResults(code, settings) if keeps_results else None
        self._failures = Failures(are_fatal=bool(systems))

    @property
    def missing_models(self) -> Mapping[str, str]:
        return self._failures.causes

    @property
    def expects_a_model(self) -> bool:
        return any(self._failures.awaited.values())

    @cached_property
    def manifests(self) -> list[CorrectorManifest]:
        return catalogue.chosen_correctors(self.language.code, self._systems, self._settings)

    def thresholds(self, strictness: float) -> Thresholds:
        return Thresholds.at(strictness, self._combiner_manifest)

    def known(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        if self._arrivals and self.missing_models:
            self._caught_up()  # a check must not start from what was found without a model that has arrived
        found = super().known(sentences)
        if self._stored:
            self._cache.update(stored := self._stored.find([it for it in sentences if it not in found]))
            found |= stored
        return found

    def foresee(self, sentences: Sequence[str]) -> list[Sequence[Candidate]]:
        if not self._combiner_manifest or not self._ensemble.has_networks:
            return super().foresee(sentences)
        return [
            [it for it in survivors(self._examined(rated)) if it.confidence >= _LEAST_FORESEEN]
            for rated in self._ensemble.rate(sentences, by_networks=False)
        ]

    def examine(self, sentences: Sequence[str]) -> list[Examined]:
        examined = list(map(self._examined, self._caught_up().rate(sentences)))
        self._cache.update(results := dict(zip(sentences, map(survivors, examined), strict=True)))
        if self._stored and not self.missing_models:
            self._stored.keep(results)
        return examined

    def load(self) -> None:
        self._caught_up().load()

    def _caught_up(self) -> "Ensemble":
        if self._ensemble.catch_up():
            self._cache.clear()
        return self._ensemble

    @cached_property
    def _ensemble(self) -> "Ensemble":
        # Imported here, so that a check that the cache answers starts without the networks' libraries.
        from korrektur.engine.ensemble import Ensemble

        return Ensemble(
            self.manifests,
            self._combiner_manifest,
            self.language,
            self._languages,
            self._settings,
            self._progress,
            self._failures,
            self._arrivals,
        )

    def _examined(self, rated: "Rated") -> Examined:
        for passage in rated.passages:
            classify(passage, self.language)
        return Examined(
            [it.shifted(passage.start) for passage in rated.passages for it in passage.candidates],
            [it.name for it in self.manifests if it.name not in rated.readers],
        )

    @cached_property
    def _combiner_manifest(self) -> CombinerManifest | None:
        """One corrector alone gives its own output."""
        if len(self.manifests) == 1:
            return None
        return catalogue.combiner(self.language.code, self._systems, commercial=self._settings.commercial)
