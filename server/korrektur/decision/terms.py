"""A document's own terms: an unlisted word that it uses often, or in its code, is meant."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from korrektur.decision.sentence import Sentence
from korrektur.edits import Edit
from korrektur.markup.prose import Prose

_LEAST_USES = 3
_USES_OF_ONE_IN_CODE = 2
_COMMON_ZIPF = 4.0
_LONG_WORD, _COMMON_ZIPF_OF_A_LONG_WORD = 8, 2.7  # a term seldom lands beside a long word by chance
_DOUBLED = re.compile(r"(.)\1+")
_WORD = re.compile(r"[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Terms:
    def __init__(self, source: str, blocks: Sequence[Prose]) -> None:
        self._source = source
        self._blocks = blocks

    def is_changed_by(self, edit: Edit, sentence: Sentence) -> bool:
        changed = [part for word in sentence.changed_words(edit) for part in word.split("-") if part.isalpha()]
        return any(not sentence.language.lexicon.accepts(it) and self.is_repeated(it) for it in changed)

    def is_repeated(self, word: str) -> bool:
        return self._uses[word.lower()] >= _LEAST_USES

    @staticmethod
    def is_slip(edit: Edit, sentence: Sentence) -> bool:
        """Whether it is one slip from a common word. Doubling the wrong letters, as in "tommorow", is not counted."""
        lexicon, pair = (
            sentence.language.lexicon,
            (sentence.text[edit.start : edit.end].lower(), edit.replacement.lower()),
        )
        return min(OSA.distance(*pair), OSA.distance(*(_DOUBLED.sub(r"\1", it) for it in pair))) <= 1 and all(
            lexicon.zipf(lexicon.usual_case(part))
            >= (_COMMON_ZIPF_OF_A_LONG_WORD if len(part) >= _LONG_WORD else _COMMON_ZIPF)
            for part in pair[1].split()
        )

    @cached_property
    def _uses(self) -> Counter[str]:
        """What the source has beyond its prose is code and markup. The parts of an identifier count as words."""
        everywhere = _count([unicodedata.normalize("NFC", self._source)])
        in_prose = _count(block.text for block in self._blocks)
        return in_prose + Counter({word: _USES_OF_ONE_IN_CODE * n for word, n in (everywhere - in_prose).items()})


def _count(texts: Iterable[str]) -> Counter[str]:
    return Counter(_WORD.findall(_HUMP.sub(" ", "\n".join(texts)).lower()))
