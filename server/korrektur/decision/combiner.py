"""Gives each candidate its confidence: ESC's first guess, the scorer's evidence, and one fitted model."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from korrektur.decision.features import features
from korrektur.decision.passages import Passage
from korrektur.decision.scoring import score
from korrektur.decision.second_opinion import second_opinions
from korrektur.decision.trees import Tree, add_up
from korrektur.edits import Candidate
from korrektur.greco.quality import Qualities
from korrektur.greco.regression import Features, Weights, chance_of, log_odds, predict
from korrektur.greco.search import Search
from korrektur.runtime.manifests import CombinerManifest
from korrektur.words.lexicon import Lexicon

COMBINER_FILE = "weights.json"

_LEAST_SCORER_ODDS, _SCORER_ALLOWANCE = -1.0, 2.0  # an installed corrector may know what the scorer never learned


class CombinerWeights(NamedTuple):
    esc: Weights
    trees: Sequence[Tree]  # they add to ESC's log odds
    second_opinion: Weights = {}

    @classmethod
    def load(cls, manifest: CombinerManifest) -> "CombinerWeights":
        return cls(**json.loads((manifest.folder / COMBINER_FILE).read_bytes()))


class Combiner:
    def __init__(
        self, manifest: CombinerManifest, weights: CombinerWeights, lexicon: Lexicon, votes: Mapping[str, float]
    ) -> None:
        """`votes` stand in for weights, for the correctors that it was not fitted to."""
        self._search = Search(manifest.alpha, manifest.beta, manifest.beam)
        self._weights = weights
        self._lexicon = lexicon
        self._votes = votes

    def combine(self, passages: Sequence[Passage], qualities: Qualities | None) -> None:
        for passage, rows in zip(passages, self.weigh(passages, qualities), strict=True):
            self._rate(passage, rows, lambda row: chance_of(row["esc"] + add_up(self._weights.trees, row)))

    def reconsider(self, passages: Sequence[Passage], qualities: Qualities) -> None:
        """After `combine`. What an installed corrector votes for stays as it is, since no weight is fitted to that."""
        for candidate, row in second_opinions(passages, qualities):
            if self._votes.keys().isdisjoint(candidate.systems):
                candidate.confidence = predict(self._weights.second_opinion, row)

    def weigh(self, passages: Sequence[Passage], qualities: Qualities | None) -> list[list[Features]]:
        """Gathers all the evidence. Gives what the last model sees of each passage's `live` candidates."""
        found = [list(features(passage, self._lexicon)) for passage in passages]
        for passage, rows in zip(passages, found, strict=True):
            for candidate, row in zip(passage.live, rows, strict=True):
                candidate.evidence["esc"] = row["esc"] = log_odds(predict(self._weights.esc, row))
            self._rate(passage, rows, lambda row: chance_of(row["esc"]))
        if qualities:
            score(passages, self._search, qualities)
        return [
            [row | candidate.evidence for candidate, row in zip(passage.live, rows, strict=True)]
            for passage, rows in zip(passages, found, strict=True)
        ]

    def _rate(self, passage: Passage, rows: Sequence[Features], model: Callable[[Features], float]) -> None:
        live = passage.live
        for candidate, row in zip(live, rows, strict=True):
            fitted = model(row) if set(candidate.systems) - self._votes.keys() else 0.0
            # An edit gains from votes the trust that its rivals lose.
            rivals = (it for it in live if it is not candidate and it.edit.conflicts_with(candidate.edit))
            fitted *= math.prod(map(self._distrust, rivals)) if self._votes else 1
            candidate.confidence = 1 - (1 - fitted) * self._distrust(candidate)

    def _distrust(self, candidate: Candidate) -> float:
        """The chance that those who vote for an edit are all wrong. Each vote halves it, if they are sure."""
        scorer = chance_of(max(candidate.evidence.get("scorer: odds", 9), _LEAST_SCORER_ODDS) + _SCORER_ALLOWANCE)
        return math.prod(
            1 - (1 - 0.5**votes) * scorer * chance_of(candidate.evidence[f"{name}: odds"]) ** 0.5
            for name, votes in self._votes.items()
            if name in candidate.systems
        )
