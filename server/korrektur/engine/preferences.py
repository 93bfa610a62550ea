"""The suggestions that a writer has said no to."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from korrektur.edits import Choice, Edit
from korrektur.errors import nearest
from korrektur.languages.language import CODES, Language
from korrektur.settings import Settings
from korrektur.state.places import Places
from korrektur.state.rejections import Rejection
from korrektur.words.tokens import words_of

_GENITIVES = {"en": "'s", "nb": "s"}


class Preferences(NamedTuple):
    words: frozenset[str] = frozenset()
    rejections: frozenset[Rejection] = frozenset()
    disabled_types: frozenset[str] = frozenset()

    @classmethod
    def load(cls, places: Places, settings: Settings, report: Callable[[str], None]) -> "Preferences":
        types = dict.fromkeys(settings.disabled_types, "disabled_types")
        types |= {name: str(it.disabled_types.path) for it in places.all for name in it.disabled_types.read(report)}
        known = _known_types() if types else []
        for name, origin in types.items():
            if not any(name.upper() in _names_for(it) for it in known):
                report(f"{origin}: {name} is not an error type; {nearest(name.upper(), known)}")
        words = frozenset(word for place in places.all for word in place.words.read(report))
        return cls(words, frozenset(places.rejections(report)), frozenset(map(str.upper, types)))

    def allow(self, choice: Choice, sentence: str, language: str, offered: Sequence[Edit]) -> bool:
        return not any(
            self.disabled_types & _names_for(edit.type)
            or (self.words and self._changes_own_word(edit, sentence, language))
            or (self.rejections and Rejection.of(language, sentence, edit, offered) in self.rejections)
            for edit in (choice.edit, *choice.parts)
        )

    def _changes_own_word(self, edit: Edit, sentence: str, language: str) -> bool:
        """An entry in small letters also covers the word with capitals."""
        kept = {word.lower() for word in words_of(edit.replacement)}
        changed = (word for word in words_of(sentence[edit.start : edit.end]) if word.lower() not in kept)
        stems = {stem for word in changed for stem in (word, word.removesuffix(_GENITIVES[language]))}
        return not self.words.isdisjoint(stems | {stem.lower() for stem in stems})


@cache
def _known_types() -> list[str]:
    return [name for code in CODES for name in Language(code).lessons.types]


def _names_for(error_type: str) -> set[str]:
    """Without its first letter, a type stands for all three operations."""
    return {error_type, error_type[2:]}
