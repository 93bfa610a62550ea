"""Reads boosted decision trees, as `training/combiner` writes them."""

from collections.abc import Sequence

from korrektur.greco.regression import Features

Tree = float | tuple[str, float, "Tree", "Tree"]
"""A leaf's value, or a feature, a bound, the tree for values up to the bound, and the tree for those above."""


def add_up(trees: Sequence[Tree], features: Features) -> float:
    """A feature that is absent counts as zero."""
    total = 0.0
    for tree in trees:
        while not isinstance(tree, float):
            name, bound, lower, upper = tree
            tree = lower if features.get(name, 0) <= bound else upper
        total += tree
    return total
