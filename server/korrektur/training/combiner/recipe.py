"""The shape of a combiner's `recipe.toml`."""

from typing import Literal

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis import stages


class Source(Recipe):
    kind: Literal["essays", "commits", "edited", "rule-hits", "synthetic"]
    """All of an essay's errors are corrected, about one in a commit's sentence, and none in edited text.

    Rules seldom fire, so `rule-hits` takes from edited text only the sentences where one does.
    All of a `synthetic` sentence's errors are known.
    """
    files: list[str] = []
    drawn: list[stages.Source] = []  # in place of files, sentences that are drawn as the tagger's were
    targets: str | None = None  # line for line, unless the files are tables
    held_out_percent: int = 100
    count: int | None = None
    weight: float = 1.0


class CombinerRecipe(Recipe):
    sources: list[Source]
    trees: int = 0
    least_threshold: float
    warnings_per_1000_words: float
    notes_per_1000_words: float
