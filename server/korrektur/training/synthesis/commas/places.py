"""A sentence with the places where the rules call for a comma or allow none."""

from random import Random
from typing import Literal, NamedTuple

from korrektur.edits import Edit, apply_edits

Rule = Literal["opening clause", "embedded clause", "main clauses", "contrast", "apposition", "speech", "list"]

_NEEDLESS_SHARE = 0.2  # writers leave commas out more often than they add them


class Punctuated(NamedTuple):
    text: str
    required: dict[int, Rule]  # by the comma's offset
    forbidden: list[int]  # the ends of words that writers tend to put one after

    def without(self, offsets: list[int]) -> str:
        return apply_edits(self.text, [Edit(at, at + 1, "") for at in offsets])

    def miswritten(self, share: float, random: Random) -> str:
        """Without that `share` of its required commas, and with some needless ones."""
        edits = [Edit(at, at + 1, "") for at in self.required if random.random() < share]
        edits += [Edit(at, at, ",") for at in self.forbidden if random.random() < _NEEDLESS_SHARE * share]
        return apply_edits(self.text, edits)
