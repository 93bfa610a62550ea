"""Cuts a long sentence into passages. The search reads a passage again for each edit, so its cost is quadratic."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from korrektur.edits import Candidate, Edit, Span
from korrektur.words.tokens import tokenize

_MOST_TOKENS = 80
_LEAST_TOKENS = 30
_CONTEXT_TOKENS = 6


class Passage(NamedTuple):
    """A sentence, or a piece of a long one. Offsets count from its own start."""

    text: str
    start: int  # in the sentence
    candidates: list[Candidate]
    readers: Sequence[str]  # the correctors that read it

    @property
    def live(self) -> list[Candidate]:
        """The edits that are still in the running."""
        return [it for it in self.candidates if not it.dropped_by and it.edit.changes(self.text)]


def cut(sentence: str, edits: Sequence[Edit]) -> list[Span]:
    """Each cut is at a space, as far from the edits as it can be. With no edits there are no passages."""
    if not edits:
        return []
    tokens = tokenize(sentence)
    starts = [token.start for token in tokens]
    costs = np.array([0, *(_MOST_TOKENS**2 * (left.end == right.start) for left, right in pairwise(tokens))])
    for edit in edits:
        first, last = bisect_left(starts, edit.start), bisect_left(starts, edit.end + 1)
        costs[first:last] += _MOST_TOKENS
        costs[max(0, first - _CONTEXT_TOKENS) : last + _CONTEXT_TOKENS] += 1
    cuts = [0]
    while len(tokens) - cuts[-1] > _MOST_TOKENS:
        earliest, latest = cuts[-1] + _LEAST_TOKENS, min(cuts[-1] + _MOST_TOKENS, len(tokens) - _LEAST_TOKENS)
        cuts.append(earliest + int(costs[earliest:latest].argmin()))
    # The space at a cut belongs to neither side, so that no edit belongs to both.
    ends = [tokens[at - 1].end for at in cuts[1:]]
    return list(map(Span, [0, *(starts[at] for at in cuts[1:])], [*ends, len(sentence)]))
