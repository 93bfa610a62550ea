"""The paired bootstrap (Koehn 2004) of the difference in F0.5 between two systems."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from korrektur.evaluation.scores import Counts

RESAMPLES = 10_000
_SEED = 0


class Difference(NamedTuple):
    f05: float  # the first system's, less the second's
    low: float  # of the 95% interval
    high: float
    p: float  # two-sided


def paired_bootstrap(first: Sequence[Counts], second: Sequence[Counts]) -> Difference:
    """Both have the counts of the same sentences."""
    table = np.array([astuple(one) + astuple(other) for one, other in zip(first, second, strict=True)], dtype=int)
    # Sentences with equal counts are alike to a sample, and there are few kinds of them.
    kinds, sizes = np.unique(table, axis=0, return_counts=True)
    samples = np.random.default_rng(_SEED).multinomial(len(table), sizes / len(table), RESAMPLES) @ kinds

    def difference(totals: Sequence[int]) -> float:
        return Counts(*totals[:3]).f05 - Counts(*totals[3:]).f05

    differences = np.array(list(map(difference, samples.tolist())))
    low, high = np.quantile(differences, (0.025, 0.975)).tolist()
    contrary = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return Difference(difference(table.sum(axis=0).tolist()), low, high, min(1, 2 * (contrary + 1) / (RESAMPLES + 1)))
