"""From sentences of one language to their rated candidates. A result depends on its sentence alone."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.passages import Passage
from korrektur.decision.thresholds import LEAST_SHOWN, Thresholds
from korrektur.edits import Candidate, without_conflicts
from korrektur.engine.correctors import Correctors
from korrektur.engine.failures import Failures
from korrektur.engine.loading import load_scorer
from korrektur.engine.pipeline_base import Examined, Pipeline, survivors
from korrektur.engine.results import StoredResults
from korrektur.greco.quality import Qualities, Scorer
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CombinerManifest, CorrectorManifest
from korrektur.settings import Settings


class SentencePipeline(Pipeline):
    def __init__(
        self,
        code: str,
        languages: Mapping[str, Language],
        systems: Sequence[str],
        settings: Settings,
        progress: Progress,
        keeps_results: bool,
    ) -> None:
        super().__init__(languages[code])
        self._languages = languages
        self._systems = systems
        self._settings = settings
        self._progress = progress
        self._stored = StoredResults(code, settings) if keeps_results else None
        self._failures = Failures(are_fatal=bool(systems))
        self._scorer: tuple[Scorer, float] | None = None
        self._is_loaded = False

    @property
    def missing_models(self) -> Mapping[str, str]:
        return self._failures.causes

    @cached_property
    def correctors(self) -> Correctors:
        arguments = self.language, self._languages, self._settings, self._progress, self._failures
        return Correctors(self.manifests, *arguments)

    @cached_property
    def manifests(self) -> list[CorrectorManifest]:
        return catalogue.chosen_correctors(self.language.code, self._systems, self._settings)

    def thresholds(self, strictness: float) -> Thresholds:
        return Thresholds.at(strictness, self._combiner_manifest)

    def known(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        found = super().known(sentences)
        if self._stored:
            self._cache.update(stored := self._stored.find([it for it in sentences if it not in found]))
            found |= stored
        return found

    def examine(self, sentences: Sequence[str]) -> list[Examined]:
        self.load()
        proposed = self.correctors.propose(sentences)
        passages = list(map(self.correctors.passages, sentences, proposed))
        self._decide([passage for own in passages for passage in own])
        examined = [
            Examined(
                [it.shifted(passage.start) for passage in own for it in passage.candidates],
                [it.name for it in self.manifests if it.name not in readers],
            )
            for own, readers in zip(passages, proposed, strict=True)
        ]
        self._cache.update(results := dict(zip(sentences, map(survivors, examined), strict=True)))
        if self._stored and not self.missing_models:
            self._stored.keep(results)
        return examined

    def load(self) -> None:
        """spaCy's import keeps Python busy, and ONNX Runtime's loading does not, so they run side by side."""
        if self._is_loaded and not self._failures.is_time_to_retry:
            return
        missing = set(self.missing_models)
        with ThreadPoolExecutor(1) as beside:
            annotator = beside.submit(getattr, self.language, "annotator")
            self.correctors.load()
            if not self._scorer and self._combiner_manifest and self._combiner_manifest.scorer:
                manifest = catalogue.scorer(self.language.code)
                with self._failures.going_on_without(manifest.name):
                    self._scorer = load_scorer(manifest, self._settings, self._progress), manifest.sharpness
            annotator.result()
        self._is_loaded = True
        if missing - set(self.missing_models):
            self._cache.clear()

    def _decide(self, passages: Sequence[Passage]) -> None:
        if self._combiner:
            self._combiner.combine(passages, Qualities(*self._scorer) if self._scorer else None)
        else:
            for candidate in (it for passage in passages for it in passage.live):
                if not candidate.evidence[f"{candidate.systems[0]}: made"]:
                    candidate.dropped_by = "its corrector's threshold"
        for passage in passages:
            classify(passage, self.language)

    @cached_property
    def _combiner_manifest(self) -> CombinerManifest | None:
        """One corrector alone gives its own output."""
        if len(self.manifests) == 1:
            return None
        return catalogue.combiner(self.language.code, self._systems, commercial=self._settings.commercial)

    @cached_property
    def _combiner(self) -> Combiner | None:
        if not (manifest := self._combiner_manifest):
            return None
        unknown = (it for it in self.manifests if it.name not in manifest.correctors)
        votes = {it.name: it.vote if it.kind == "seq2seq" else 2.0 for it in unknown}
        return Combiner(manifest, CombinerWeights.load(manifest), self.language.lexicon, votes)


def classify(passage: Passage, language: Language) -> None:
    """Each edit is seen with the likely others made, which settles its type and whether it is a matter of taste."""
    ranked = sorted(passage.live, key=lambda it: -it.confidence)
    likely = without_conflicts(it.edit for it in ranked if it.confidence >= 0.5)
    for candidate in ranked:
        if not candidate.rule and candidate.confidence >= LEAST_SHOWN:
            error_type, candidate.is_taste = language.explainer.classify(passage.text, candidate.edit, likely)
            candidate.edit = replace(candidate.edit, type=error_type)
