"""Gives a built-in scorer the tagger's opinion of each change, for edits that come with no confidence of their own.

The scorer knows whether words read well. The tagger also knows which correction a person would make.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.edits import Edit, apply_edits
from korrektur.greco.quality import Hypothesis, Scorer, slots_of
from korrektur.greco.scorers.builtin import as_written
from korrektur.words.differences import differences
from korrektur.words.tokens import words_of

LEAST_SUPPORT = 0.002
_NEUTRAL_SUPPORT = 0.2
_CACHED_SOURCES = 10_000


class GuidedScorer:
    def __init__(self, scorer: Scorer, guide: Callable[[list[str]], Iterable[Iterable[Edit]]], weight: float) -> None:
        """`guide` gives all the edits that it would consider in each sentence."""
        self.scorer = scorer
        self._guide = guide
        self.weight = weight
        self._supports: dict[str, Support] = {}

    def words(self, text: str, *, tokenized: bool) -> list[str]:
        return self.scorer.words(text, tokenized=tokenized)

    def odds(self, hypotheses: Sequence[Hypothesis], *, tokenized: bool) -> list[NDArray[Any]]:
        hypotheses = list(map(as_written, hypotheses)) if tokenized else hypotheses
        if len(self._supports) > _CACHED_SOURCES:
            self._supports.clear()
        new = [*dict.fromkeys(source for source, _ in hypotheses if source not in self._supports)]
        self._supports.update(zip(new, map(Support, new, self._guide(new)), strict=True))
        return [
            odds + self.weight * self._supports[source].for_slots(text)
            for (source, text), odds in zip(hypotheses, self.scorer.odds(hypotheses, tokenized=False), strict=True)
        ]


class _Hint(NamedTuple):
    old: slice
    words: list[str]
    confidence: float


class Support:
    def __init__(self, source: str, edits: Iterable[Edit]) -> None:
        self._old = words_of(source)
        rewritten = ((words_of(apply_edits(source, [edit])), edit.confidence) for edit in edits)
        self._hints = [
            _Hint(was, new[now], confidence)
            for new, confidence in rewritten
            for was, now in differences(self._old, new)
        ]

    def for_slots(self, hypothesis: str) -> NDArray[Any]:
        """The log of each change's confidence over a neutral one. Its words share the mean, and other slots get 0."""
        new = words_of(hypothesis)
        values = np.zeros(2 * len(new) + 1, np.float32)
        for was, now in differences(self._old, new):
            near = [hint for hint in self._hints if was.start <= hint.old.stop and hint.old.start <= was.stop]
            backed = [_best(hint for hint in near if word in hint.words) for word in new[now]]
            shorter = [hint for hint in near if len(hint.words) < len(self._old[hint.old])]
            dropped = [
                _best(hint for hint in shorter if hint.old.start <= at < hint.old.stop)
                for at in range(was.start, was.stop)
            ]
            backed += sorted(dropped)[len(backed) :]
            values[slots_of(now)] = np.log(backed).mean() - np.log(_NEUTRAL_SUPPORT)
        return values


def _best(hints: Iterable[_Hint]) -> float:
    return max([LEAST_SUPPORT, *(hint.confidence for hint in hints)])
