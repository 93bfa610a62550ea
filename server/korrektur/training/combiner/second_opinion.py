"""Fits the regression that joins a combiner's confidence with the large scorer's opinion."""

from collections.abc import Sequence

from korrektur.decision.second_opinion import second_opinions
from korrektur.greco.quality import Qualities
from korrektur.greco.regression import Weights
from korrektur.training.combiner.data import CombinerData, Item
from korrektur.training.combiner.fitting import examples_of
from korrektur.training.regression import fit_regression


def fit_second_opinion(data: CombinerData, rated: Sequence[Item], qualities: Qualities) -> Weights:
    """The items must have their confidences from combiners that were not fitted to them."""
    opinions = {id(it): row for it, row in second_opinions([item.passage for item in rated], qualities)}
    rows = [[opinions.get(id(it), {}) for it in item.passage.live] for item in rated]
    return fit_regression([it for it in examples_of(data, rated, rows) if it.features], penalty=1)
