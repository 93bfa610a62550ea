"""A document's own terms: an unlisted word that it uses often is meant."""

import regex
from rapidfuzz.distance import OSA

from korrektur.edits import Edit
from korrektur.words.lexicon import Lexicon

_LEAST_USES = 3
_COMMON_ZIPF = 4.0
_LONG_WORD, _COMMON_ZIPF_OF_A_LONG_WORD = 8, 2.7  # a term seldom lands beside a long word by chance
_DOUBLED = regex.compile(r"(.)\1+")


class Terms:
    def __init__(self, source: str) -> None:
        """Uses in code and markup count too."""
        self._source = source
        self._is_frequent: dict[str, bool] = {}

    def is_changed_by(self, edit: Edit, sentence: str, lexicon: Lexicon) -> bool:
        """One slip from a common word may be a habit, like "recieve", and so is never a term."""
        word = sentence[edit.start : edit.end]
        if not word.isalpha() or lexicon.accepts(word):
            return False
        return not _is_slip(word.lower(), edit.replacement.lower(), lexicon) and self._is_used_often(word)

    def _is_used_often(self, word: str) -> bool:
        if word not in self._is_frequent:
            uses = regex.findall(rf"(?<!\p{{L}}){word}(?!\p{{L}})", self._source)
            self._is_frequent[word] = len(uses) >= _LEAST_USES
        return self._is_frequent[word]


def _is_slip(written: str, meant: str, lexicon: Lexicon) -> bool:
    """Doubling the wrong letters, as in "tommorow", is not counted."""
    undoubled = (_DOUBLED.sub(r"\1", word) for word in (written, meant))
    return min(OSA.distance(written, meant), OSA.distance(*undoubled)) <= 1 and all(
        lexicon.zipf(lexicon.usual_case(part))
        >= (_COMMON_ZIPF_OF_A_LONG_WORD if len(part) >= _LONG_WORD else _COMMON_ZIPF)
        for part in meant.split()
    )
