"""Fits ESC's regression, and the trees that correct it with the scorer's evidence."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer

from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.features import features
from korrektur.decision.trees import Tree
from korrektur.greco.regression import Features
from korrektur.runtime.manifests import CombinerManifest
from korrektur.training.combiner.data import USUAL, CombinerData, Item
from korrektur.training.regression import Example, fit_regression

_OTHER_SETUP_WEIGHT = 0.5
_LEARNING_RATE = 0.04


def fit(manifest: CombinerManifest, trees: int, data: CombinerData, items: Sequence[Item]) -> CombinerWeights:
    rows = [list(features(item.passage, data.language.lexicon)) for item in items]
    weights = CombinerWeights(fit_regression(list(examples_of(data, items, rows))), [])
    if not trees:
        return weights
    combiner = Combiner(manifest, weights, data.language.lexicon, {})
    examples: list[Example] = []
    for is_scored in (True, False):
        own = [it for it in items if (it.setup not in ("no scorer", "no network")) == is_scored]
        weighed = combiner.weigh([fresh(it).passage for it in own], data.qualities if is_scored else None)
        examples += examples_of(data, own, weighed)
    return weights._replace(trees=_fit_trees(examples, trees))


def fresh(item: Item) -> Item:
    """A copy for a combiner to mark."""
    return item._replace(passage=item.passage._replace(candidates=deepcopy(item.passage.candidates)))


def examples_of(data: CombinerData, items: Sequence[Item], rows: Sequence[Sequence[Features]]) -> Iterator[Example]:
    for item, own in zip(items, rows, strict=True):
        source = data.lines[item.line].source
        weight = source.weight * (1 if item.setup == USUAL else _OTHER_SETUP_WEIGHT)
        for row, right in zip(own, item.rights, strict=True):
            shares = {} if right is None else {True: right, False: 1 - right}
            yield from (Example(row, is_right, weight * share) for is_right, share in shares.items() if share)


class _FromEsc(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The trees start from ESC's probability."""

    def __init__(self, column: int) -> None:
        self.column = column

    def fit(self, rows: Any, labels: Any, sample_weight: Any = None) -> "_FromEsc":
        return self

    def predict_proba(self, rows: Any) -> Any:
        chances = 1 / (1 + np.exp(-rows[:, self.column]))
        return np.column_stack([1 - chances, chances])


def _fit_trees(examples: Sequence[Example], count: int) -> list[Tree]:
    vectorizer = DictVectorizer(dtype=np.float32, sparse=False)
    rows, labels, weights = zip(*examples, strict=True)
    matrix = vectorizer.fit_transform(rows)
    model = GradientBoostingClassifier(
        init=_FromEsc(vectorizer.vocabulary_["esc"]),
        n_estimators=count,
        learning_rate=_LEARNING_RATE,
        max_depth=4,
        min_samples_leaf=30,
        subsample=0.6,
        max_features=0.2,
        random_state=1,
    ).fit(matrix, labels, sample_weight=weights)

    def nested(tree: Any, node: int) -> Tree:
        if tree.children_left[node] < 0:
            return round(_LEARNING_RATE * float(tree.value[node, 0, 0]), 4)
        sides = (nested(tree, children[node]) for children in (tree.children_left, tree.children_right))
        return vectorizer.feature_names_[tree.feature[node]], round(float(tree.threshold[node]), 4), *sides  # type: ignore[return-value]

    return [nested(estimator.tree_, 0) for (estimator,) in model.estimators_]
