"""Logistic regression over named features, as ESC uses it."""

import math
from collections.abc import Mapping

Features = Mapping[str, float]
Weights = Mapping[str, float]

BIAS = "bias"
_LEAST_CHANCE = 1e-3


def log_odds(chance: float) -> float:
    return math.log(max(chance, _LEAST_CHANCE) / max(1 - chance, _LEAST_CHANCE))


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def predict(weights: Weights, features: Features) -> float:
    """A feature that training never saw adds nothing."""
    return chance_of(weights[BIAS] + sum(weights.get(name, 0) * value for name, value in features.items()))
