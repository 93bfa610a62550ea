"""What every corrector offers."""

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from korrektur.edits import Candidate, Edit
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token

Option = tuple[Change, bool]
"""A network's change, and whether it passes the network's threshold."""


class Corrector(Protocol):
    def propose(self, sentences: Sequence[str]) -> Sequence[list[Candidate] | None]:
        """None for a sentence that it did not read. Those that it makes do not conflict; any other may."""


@runtime_checkable
class Describer(Protocol):
    """A corrector that has evidence about the others' edits too."""

    def describe(self, sentence: str, edit: Edit) -> dict[str, float]: ...


def made_edits(candidates: Iterable[Candidate] | None) -> list[Edit]:
    return [candidate.edit for candidate in candidates or () if candidate.is_made]


def to_candidate(edit: Edit, *, is_made: bool) -> Candidate:
    return Candidate(edit, edit.confidence, {"made": float(is_made)})


def to_candidates(text: str, tokens: Sequence[Token], options: Sequence[Option], lexicon: Lexicon) -> list[Candidate]:
    made = to_edits(text, tokens, (change for change, is_made in options if is_made), lexicon)
    others = [edit for change, is_made in options if not is_made for edit in to_edits(text, tokens, [change], lexicon)]
    return [to_candidate(edit, is_made=True) for edit in made] + [to_candidate(it, is_made=False) for it in others]
