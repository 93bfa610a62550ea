"""GRECO's beam search for the subset of edits with the highest Q^(1-β) · V^α · ES^β."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.greco.quality import Hypothesis, Qualities, rate_groups

_LEAST_CHANCE = 1e-9


class Offer(NamedTuple):
    edit: Edit
    votes: float
    score: float | None = None  # ESC's probability that the edit is right


class Problem(NamedTuple):
    source: str
    offers: Sequence[Offer]
    voters: float  # the votes of all the systems together
    write: Callable[[Sequence[Edit]], str]  # the source with these edits made


class Search(NamedTuple):
    alpha: float
    beta: float
    beam: int


class _Subset(NamedTuple):
    birth: int
    edits: tuple[Edit, ...]
    votes: float
    log_odds: float  # what its edits add to the log of ES's product, against leaving them out
    log_quality: float = 0.0


def in_text_order(offer: Offer) -> tuple[int, int, str]:
    return offer.edit.start, offer.edit.end, offer.edit.replacement


def choose(problems: Sequence[Problem], search: Search, qualities: Qualities | None) -> list[tuple[Edit, ...]]:
    """Each problem's edits, in text order. All beams take each step together, so that the scorer gets large batches.

    With no `qualities`, Q is the same for all subsets.
    """
    beams = [_Beam(problem, search) for problem in problems]
    unfinished = beams
    while unfinished := [beam for beam in unfinished if beam.has_offers_left]:
        groups = [beam.extend() for beam in unfinished]
        rated = rate_groups(groups, qualities) if qualities else [[0.0] * len(group) for group in groups]
        for beam, log_qualities in zip(unfinished, rated, strict=True):
            beam.prune(log_qualities)
    return [beam.best for beam in beams]


class _Beam:
    def __init__(self, problem: Problem, search: Search) -> None:
        self._problem = problem
        self._search = search
        self._beta = search.beta if any(offer.score is not None for offer in problem.offers) else 0.0
        self._waiting = sorted(problem.offers, key=in_text_order, reverse=True)
        self._members: list[_Subset] = []
        self._unrated = [_Subset(0, (), 0.0, 0.0)]
        self._births = self._scored = 0

    @property
    def has_offers_left(self) -> bool:
        return bool(self._waiting)

    @property
    def best(self) -> tuple[Edit, ...]:
        return self._members[0].edits if self._members else ()

    def extend(self) -> list[Hypothesis]:
        """Try the next edit on each member. Gives the hypotheses that `prune` needs the qualities of."""
        edit, votes, score = self._waiting.pop()
        odds = 0.0 if score is None else math.log(max(score, _LEAST_CHANCE) / max(1 - score, _LEAST_CHANCE))
        self._scored += score is not None
        for parent in self._members + self._unrated:
            if not any(map(edit.conflicts_with, parent.edits)):
                self._births += 1
                child = _Subset(self._births, (*parent.edits, edit), parent.votes + votes, parent.log_odds + odds)
                self._unrated.append(child)
        return [Hypothesis(self._problem.source, self._problem.write(it.edits)) for it in self._unrated]

    def prune(self, log_qualities: Sequence[float]) -> None:
        rated = (it._replace(log_quality=value) for it, value in zip(self._unrated, log_qualities, strict=True))
        ranked = sorted([*self._members, *rated], key=lambda subset: (-self._merit(subset), subset.birth))
        self._members, self._unrated = ranked[: self._search.beam], []

    def _merit(self, subset: _Subset) -> float:
        # As in the authors' results, V counts one more edit with one vote, which gives the empty subset a value.
        voting = (1 + subset.votes) / (self._problem.voters * (1 + len(subset.edits)))
        edit_score = subset.log_odds / max(1, self._scored)
        return (1 - self._beta) * subset.log_quality + self._search.alpha * math.log(voting) + self._beta * edit_score
