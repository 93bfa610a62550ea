"""The shape of a scorer's `recipe.toml`."""

from typing import Any

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.stages import Source


class ProposedSource(Source):
    rewriters: dict[str, int] = {}  # the models that correct it beside the tagger, and the length of their n-best lists
    taggers: list[str] = []  # others that do so, such as one that has not learnt these sentences


class Sampling(Recipe):
    """The chances that an edit goes into a sentence's hypotheses."""

    true_proposed: float
    true_missed: float
    false_per_confidence: float  # times the confidence of the corrector that proposed it
    borrowed_per_word: float  # a real correction from another sentence, where it is not needed


class ScorerStage(Recipe):
    learning_rate: tuple[float, float]
    rank_weight: float  # the paper's gamma
    share: float = 1.0  # of the sentences, each with new hypotheses
    sources: list[ProposedSource] = []  # in place of the recipe's


class ScorerRecipe(Recipe):
    seed: int
    tagger: str
    tagger_stages: int | None = None  # start from the tagger as it was after this many stages
    pretraining: dict[str, Any] = {}  # for a base that no tagger has: the keys that differ from the tagger's recipe
    batch_subwords: int
    stages: list[ScorerStage]
    sampling: Sampling
    dev: ProposedSource
    sources: list[ProposedSource]
