"""The shape of a tagger's `recipe.toml`."""

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.noise import NoiseRecipe
from korrektur.training.synthesis.stages import Source, Stage


class TaggerRecipe(Recipe):
    seed: int
    rank: int
    frozen_layers: int
    small_heads: bool = False  # they take a ninth of the room, and suit fewer kinds of error
    batch_subwords: int
    vocabulary_size: int
    subword_text: list[str] = []  # if given, only the base's subwords that this text uses are kept
    dev: list[str] = []
    dev_sources: list[Source] = []  # for a tagger that may see no real errors
    held_out_percent: int = 100
    noise: NoiseRecipe
    stages: list[Stage]
