"""The shape of an encoder-decoder's `recipe.toml`. The defaults are those of Jentoft (2023)."""

from typing import Literal

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from korrektur.correctors.seq2seq.config import T5Config
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.stages import Stage

Regime = Literal["raw", "expanded", "combined"]


class Seq2SeqRecipe(Recipe):
    """`docs/training.md` describes the keys."""

    seed: int = 1
    start: str = ""
    architecture: T5Config | None = None
    rank: NonNegativeInt = 0
    optimizer: Literal["adamw", "muon"] = "adamw"
    dropout: float = 0.1
    batch_sentences: NonNegativeInt = 32
    batch_tokens: PositiveInt = 2048
    warm_up_share: float = 0.1
    half_precision: bool = False
    dev: list[str] = []
    dev_targets: list[str] = []
    held_out_percent: int = 100

    data: list[str] = []
    targets: list[str] = []
    regime: Regime = "raw"
    epochs: PositiveInt = 5
    learning_rate: PositiveFloat = 3e-4

    stages: list[Stage] = []
