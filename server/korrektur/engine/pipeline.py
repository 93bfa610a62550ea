"""From sentences of one language to their chosen edits. The result depends on the sentence alone."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache

from korrektur.edits import Choice, Edit, Span
from korrektur.engine.loading import load_scorer
from korrektur.engine.panel import Panel
from korrektur.engine.results import StoredResults
from korrektur.greco.combiner import Combiner, CombinerWeights, least_confidence
from korrektur.greco.quality import Qualities, Scorer
from korrektur.greco.union import UNION_THRESHOLD, unite
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest, builtin_manifests
from korrektur.settings import Settings

_CACHED_SENTENCES = 100_000
_CACHED_PARAGRAPHS = 20_000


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
        self._is_alone = len(set(systems)) == 1
        self._settings = settings
        self._progress = progress
        self._cache: OrderedDict[str, Sequence[Choice]] = OrderedDict()
        self._stored = StoredResults(code, settings) if keeps_results else None
        self._is_loaded = False
        self.split = lru_cache(_CACHED_PARAGRAPHS)(self._split)
        self.explain = lru_cache(_CACHED_PARAGRAPHS)(self._explain)

    @property
    def missing_models(self) -> Mapping[str, str]:
        return self._panel.failures if self._is_loaded else {}

    def known(self, sentences: Sequence[str]) -> dict[str, Sequence[Choice]]:
        """The results that need no model."""
        found = {sentence: self._cache[sentence] for sentence in sentences if sentence in self._cache}
        if self._stored:
            found |= self._stored.find([sentence for sentence in sentences if sentence not in found])
        self._remember(found)
        return found

    def choices(self, sentences: Sequence[str]) -> list[Sequence[Choice]]:
        """At the lowest strictness, so that a change of that setting runs no model."""
        found = {sentence: self._cache[sentence] for sentence in sentences if sentence in self._cache}
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in found]:
            self.load()
            results = dict(zip(new, self._own(new) if self._is_alone else self._combined(new), strict=True))
            if self._stored and not self.missing_models:
                self._stored.keep(results)
            found |= results
        self._remember(found)
        return [found[sentence] for sentence in sentences]

    def load(self) -> None:
        """spaCy's import keeps Python busy, and ONNX Runtime's loading does not, so they run side by side."""
        if not self._is_loaded:
            with ThreadPoolExecutor(1) as beside:
                annotator = beside.submit(getattr, self.language, "annotator")
                # With no scorer the correctors are of no use, and their failures would only repeat its own.
                _ = self._is_alone or self._is_union or self._scorer, self._panel, annotator.result()
            self._is_loaded = True

    def least_confidence(self, strictness: float, edit: Edit | None = None) -> float:
        """With no edit, the lowest that any type has."""
        if self._is_alone:
            return 0
        if self._is_union:
            return least_confidence(UNION_THRESHOLD, strictness)
        lowest = min([self._manifest.threshold, *self._manifest.type_thresholds.values()])
        return least_confidence(self._manifest.threshold_of(edit.type, edit.systems) if edit else lowest, strictness)

    def _remember(self, results: Mapping[str, Sequence[Choice]]) -> None:
        for sentence, choices in results.items():
            self._cache[sentence] = choices
            self._cache.move_to_end(sentence)
        while len(self._cache) > _CACHED_SENTENCES:
            self._cache.popitem(last=False)

    def _explain(self, sentence: str, choices: tuple[Choice, ...], tongue: str) -> list[Choice]:
        return self.language.explainer.explain(sentence, choices, tongue)

    def _split(self, paragraph: str) -> list[Span]:
        return self.language.splitter.split(paragraph)

    def _own(self, sentences: list[str]) -> list[list[Choice]]:
        system = self._systems[0]
        return [
            list(map(Choice, self._panel.own_edits(sentence, system, proposals[system].edits)))
            for sentence, proposals in zip(sentences, self._panel.propose(sentences), strict=True)
        ]

    def _combined(self, sentences: list[str]) -> list[list[Choice]]:
        placed = list(map(self._panel.passages, sentences, self._panel.propose(sentences)))
        passages = [passage for by_start in placed for passage in by_start.values()]
        chosen = iter(
            map(unite, passages) if self._is_union else self._combiner.combine(passages, Qualities(*self._scorer))
        )
        return [[choice.shifted(start) for start in by_start for choice in next(chosen)] for by_start in placed]

    @cached_property
    def _is_union(self) -> bool:
        """The scorer and the combiner learned from data that is not for commercial use, and from other correctors."""
        named = (it for name, it in builtin_manifests().items() if name in self._systems)
        return self._settings.commercial or any(it.commercial for it in named)

    @cached_property
    def _panel(self) -> Panel:
        return Panel(self.language.code, self._languages, self._systems, self._settings, self._progress)

    @cached_property
    def _scorer(self) -> tuple[Scorer, float]:
        manifest = catalogue.scorer(self.language.code)
        return load_scorer(manifest, self._settings, self._progress), manifest.sharpness

    @cached_property
    def _manifest(self) -> CombinerManifest:
        return builtin_manifest(f"{self.language.code}-combiner", CombinerManifest)

    @cached_property
    def _combiner(self) -> Combiner:
        weights = CombinerWeights.load(self._manifest)
        return Combiner(self._manifest, weights, self._panel.installed, strictness=0)
