"""What every corrector offers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from korrektur.edits import Edit
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token


class Proposal(NamedTuple):
    edits: list[Edit]
    """The corrector's own answer: edits that do not touch each other, in text order."""
    doubts: list[Edit]
    """Less likely edits, for the combiner to weigh. Each stands alone, and may conflict with any other."""


class Corrector(Protocol):
    def propose(self, sentences: Sequence[str]) -> list[Proposal]: ...


class Option(NamedTuple):
    change: Change
    is_made: bool


def to_proposal(text: str, tokens: Sequence[Token], options: Sequence[Option], lexicon: Lexicon) -> Proposal:
    return Proposal(
        to_edits(text, tokens, (change for change, is_made in options if is_made), lexicon),
        [edit for change, is_made in options if not is_made for edit in to_edits(text, tokens, [change], lexicon)],
    )
