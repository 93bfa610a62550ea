"""Fits a logistic regression over named features."""

from collections.abc import Sequence
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from korrektur.greco.regression import BIAS, Features

_PENALTY = 10.0


class Example(NamedTuple):
    features: Features
    is_right: bool
    weight: float = 1.0


def fit_regression(examples: Sequence[Example], penalty: float = _PENALTY) -> dict[str, float]:
    """The L2 `penalty` draws the weight of a feature that is seldom seen towards zero."""
    vectorizer = DictVectorizer(sparse=False)
    rows, labels, weights = zip(*examples, strict=True)
    model = LogisticRegression(C=1 / penalty, solver="newton-cholesky")
    model.fit(vectorizer.fit_transform(rows), labels, sample_weight=weights)
    named = zip([BIAS, *vectorizer.feature_names_], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 4) for name, weight in named}
