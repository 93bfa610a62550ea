"""In a thorough check, a large scorer judges the edits that the combiner has left in doubt."""

from collections.abc import Iterator, Sequence
from functools import partial

from korrektur.decision.passages import Passage
from korrektur.edits import Candidate, apply_edits
from korrektur.greco.edit_scores import edit_odds
from korrektur.greco.quality import Qualities
from korrektur.greco.regression import Features, log_odds
from korrektur.greco.search import Offer, Problem

_DOUBTFUL = 0.15, 0.9  # it seldom brings an edit from outside these across a threshold


def second_opinions(passages: Sequence[Passage], qualities: Qualities) -> Iterator[tuple[Candidate, Features]]:
    """Each doubtful candidate is read with the likely ones made. What the scorer says joins its evidence."""
    passages = [it for it in passages if any(map(_is_doubtful, it.live))]
    for passage, odds in zip(passages, edit_odds(list(map(_problem, passages)), qualities), strict=True):
        for candidate in filter(_is_doubtful, passage.live):
            opinion = {"large scorer: odds": odds[candidate.edit]}
            candidate.evidence |= opinion
            yield candidate, opinion | {"first opinion": log_odds(candidate.confidence)}


def _is_doubtful(candidate: Candidate) -> bool:
    least, most = _DOUBTFUL
    return least <= candidate.confidence < most


def _problem(passage: Passage) -> Problem:
    """The combiner is the one voter, and its confidence is its vote."""
    offers = [Offer(it.edit, it.confidence) for it in passage.live if it.confidence >= _DOUBTFUL[0]]
    return Problem(passage.text, offers, 1, partial(apply_edits, passage.text))
