"""What every corrector offers."""

from collections.abc import Sequence
from typing import Protocol

from korrektur.edits import Edit


class Corrector(Protocol):
    def correct(self, sentences: Sequence[str]) -> list[list[Edit]]:
        """For each sentence, edits that do not touch each other, in text order."""
