"""The shape of a tagger's `recipe.toml`."""

from typing import Self

from pydantic import model_validator

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.fluent import FluentRecipe
from korrektur.training.synthesis.noise import NoiseRecipe
from korrektur.training.synthesis.stages import Source, Stage


class TaggerStage(Stage):
    rank: int | None = None  # if given, the tagger first grows to it, and gains the labels and words that it now needs


class Reserved(Recipe):
    """Rows that the tagger never sees, so that scorers and combiners can be fitted to them."""

    files: list[str] = []
    percent: int = 0


class TaggerRecipe(Recipe):
    seed: int
    start: str = ""  # a built-in tagger that the first stage goes on from
    rank: int
    frozen_layers: int
    small_heads: bool = False  # they take a ninth of the room, and suit fewer kinds of error
    batch_subwords: int
    vocabulary_size: int
    subword_text: list[str] = []  # if given, only the base's subwords that this text uses are kept
    subwords_of: str = ""  # or those of this built-in tagger, so that one download serves both
    dev: list[str] = []
    dev_sources: list[Source] = []  # for a tagger that may see no real errors
    held_out_percent: int = 100
    dev_commits: list[str] = []  # for a learning curve by kind
    reserved: Reserved = Reserved()
    standards: list[str] = []  # the written standards that it learns, each by its norm and its speller
    noise: NoiseRecipe | None = None  # by default, the norm's
    fluent: FluentRecipe | None = None
    stages: list[TaggerStage]

    @model_validator(mode="after")
    def _has_rates_for_slips(self) -> Self:
        sources = [*self.dev_sources, *(source for stage in self.stages for source in stage.sources)]
        if not self.fluent and any(source.slips for source in sources):
            raise ValueError("a source with `slips` needs a [fluent] table")
        return self

    @model_validator(mode="after")
    def _has_noise(self) -> Self:
        if not self.noise and not self.standards:
            raise ValueError("a recipe needs a [noise] table or `standards`")
        return self

    def rank_at(self, stage: int) -> int:
        return max([self.rank, *(it.rank for it in self.stages[: stage + 1] if it.rank)])
