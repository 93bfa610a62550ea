"""The shape of a tagger's `recipe.toml`."""

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.noise import NoiseRecipe
from korrektur.training.synthesis.stages import Stage


class TaggerRecipe(Recipe):
    seed: int
    rank: int
    frozen_layers: int
    batch_subwords: int
    vocabulary_size: int
    subword_text: list[str] = []  # if given, only the base's subwords that this text uses are kept
    dev: list[str]
    held_out_percent: int
    noise: NoiseRecipe
    stages: list[Stage]
