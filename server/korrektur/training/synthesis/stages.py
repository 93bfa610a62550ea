"""What a recipe says about the sentences of each stage."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from korrektur.training.recipes import Recipe

Words = Annotated[frozenset[str], BeforeValidator(lambda text: str(text).split())]
"""Written with spaces between."""


class Source(Recipe):
    kind: Literal["real", "commits", "synthetic", "treebank", "fragments", "alarms"]
    files: list[str]
    count: int
    language: str = ""  # which of the recipe's `standards` the text is in, if not the tagger's own
    foreign: bool = False  # real pairs in a related language, whose words no lexicon here has
    density: float = 0.0  # synthetic errors, as a multiple of the learners' rates
    boost: float = 0.0  # if given, drills apply and the recipe's own errors are this many times as frequent
    slips: float = 0.0  # a fluent writer's slips, as a multiple of their rates in the commits
    native: float = 0.0  # a native writer's errors, as a multiple of the norm's rates
    commas: float = 0.0  # of the commas that the rules require, how many to leave out
    terms: float = 0.0  # of the sentences, how many get a name, a term or code on a noun
    confusables: bool = False  # takes sentences for each of the norm's confusable words in turn, however rare
    style: Literal["sentence", "title", "subject"] = "sentence"
    shares: dict[str, float] = {}  # of the commits of each kind, how many to keep, if not all
    most_tokens: int = 29
    matching: str = ""  # a regular expression that a sentence must match to get synthetic errors
    correct_share: float = 1.0  # of the real sentences with no error, or those with no required comma, how many to keep
    well_spelled: bool = False  # skip sentences whose correct side has an unknown word
    title_case_share: float = 0.0

    @property
    def needs_norm(self) -> bool:
        return bool(self.kind == "treebank" or self.native or self.commas or self.terms or self.confusables)


class Stage(Recipe):
    learning_rate: tuple[float, float]  # at its start and at its end
    sources: list[Source]
