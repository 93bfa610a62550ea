"""Asks the scorer about each chosen edit: how good it is, how good its rivals would be, and which edits it needs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.greco.quality import Hypothesis, Qualities
from korrektur.greco.search import Offer, Problem

_MOST_WORDS_BETWEEN = 2
_LEAST_HELP = 1.0  # what a partner adds to an edit's log odds


class Verdict(NamedTuple):
    offer: Offer
    odds: float  # the log odds that what it writes is right, with the other chosen edits made
    rivals: Sequence["Verdict"] = ()


def examine(
    problems: Sequence[Problem], chosen: Sequence[Sequence[Edit]], qualities: Qualities
) -> list[list[list[Verdict]]]:
    """For each problem, its chosen edits in groups. Those of a group only make sense together."""
    examinations = list(map(_Examination, problems, chosen))
    qualities(hypothesis for it in examinations for hypothesis in it.hypotheses())
    return [it.groups(qualities) for it in examinations]


class _Examination:
    def __init__(self, problem: Problem, chosen: Sequence[Edit]) -> None:
        self._problem = problem
        self._chosen = chosen
        self._offers = {offer.edit: offer for offer in problem.offers}
        self._neighbours = [
            (first, second)
            for first, second in pairwise(chosen)
            if len(problem.source[first.end : second.start].split()) <= _MOST_WORDS_BETWEEN
            # A misspelling casts doubt on all that is near it, and is worth mending alone.
            and "R:SPELL" not in (first.type, second.type)
        ]

    def hypotheses(self) -> Iterator[Hypothesis]:
        """All that `groups` will ask about, so that the scorer can read them in one batch."""
        for edit in self._chosen:
            yield from (self._changed([edit], [added]) for added in (edit, *self._rivals(edit)))
        yield from (self._changed([edit]) for pair in self._neighbours for edit in pair)

    def groups(self, qualities: Qualities) -> list[list[Verdict]]:
        def odds(edit: Edit, without: Sequence[Edit]) -> float:
            return qualities.least_odds(self._changed(without, [edit]), self._changed(without).text)

        def depends(edit: Edit, partner: Edit) -> bool:
            return odds(edit, [edit]) - odds(edit, [edit, partner]) >= _LEAST_HELP

        joined = {right for left, right in self._neighbours if depends(left, right) or depends(right, left)}
        groups: list[list[Verdict]] = []
        for edit in self._chosen:
            rivals = [Verdict(self._offers[rival], odds(rival, [edit])) for rival in self._rivals(edit)]
            if edit not in joined:
                groups.append([])
            groups[-1].append(Verdict(self._offers[edit], odds(edit, [edit]), rivals))
        return groups

    def _rivals(self, edit: Edit) -> list[Edit]:
        """Those that could take its place, and no other chosen edit's."""
        return [it for it in self._offers if it != edit and [*filter(it.conflicts_with, self._chosen)] == [edit]]

    def _changed(self, without: Sequence[Edit], added: Sequence[Edit] = ()) -> Hypothesis:
        edits = [*(edit for edit in self._chosen if edit not in without), *added]
        return Hypothesis(self._problem.source, self._problem.write(edits))
