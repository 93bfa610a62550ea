"""A bracket or a quotation mark may close in a later sentence of its paragraph."""

from collections.abc import Callable, Mapping, Sequence

from korrektur.decision.conventions.convention import Convention
from korrektur.edits import Candidate
from korrektur.languages.language import Language
from korrektur.markup.prose import Prose


class Brackets(Convention):
    name = "brackets"

    def __init__(self, unclosed: Mapping[str, Callable[[str], Sequence[Candidate]]]) -> None:
        """For each language, what its rules find in a paragraph."""
        self._unclosed = unclosed

    def breaches(self, block: Prose, language: Language) -> Sequence[Candidate]:
        return sorted(self._unclosed[language.code](block.text), key=lambda it: it.edit.start)
