"""What a writer has said no to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from korrektur.decision.dictionary import Dictionary
from korrektur.decision.sentence import Sentence
from korrektur.edits import Candidate, Edit, without_conflicts
from korrektur.errors import nearest
from korrektur.languages.language import Language
from korrektur.registry import CODES
from korrektur.settings import Settings
from korrektur.state.places import Places
from korrektur.state.rejections import Rejection

_REACH = 40  # characters: farther than the words that a rejection remembers
_MOST_NEIGHBOURS = 6


class Preferences:
    def __init__(
        self, words: Iterable[str] = (), rejections: Iterable[Rejection] = (), disabled_types: Iterable[str] = ()
    ) -> None:
        self.dictionary = Dictionary(words)
        self._rejections = frozenset(rejections)
        self._rejected_changes = {(it.original, it.replacement) for it in self._rejections}
        self._disabled_types = frozenset(map(str.upper, disabled_types))

    @classmethod
    def load(cls, places: Places, settings: Settings, report: Callable[[str], None]) -> "Preferences":
        types = dict.fromkeys(settings.disabled_types, "disabled_types")
        types |= {name: str(it.disabled_types.path) for it in places.all for name in it.disabled_types.read(report)}
        known = _known_types() if types else []
        for name, origin in types.items():
            if not any(name.upper() in names_of_type(it) for it in known):
                report(f"{origin}: {name} is not an error type; {nearest(name.upper(), known)}")
        words = [word for place in places.all for word in place.words.read(report)]
        return cls(words, places.rejections(report), types)

    def disables(self, error_type: str) -> bool:
        return not self._disabled_types.isdisjoint(names_of_type(error_type))

    def rejects(self, candidate: Candidate, sentence: Sentence, candidates: Sequence[Candidate]) -> bool:
        """To reject a finding is to reject its runners-up too, and each part of a joined one."""
        if not self._rejections:
            return False
        edit = candidate.edit
        likelier = (
            it.edit for it in candidates if it.edit.conflicts_with(edit) and it.confidence >= candidate.confidence
        )
        return any(self._has(it, sentence, candidates) for it in (*likelier, *_joined(edit, sentence.text, candidates)))

    def _has(self, edit: Edit, sentence: Sentence, candidates: Sequence[Candidate]) -> bool:
        """Its neighbours were stored as corrected by whatever was shown then, so each set of fixes is tried."""
        code, text = sentence.language.code, sentence.text
        if Rejection.of(code, text, edit, ())[2:4] not in self._rejected_changes:
            return False
        near = _neighbours(edit, candidates)
        subsets = (subset for size in range(len(near) + 1) for subset in combinations(near, size))
        return any(Rejection.of(code, text, edit, without_conflicts(it)) in self._rejections for it in subsets)


def _neighbours(edit: Edit, candidates: Sequence[Candidate]) -> list[Edit]:
    ranked = (it.edit for it in sorted(candidates, key=lambda it: -it.confidence) if not it.edit.conflicts_with(edit))
    return [it for it in ranked if it.is_near(edit, _REACH)][:_MOST_NEIGHBOURS]


def _joined(edit: Edit, text: str, candidates: Sequence[Candidate]) -> Iterator[Edit]:
    """Each finding of two or three parts that the edit may have been shown in."""
    near = _neighbours(edit, candidates)
    for others in (*combinations(near, 1), *combinations(near, 2)):
        yield Edit.joining(text, without_conflicts([edit, *others]))


@cache
def _known_types() -> list[str]:
    return [name for code in CODES for name in Language(code).lessons.types]


def names_of_type(error_type: str) -> set[str]:
    """Without its first letter, a type stands for all three operations."""
    return {error_type, error_type[2:]}
