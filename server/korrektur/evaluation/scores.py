"""ERRANT's span-based correction score, as `errant_compare` computes it."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

MOST_TOKENS = 500  # in a sentence: alignment is worse than quadratic

Correction = tuple[int, int, str]
"""A span of source tokens, and what takes their place."""


@dataclass(frozen=True)
class Counts:
    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0

    @classmethod
    def of(cls, found: Set[Correction], wanted: Set[Correction]) -> "Counts":
        return cls(len(found & wanted), len(found - wanted), len(wanted - found))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.true_positives + other.true_positives,
            self.false_positives + other.false_positives,
            self.false_negatives + other.false_negatives,
        )

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.false_positives)

    @property
    def recall(self) -> float:
        return _share(self.true_positives, self.false_negatives)

    @property
    def f05(self) -> float:
        precision, recall = self.precision, self.recall
        return 1.25 * precision * recall / (0.25 * precision + recall) if precision and recall else 0.0


def _share(right: int, wrong: int) -> float:
    return right / (right + wrong) if wrong else 1.0


def count(sentences: Iterable[tuple[Set[Correction], Sequence[Set[Correction]]]]) -> Counts:
    """Each sentence has a system's edits and each reference's. The reference that is best for the total counts."""
    total = Counts()
    for found, references in sentences:
        total = max(
            (total + Counts.of(found, wanted) for wanted in references),
            key=lambda it: (round(it.f05, 4), it.true_positives, -it.false_positives, -it.false_negatives),
        )
    return total
