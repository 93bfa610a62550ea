"""How two Norwegian words are related, by the lexicon's paradigms."""

from itertools import product
from typing import NamedTuple

import regex

from korrektur.languages.norwegian.closed_classes import FEMININE, MASCULINE, NEUTER
from korrektur.words.lexicon import Lexicon, Reading

WORD_CLASSES = {
    **{"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb"},
    **{"ADJ": "adjective", "ADV": "adjective"},  # most adverbs are adjectives in the neuter
}
FINITE = frozenset({"present", "past"})

_ENDINGS = {
    "noun": ("en", "et", "a", "er", "ene", "ne", "ere", "ener", "erne", "n", "t", "r", "s"),
    "verb": ("er", "et", "te", "de", "dde", "dd", "t", "d", "es"),
    "adjective": ("ere", "re", "est", "este", "ste", "t", "e"),
}
_PARTICIPLE_CLASSES = {"verb", "adjective"}
_GENDER_ENDINGS = {"n": MASCULINE, "a": FEMININE, "t": NEUTER}
_DOUBLED = regex.compile(r"(\p{L})\1")
_RARE_SENSE_GAP = 1.5  # in Zipf units


class Inflection(NamedTuple):
    word_class: str
    lemma: str
    old: frozenset[str]  # the slots that each form can fill; none if the form does not exist
    new: frozenset[str]


def undoubled(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


class Morphology:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def slots(self, word: str, word_class: str) -> frozenset[str]:
        return _slots([it for it in self._readings(word) if it.word_class == word_class])

    def is_only_noun(self, word: str) -> bool:
        return {it.word_class for it in self._readings(word)} == {"noun"}

    def inflection(self, old: str, new: str, tag: str) -> Inflection | None:
        """If both are forms of one word, or `old` is `new`'s word with an ending that it does not take."""
        wanted = WORD_CLASSES.get(tag)
        before, after = self._readings(old), self._readings(new)
        words = sorted(dict.fromkeys((it.word_class, it.lemma) for it in after), key=lambda word: word[0] != wanted)

        def slots(readings: list[Reading], word: tuple[str, str]) -> frozenset[str]:
            return _slots([it for it in readings if (it.word_class, it.lemma) == word])

        shared = next((word for word in words if slots(before, word)), None)
        if shared and (shared[0] == wanted or (tag != "ADV" and {shared[0], wanted} == _PARTICIPLE_CLASSES)):
            return Inflection(*shared, slots(before, shared), slots(after, shared))
        for word in words if undoubled(old) != undoubled(new) else ():
            if word[0] == wanted and _has_ending(old, new, *word):
                return Inflection(*word, frozenset(), slots(after, word))
        return None

    def genders(self, noun: str) -> set[str]:
        """Those of the noun's usual senses in the singular."""
        word = self._last_part(noun)
        lemmas = {it.lemma for it in self.lexicon.readings(word) if it.slot.startswith("noun.singular")}
        forms = [
            form for lemma in lemmas for form in self.lexicon.paradigm(lemma, "noun").get("noun.singular-definite", ())
        ]
        least = max(map(self.lexicon.zipf, forms), default=0) - _RARE_SENSE_GAP
        usual = (form for form in forms if self.lexicon.zipf(form) >= least)
        return {_GENDER_ENDINGS[form[-1]] for form in usual if form[-1] in _GENDER_ENDINGS}

    def _last_part(self, word: str) -> str:
        if self.lexicon.readings(word):
            return word
        last = word.rpartition("-")[2]
        return last if self.lexicon.readings(last) else (self.lexicon.compound_parts(last) or (last,))[-1]

    def _readings(self, word: str) -> list[Reading]:
        """A compound bends as its last part."""
        last = self._last_part(word)
        return [Reading(word.removesuffix(last) + it.lemma, it.slot) for it in self.lexicon.readings(last)]


def _slots(readings: list[Reading]) -> frozenset[str]:
    return frozenset(reading.slot.partition(".")[2] for reading in readings)


def _has_ending(old: str, new: str, word_class: str, lemma: str) -> bool:
    stems = {lemma.removesuffix("e"), lemma, new}
    if word_class == "verb":
        stems.add(undoubled(lemma.removesuffix("e")))
    return any(old == stem + ending for stem, ending in product(stems, _ENDINGS[word_class]))
