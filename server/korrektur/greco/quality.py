"""Q: how good a correction is, as a scorer sees it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from korrektur.words.differences import differences


class Hypothesis(NamedTuple):
    source: str
    text: str


class Scorer(Protocol):
    def odds(self, hypotheses: Sequence[Hypothesis], *, tokenized: bool) -> list[NDArray[Any]]:
        """For each hypothesis, the log odds that each of its slots is right: gap, word, gap, and so on."""

    def words(self, text: str, *, tokenized: bool) -> list[str]:
        """Those that its slots stand for."""


class Qualities:
    """Gives ln Q, by the paper's equation 4, and remembers it."""

    def __init__(self, scorer: Scorer, sharpness: float = 1.0, *, tokenized: bool = False) -> None:
        """Each word's and gap's probability is first raised to the power of `sharpness`."""
        self.sharpness = sharpness
        self._scorer = scorer
        self._tokenized = tokenized
        self._known: dict[Hypothesis, tuple[float, NDArray[Any]]] = {}

    def __call__(self, hypotheses: Iterable[Hypothesis]) -> list[float]:
        wanted = list(hypotheses)
        new = [hypothesis for hypothesis in dict.fromkeys(wanted) if hypothesis not in self._known]
        for hypothesis, odds in zip(new, self._scorer.odds(new, tokenized=self._tokenized), strict=True):
            self._known[hypothesis] = -float(np.logaddexp(0, -odds.astype(np.float64)).mean()), odds
        return [self.sharpness * self._known[hypothesis][0] for hypothesis in wanted]

    def least_odds(self, hypothesis: Hypothesis, before: str) -> float:
        """The log odds of the worst slot in which a rated hypothesis differs from the text `before`."""
        blocks = differences(*(self._scorer.words(it, tokenized=self._tokenized) for it in (before, hypothesis.text)))
        slots = [slot for block in blocks for slot in slots_of(block.new)]
        return float(self._known[hypothesis][1].take(slots, mode="clip").min()) if slots else 0.0


def slots_of(words: slice) -> Sequence[int]:
    """Those of the words, or the gap if there are none."""
    return range(2 * words.start + 1, 2 * words.stop, 2) or [2 * words.start]


def rate_groups(groups: Sequence[Sequence[Hypothesis]], qualities: Qualities) -> list[list[float]]:
    rated = iter(qualities(hypothesis for group in groups for hypothesis in group))
    return [[next(rated) for _ in group] for group in groups]


def best_of(groups: Sequence[Sequence[Hypothesis]], qualities: Qualities) -> list[int]:
    """Where each group's best hypothesis is. The earlier wins a tie."""
    contested = [group if len(set(group)) > 1 else [] for group in groups]
    return [int(np.argmax(values)) if values else 0 for values in rate_groups(contested, qualities)]
