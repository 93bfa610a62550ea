"""The chance that another system's edit is right, from its votes and from the scorer's view of that edit alone.

Q is a mean over the whole sentence, so the words that an edit leaves alone drown what the scorer knows about it.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.greco.quality import Hypothesis, Qualities
from korrektur.greco.regression import Features, Weights, predict
from korrektur.greco.search import Offer, Problem, in_text_order
from korrektur.greco.selection import by_vote

_APART = 5  # words between two doubtful edits that are read together


class _Reading(NamedTuple):
    edit: Edit
    hypothesis: Hypothesis
    without: str  # the hypothesis, less this edit


def with_edit_scores(problems: Sequence[Problem], qualities: Qualities, weights: Weights) -> list[Problem]:
    scored = []
    for problem, odds in zip(problems, edit_odds(problems, qualities), strict=True):
        offers = [it._replace(score=predict(weights, evidence(it, problem, odds[it.edit]))) for it in problem.offers]
        scored.append(problem._replace(offers=offers))
    return scored


def edit_odds(problems: Sequence[Problem], qualities: Qualities) -> list[dict[Edit, float]]:
    """The scorer's log odds for each edit, in the sentence as most systems would have it."""
    readings = [list(_readings(problem)) for problem in problems]
    qualities(it.hypothesis for own in readings for it in own)
    return [{it.edit: qualities.least_odds(it.hypothesis, it.without) for it in own} for own in readings]


def evidence(offer: Offer, problem: Problem, odds: float) -> Features:
    """A system misses most errors, so its silence says less than its vote, or than its vote for another fix."""
    rivals = sum(it.votes for it in problem.offers if it.edit != offer.edit and it.edit.touches(offer.edit))
    return {
        "votes": math.log(offer.votes),
        "voters": math.log(problem.voters),
        "rivals": math.log1p(rivals),
        "scorer": odds,
    }


def _readings(problem: Problem) -> Iterator[_Reading]:
    """Edits that lie far apart share a hypothesis, which saves the scorer most of its work."""
    agreed = by_vote(problem.offers, problem.voters / 2)
    doubtful: list[list[Edit]] = []
    for edit in (it.edit for it in sorted(problem.offers, key=in_text_order) if it.edit not in agreed):
        shared = next((own for own in doubtful if not any(edit.is_near(it, _APART) for it in own)), None)
        if shared:
            shared.append(edit)
        else:
            doubtful.append([edit])
    for judged in (agreed, *doubtful):
        edits = {*judged, *(it for it in agreed if not any(map(it.conflicts_with, judged)))}
        hypothesis = Hypothesis(problem.source, problem.write(list(edits)))
        yield from (_Reading(edit, hypothesis, problem.write(list(edits - {edit}))) for edit in judged)
