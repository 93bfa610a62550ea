"""A document's own terms: an unlisted word that it uses often is meant."""

import regex
from rapidfuzz.distance import OSA

from korrektur.edits import Edit
from korrektur.words.lexicon import Lexicon

_LEAST_USES = 3
_COMMON_ZIPF = 4.0


class Terms:
    def __init__(self, source: str) -> None:
        """Uses in code and markup count too."""
        self._source = source
        self._is_frequent: dict[str, bool] = {}

    def is_changed_by(self, edit: Edit, sentence: str, lexicon: Lexicon) -> bool:
        """One slip from a common word may be a habit, like "recieve", and so is never a term."""
        word, new = sentence[edit.start : edit.end], edit.replacement.lower()
        if not word.isalpha() or lexicon.accepts(word):
            return False
        is_common = all(lexicon.zipf(lexicon.usual_case(part)) >= _COMMON_ZIPF for part in new.split())
        return not (is_common and OSA.distance(word.lower(), new) <= 1) and self._is_used_often(word)

    def _is_used_often(self, word: str) -> bool:
        if word not in self._is_frequent:
            uses = regex.findall(rf"(?<!\p{{L}}){word}(?!\p{{L}})", self._source)
            self._is_frequent[word] = len(uses) >= _LEAST_USES
        return self._is_frequent[word]
