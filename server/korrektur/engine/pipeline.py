"""From sentences of one language to their rated candidates. A result depends on its sentence alone."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from cachetools import LRUCache

from korrektur.correctors.rules.corrector import Rules
from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.passages import Passage
from korrektur.decision.thresholds import LEAST_SHOWN, Thresholds
from korrektur.edits import Candidate, Span, without_conflicts
from korrektur.engine.correctors import Correctors
from korrektur.engine.failures import Failures
from korrektur.engine.loading import load_rules, load_scorer
from korrektur.engine.results import StoredResults
from korrektur.engine.wording import Wording
from korrektur.greco.quality import Qualities, Scorer
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CombinerManifest, CorrectorManifest
from korrektur.settings import Settings

_CACHED_SENTENCES = 100_000
_CACHED_PARAGRAPHS = 20_000


class Examined(NamedTuple):
    candidates: list[Candidate]  # those that were dropped too
    skipped_by: list[str]  # the correctors that did not read the sentence


class SentencePipeline:
    def __init__(
        self,
        code: str,
        languages: Mapping[str, Language],
        systems: Sequence[str],
        settings: Settings,
        progress: Progress,
        keeps_results: bool,
    ) -> None:
        self.language = languages[code]
        self._languages = languages
        self._systems = systems
        self._settings = settings
        self._progress = progress
        self._cache: LRUCache[str, Sequence[Candidate]] = LRUCache(_CACHED_SENTENCES)
        self._stored = StoredResults(code, settings) if keeps_results else None
        self._failures = Failures(are_fatal=bool(systems))
        self._scorer: tuple[Scorer, float] | None = None
        self._is_loaded = False
        self.split = lru_cache(_CACHED_PARAGRAPHS)(self._split)
        self.unclosed = lru_cache(_CACHED_PARAGRAPHS)(self._unclosed)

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

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.language, list(self._rules.values()))

    def thresholds(self, strictness: float) -> Thresholds:
        return Thresholds.at(strictness, self._combiner_manifest)

    def known(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        """The results that need no model."""
        found = {sentence: self._cache[sentence] for sentence in sentences if sentence in self._cache}
        if self._stored:
            self._cache.update(stored := self._stored.find([it for it in sentences if it not in found]))
            found |= stored
        return found

    def candidates(self, sentences: Sequence[str]) -> list[Sequence[Candidate]]:
        """Those that any settings could show, so that a change of the settings runs no model."""
        found = {sentence: self._cache[sentence] for sentence in sentences if sentence in self._cache}
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in found]:
            found |= {sentence: _survivors(it) for sentence, it in zip(new, self.examine(new), strict=True)}
        return [found[sentence] for sentence in sentences]

    def examine(self, sentences: Sequence[str]) -> list[Examined]:
        """Runs the models, whatever is known already."""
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
        self._cache.update(results := dict(zip(sentences, map(_survivors, examined), strict=True)))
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

    def _split(self, paragraph: str) -> list[Span]:
        return self.language.splitter.split(paragraph)

    def _unclosed(self, paragraph: str) -> list[Candidate]:
        """A bracket may close in a later sentence. There is no fix to be sure of, so these are only ever notes."""
        found = ((name, it) for name, rules in self._rules.items() for it in rules.unclosed(paragraph))
        return [replace(it, confidence=0.0, systems=(name,)) for name, it in found]

    @cached_property
    def _rules(self) -> dict[str, Rules]:
        return {it.name: load_rules(it, self.language.lexicon) for it in self.manifests if it.kind == "rules"}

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


def _survivors(examined: Examined) -> Sequence[Candidate]:
    """An unlisted word stays however unlikely its fix is, since the writer's dictionary may have a better one."""
    kept = (
        it for it in examined.candidates if it.confidence > LEAST_SHOWN or it.is_suspect or it.edit.type == "R:SPELL"
    )
    return tuple(replace(it, evidence={}) for it in kept if not it.dropped_by)
