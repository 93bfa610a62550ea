"""What a recipe says about the sentences of each stage."""

from typing import Literal

from korrektur.training.recipes import Recipe


class Source(Recipe):
    kind: Literal["real", "commits", "synthetic", "fragments", "alarms"]
    files: list[str]
    count: int
    density: float = 0.0  # synthetic errors, as a multiple of the learners' rates
    boost: float = 0.0  # if given, drills apply and the recipe's own errors are this many times as frequent
    slips: float = 0.0  # a fluent writer's slips, as a multiple of their rates in the commits
    style: Literal["sentence", "title", "subject"] = "sentence"
    shares: dict[str, float] = {}  # of the commits of each kind, how many to keep, if not all
    most_tokens: int = 29
    matching: str = ""  # a regular expression that a sentence must match to get synthetic errors
    correct_share: float = 1.0  # of the real sentences that need no correction, how many to keep
    well_spelled: bool = False  # skip sentences whose correct side has an unknown word
    title_case_share: float = 0.0


class Stage(Recipe):
    learning_rate: tuple[float, float]  # at its start and at its end
    sources: list[Source]
