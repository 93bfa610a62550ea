"""Logistic regression over named features, for ESC and for calibration."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Features = Mapping[str, float]
Weights = Mapping[str, float]

_BIAS = "bias"
_PENALTIES = (0.3, 1.0, 3.0, 10.0, 30.0)
_NEWTON_STEPS = 12
_FOLDS = 5
_LEAST_CHANCE = 1e-3


class Example(NamedTuple):
    sentence: int
    features: Features
    is_right: bool


def log_odds(chance: float) -> float:
    return math.log(max(chance, _LEAST_CHANCE) / max(1 - chance, _LEAST_CHANCE))


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def predict(weights: Weights, features: Features) -> float:
    """A feature that training never saw adds nothing."""
    return chance_of(weights[_BIAS] + sum(weights.get(name, 0) * value for name, value in features.items()))


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """The strength of the L2 penalty is the one that does best on each held-out fifth of the sentences."""
    names = [_BIAS, *sorted({name for example in examples for name in example.features})]
    columns = {name: column for column, name in enumerate(names)}
    rows = np.zeros((len(examples), len(names)))
    for row, example in zip(rows, examples, strict=True):
        row[[0, *map(columns.__getitem__, example.features)]] = [1, *example.features.values()]
    labels = np.array([example.is_right for example in examples], np.float64)
    folds = np.array([example.sentence % _FOLDS for example in examples])

    def held_out_loss(penalty: float) -> float:
        loss = 0.0
        for is_held_out in folds == np.arange(_FOLDS)[:, None]:
            odds = rows[is_held_out] @ _solve(rows[~is_held_out], labels[~is_held_out], penalty)
            loss += float((np.logaddexp(0, odds) - labels[is_held_out] * odds).sum())
        return loss

    weights = _solve(rows, labels, min(_PENALTIES, key=held_out_loss))
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def _solve(rows: NDArray[Any], labels: NDArray[Any], penalty: float) -> NDArray[Any]:
    weights = np.zeros(rows.shape[1])
    penalties = np.array([0.01, *[penalty] * (len(weights) - 1)])  # the bias is all but free
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(rows @ weights / 2)) / 2
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(penalties)
        step = np.linalg.solve(curvature, rows.T @ (chances - labels) + penalties * weights)
        weights -= step
        if np.abs(step).max() < 1e-3:
            break
    return weights
