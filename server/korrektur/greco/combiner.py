"""Chooses among the correctors' edits for the editor: ESC, the beam search, and a calibrated confidence."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from korrektur.edits import Choice, Edit, apply_edits
from korrektur.greco import esc
from korrektur.greco.quality import Qualities
from korrektur.greco.regression import Features, Weights, chance_of, log_odds, predict
from korrektur.greco.search import Offer, Problem, Search, choose
from korrektur.greco.verdicts import Verdict, examine
from korrektur.runtime.manifests import CombinerManifest

COMBINER_FILE = "weights.json"

_LEAST_SCORE = 0.15  # an edit below this is not worth the scorer's time
_LENIENCE = 0.7  # in log odds: the search keeps more than is shown, and the confidence has the last word
_LEAST_THRESHOLD, _MOST_THRESHOLD = 0.2, 0.95
_CLOSE_SHARE = 0.5
_WIDEST_ODDS = 5.0
_INSTALLED_ODDS = -1.0  # the least that counts: an installed corrector may know what the scorer never learned
_SETTLED_SCORE, _SETTLED_ODDS = 0.65, 2.0  # the least that ESC and the scorer can say against the lexicon


class Passage(NamedTuple):
    """A sentence, or a piece of a long one."""

    text: str
    candidates: list[esc.Candidate]
    readers: Sequence[str]  # the correctors that read it


class CombinerWeights(NamedTuple):
    esc: dict[str, Weights]  # for each set of built-in correctors, since a silent one says more than an absent one
    calibration: Weights

    @classmethod
    def load(cls, manifest: CombinerManifest) -> "CombinerWeights":
        return cls(**json.loads((manifest.folder / COMBINER_FILE).read_bytes()))


def panel_key(builtin: Sequence[str]) -> str:
    return ",".join(sorted(builtin))


def least_confidence(threshold: float, strictness: float) -> float:
    return float(np.interp(strictness, (0, 0.5, 1), (_LEAST_THRESHOLD, threshold, _MOST_THRESHOLD)))


def calibration_features(verdict: Verdict) -> Features:
    least = _SETTLED_ODDS if verdict.offer.is_settled else -_WIDEST_ODDS
    return {"esc": log_odds(verdict.offer.score or 0), "scorer": max(least, min(verdict.odds, _WIDEST_ODDS))}


class Combiner:
    def __init__(
        self,
        manifest: CombinerManifest,
        weights: CombinerWeights,
        installed: Mapping[str, float],
        strictness: float,
    ) -> None:
        """Each built-in corrector has one vote, and each `installed` one as many as it is given here."""
        self._search = Search(manifest.alpha, manifest.beta, manifest.beam)
        self._esc = weights.esc
        self._calibration = weights.calibration
        self._installed = installed
        self._usual_threshold = manifest.threshold
        self._threshold = least_confidence(manifest.threshold, strictness)

    def combine(self, passages: Sequence[Passage], qualities: Qualities) -> list[list[Choice]]:
        return list(map(self.decide, (passage.text for passage in passages), self.verdicts(passages, qualities)))

    def verdicts(self, passages: Sequence[Passage], qualities: Qualities) -> list[list[list[Verdict]]]:
        """For each passage, the groups of edits that the search chose."""
        problems = [
            Problem(it.text, self.offers(it), self._voters(it), partial(apply_edits, it.text)) for it in passages
        ]
        lenient = [problem._replace(offers=list(map(_lenient, problem.offers))) for problem in problems]
        return examine(problems, choose(lenient, self._search, qualities), qualities)

    def offers(self, passage: Passage) -> list[Offer]:
        builtin = [
            candidate._replace(backings=[it for it in candidate.backings if it.system not in self._installed])
            for candidate in passage.candidates
        ]
        key = panel_key([name for name in passage.readers if name not in self._installed])
        offers = []
        for candidate, own in zip(passage.candidates, builtin, strict=True):
            score = predict(self._esc[key], esc.features(own, builtin)) if own.backings else 0.0
            score = max(score, _SETTLED_SCORE) if candidate.is_settled else score
            # ESC has never seen the installed correctors. Their edits get the trust that rival edits lose.
            for rival in passage.candidates:
                if rival is not candidate and rival.edit.conflicts_with(candidate.edit):
                    score *= self._distrust(rival)
            score = 1 - (1 - score) * self._distrust(candidate)
            votes = sum(
                self._installed.get(system, 1) * (1 if is_made else edit.confidence)
                for system, edit, is_made in candidate.backings
            )
            if score >= _LEAST_SCORE:
                offers.append(Offer(candidate.edit, votes, score, candidate.is_settled, candidate.is_needed))
        return offers

    def decide(self, text: str, groups: Sequence[Sequence[Verdict]]) -> list[Choice]:
        choices = []
        for group in groups:
            parts = tuple(map(self._rated_choice, group))
            edit = _joined(text, parts)
            rivals = [self._rated(rival) for rival in group[0].rivals] if len(group) == 1 else []
            close = [rival for rival in rivals if rival.confidence >= _CLOSE_SHARE * edit.confidence]
            if edit.confidence >= self._threshold:
                runner_up = sorted(close, key=lambda rival: -rival.confidence)[:1]
                choices.append(Choice(edit, tuple(runner_up), parts if len(parts) > 1 else ()))
        return choices

    def _voters(self, passage: Passage) -> float:
        return sum(self._installed.get(name, 1) for name in passage.readers)

    def _distrust(self, candidate: esc.Candidate) -> float:
        """The chance that the installed correctors behind an edit are all wrong. Each vote halves it."""
        backings = (it for it in candidate.backings if it.system in self._installed)
        return float(
            np.prod([1 - (1 - 0.5 ** self._installed[it.system]) * it.edit.confidence**0.5 for it in backings])
        )

    def _rated(self, verdict: Verdict) -> Edit:
        if self._installed.keys() & verdict.offer.edit.systems:
            verdict = verdict._replace(odds=max(verdict.odds, _INSTALLED_ODDS))
        return replace(verdict.offer.edit, confidence=predict(self._calibration, calibration_features(verdict)))

    def _rated_choice(self, verdict: Verdict) -> Edit:
        """Doubt about the best fix must not hide an error that is certain."""
        edit = self._rated(verdict)
        return (
            replace(edit, confidence=max(edit.confidence, self._usual_threshold)) if verdict.offer.is_needed else edit
        )


def _lenient(offer: Offer) -> Offer:
    return offer._replace(score=chance_of(log_odds(offer.score or 0) + _LENIENCE))


def _joined(text: str, edits: Sequence[Edit]) -> Edit:
    start, end = edits[0].start, edits[-1].end
    return Edit(
        start,
        end,
        apply_edits(text[start:end], (edit.shifted(-start) for edit in edits)),
        sum(edit.confidence for edit in edits) / len(edits),
        tuple(sorted({system for edit in edits for system in edit.systems})),
        max(edits, key=lambda edit: edit.confidence).type,
    )
