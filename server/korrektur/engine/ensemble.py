"""A language's correctors, scorers and combiner at work. Each is opened when a sentence first needs it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.passages import Passage
from korrektur.decision.second_fixes import drop_second_fixes
from korrektur.engine.arrivals import Arrivals
from korrektur.engine.correctors import Correctors
from korrektur.engine.failures import Failures
from korrektur.engine.loading import load_scorer, loading_the_parser, prepare, store_key
from korrektur.greco.quality import Qualities, Scorer
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import catalogue, store
from korrektur.runtime.devices import choose_device
from korrektur.runtime.download import is_downloaded
from korrektur.runtime.manifests import CombinerManifest, CorrectorManifest, NeuralManifest, ScorerManifest
from korrektur.settings import Settings


class Rated(NamedTuple):
    passages: list[Passage]
    readers: list[str]


def in_order_of_arrival(
    models: Iterable[CorrectorManifest | ScorerManifest],
) -> list[CorrectorManifest | ScorerManifest]:
    """The tagger finds most, and the scorer has its base. The other downloads follow, the smallest first."""

    def size(manifest: CorrectorManifest | ScorerManifest) -> float:
        return manifest.base.size if isinstance(manifest, NeuralManifest) and manifest.base else math.inf

    return sorted(models, key=lambda it: (it.kind != "tagger", size(it)))


class Ensemble:
    def __init__(
        self,
        manifests: Sequence[CorrectorManifest],
        combiner: CombinerManifest | None,
        language: Language,
        languages: Mapping[str, Language],
        settings: Settings,
        progress: Progress,
        failures: Failures,
        arrivals: Arrivals | None,
    ) -> None:
        """With `arrivals`, it goes on without a model that is not in the store yet. Otherwise it waits."""
        self._manifests = manifests
        self._combiner_manifest = combiner
        self._language = language
        self._settings = settings
        self._progress = progress
        self._failures = failures
        self._arrivals = arrivals
        self._correctors = Correctors(manifests, language, languages, settings, progress, failures)
        scorers = catalogue.scorers_of(combiner, settings) if combiner else (None, None)
        self._scorer_manifest, self._second_opinion = scorers
        self._models = in_order_of_arrival([*manifests, *filter(None, scorers)])
        self._scorers: dict[str, Scorer] = {}
        self._round: int | None = None

    @property
    def has_networks(self) -> bool:
        return any(isinstance(it, NeuralManifest) and it.name not in self._failures.causes for it in self._manifests)

    def catch_up(self) -> bool:
        """Asks for all models the first time, and later for the missing ones that may be there by now.

        Says if a missing one has joined.
        """
        missing, wanted = set(self._failures.causes), self._failures.to_retry
        if self._round is None:
            wanted |= {it.name for it in self._models} - missing
        elif self._round != self._round_of_arrivals:
            wanted |= self._failures.awaited.keys()
        for manifest in (it for it in self._models if it.name in wanted):
            with self._failures.going_on_without(manifest.name):
                self._require(manifest)
                if manifest.name in missing:
                    self._open(manifest)  # it has not joined if this fails again
        self._round = self._round_of_arrivals
        return bool(missing - self._failures.causes.keys())

    def load(self) -> None:
        """Opens all that a sentence may need."""
        with loading_the_parser(self._language):
            self._correctors.load()
            self._qualities(self._scorer_manifest)
            self._qualities(self._second_opinion)

    def rate(self, sentences: Sequence[str], *, by_networks: bool = True) -> list[Rated]:
        proposed = self._correctors.propose(sentences, by_networks=by_networks)
        rated = [Rated(self._correctors.passages(*it), list(it[1])) for it in zip(sentences, proposed, strict=True)]
        if not (passages := [passage for it in rated for passage in it.passages if passage.live]):
            return rated
        if self._combiner:
            self._combiner.combine(passages, self._qualities(self._scorer_manifest) if by_networks else None)
            if by_networks and (large := self._qualities(self._second_opinion)):
                self._combiner.reconsider(passages, large)
            for passage, rules in product(passages, self._correctors.rules):
                drop_second_fixes(passage, rules)
        else:
            for candidate in (it for passage in passages for it in passage.live):
                if not candidate.evidence[f"{candidate.systems[0]}: made"]:
                    candidate.dropped_by = "its corrector's threshold"
        return rated

    @property
    def _round_of_arrivals(self) -> int:
        return self._arrivals.round if self._arrivals else 0

    def _require(self, manifest: CorrectorManifest | ScorerManifest) -> None:
        """Raises unless a network is in the store."""
        if not isinstance(manifest, NeuralManifest):
            return
        settings, device, base = self._settings, choose_device(self._settings), manifest.base
        make = partial(prepare, manifest, device, settings)
        if not self._arrivals:
            make(self._progress)
            return
        key = store_key(manifest, device)
        self._arrivals.require(
            (key, settings.download),
            is_ready=lambda: store.is_whole(store.entry_folder(key)),
            downloads=lambda: bool(settings.download and base and not is_downloaded(base)),
            prepare=make,
        )

    def _open(self, manifest: CorrectorManifest | ScorerManifest) -> None:
        if manifest.kind == "scorer":
            self._scorers[manifest.name] = load_scorer(manifest, self._settings, self._progress)
        else:
            self._correctors.open(manifest)

    def _qualities(self, manifest: ScorerManifest | None) -> Qualities | None:
        if not manifest:
            return None
        if manifest.name not in self._scorers and manifest.name not in self._failures.causes:
            with self._failures.going_on_without(manifest.name):
                self._open(manifest)
        scorer = self._scorers.get(manifest.name)
        return Qualities(scorer, manifest.sharpness) if scorer else None

    @cached_property
    def _combiner(self) -> Combiner | None:
        if not (manifest := self._combiner_manifest):
            return None
        unknown = (it for it in self._manifests if it.name not in manifest.correctors)
        votes = {it.name: it.vote if it.kind == "seq2seq" else 2.0 for it in unknown}
        return Combiner(manifest, CombinerWeights.load(manifest), self._language.lexicon, votes)
