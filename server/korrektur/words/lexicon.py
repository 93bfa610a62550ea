"""A language's words, their frequencies and their inflections, in memory-mapped tries."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.words.sister_forms import SisterForms
from korrektur.words.tokens import capitalize
from korrektur.words.tries import open_trie

WORDS_FILE = "words.marisa"
FORMS_FILE = "forms.marisa"
PARADIGMS_FILE = "paradigms.marisa"
ZIPF_STEPS = 25
"""Frequencies are stored in one byte, as this many steps to a power of ten."""

_CACHED_WORDS = 50_000
SHORTEST_PART = 3
LONGEST_WORD = 60
_MANY_FORMS = 12
_LONG_PART = 7
_SLOTS_OF_A_FIRST_PART = ("noun.singular", "verb.imperative")  # a variant, like "busetjing", is not its own lemma
LINKS = ("", "s", "e")


class Reading(NamedTuple):
    lemma: str
    slot: str  # the word class and the place in its paradigm, such as "noun.plural"

    @property
    def word_class(self) -> str:
        return self.slot.partition(".")[0]


class Lexicon:
    def __init__(self, folder: Path, *, compounds: bool, genitives: list[str], variants: dict[str, str]) -> None:
        """`variants` maps a pattern for one accepted spelling to the other, as in "colour" and "color"."""
        self._folder = folder
        self.compounds = compounds
        self._genitives = genitives
        self._variants = variants
        self._words = open_trie(folder / WORDS_FILE, has_values=True)
        self._forms = open_trie(folder / FORMS_FILE)
        self._paradigms = open_trie(folder / PARADIGMS_FILE)
        self.readings = lru_cache(_CACHED_WORDS)(self._readings)
        self.paradigm = lru_cache(_CACHED_WORDS)(self._paradigm)
        self.inflections = lru_cache(_CACHED_WORDS)(self._inflections)
        self.compound_parts = lru_cache(_CACHED_WORDS)(self._compound_parts)

    def __contains__(self, word: str) -> bool:
        """Whether the list has the word in exactly this case."""
        return word in self._words

    @cached_property
    def sister_forms(self) -> SisterForms:
        return SisterForms(self._folder)

    def entries(self) -> Iterator[tuple[str, float]]:
        return ((word, steps[0] / ZIPF_STEPS) for word, steps in self._words.iteritems())

    def zipf(self, word: str) -> float:
        """Log10 of the word's uses in a billion words; 0 if unlisted or never seen."""
        found = self._words.get(word)
        return found[0][0] / ZIPF_STEPS if found else 0.0

    def lists(self, word: str) -> bool:
        """Whether the word is listed, allowing for capitals and a genitive ending."""
        stems = [word, *(word.removesuffix(ending) for ending in self._genitives)]
        return any(stem in self or stem.lower() in self for stem in stems)

    def accepts(self, word: str) -> bool:
        """Whether the word is listed or is made of listed words."""
        if self.lists(word):
            return True
        if "-" in word:
            return all(self.accepts(part) for part in word.split("-"))
        stems = {word, *(word.removesuffix(ending) for ending in self._genitives)}
        return any(self.compound_parts(stem.lower()) for stem in stems)

    def usual_case(self, word: str) -> str:
        """The word as it is mostly written inside a sentence. Unlisted words stay as they are."""
        lower = word.lower()
        listed = [form for form in (lower, capitalize(lower), word) if form in self]
        if not listed:
            return lower if self.compound_parts(lower) else word
        return max(listed, key=self.zipf)

    def opens_compounds(self, text: str) -> bool:
        """Whether it is the first part of many listed words, as "medie" is, which is no word alone."""
        rests = (word[len(text) :] for word in self._words.iterkeys(text))
        parts = (rest for rest in rests if len(rest) > SHORTEST_PART and rest in self)
        return len(list(islice(parts, _MANY_FORMS))) == _MANY_FORMS

    def best_split(self, word: str) -> tuple[str, ...]:
        """The two listed words that most likely ran together as `word`, or nothing."""

        def rarer_part(parts: tuple[str, ...]) -> float:
            return min(self.zipf(self.usual_case(part)) for part in parts)

        cuts = range(1, len(word)) if len(word) <= LONGEST_WORD else ()
        best = max(((word[:cut], word[cut:]) for cut in cuts), key=rarer_part, default=())
        return best if best and rarer_part(best) > 0 else ()

    def are_variants(self, first: str, second: str) -> bool:
        """Whether two words are spellings of one form, like "boka" and "boken"."""
        first, second = first.lower(), second.lower()
        if self.common_spelling(first) == self.common_spelling(second):
            return self.lists(first) and self.lists(second)
        return bool(set(self.readings(first)) & set(self.readings(second)))

    def common_spelling(self, word: str) -> str:
        """The one spelling that stands for all of its accepted variants."""
        for pattern, replacement in self._variants.items():
            word = regex.sub(pattern, replacement, word)
        return word

    def _compound_parts(self, word: str) -> tuple[str, ...]:
        """The listed words that make up a closed compound, or nothing."""
        if not self.compounds or len(word) > LONGEST_WORD:
            return ()
        splits: list[tuple[str, ...]] = []
        for cut in range(SHORTEST_PART, len(word) - 1):
            first = self._first_part(word[:cut])
            rest = word[cut:]
            if first and self._is_last_part(rest):
                splits.append((first, rest))
            elif first and (parts := self.compound_parts(rest)):
                splits.append((first, *parts))
            # Three equal consonants are written as two: "buss" and "sjåfør" give "bussjåfør".
            if first and word[cut - 2] == word[cut - 1] and self._is_last_part(word[cut - 1 :]):
                splits.append((first, word[cut - 1 :]))
        return max(splits, key=lambda parts: (-len(parts), min(map(self.zipf, parts))), default=())

    def _first_part(self, text: str) -> str | None:
        for link in LINKS:
            stem = text.removesuffix(link)
            if not self._is_plausible_part(stem):
                continue
            readings = self.readings(stem)
            if any(reading.lemma == stem or reading.slot in _SLOTS_OF_A_FIRST_PART for reading in readings):
                return stem
            if not readings and (not link or len(stem) >= _LONG_PART):
                return stem
        return text if len(text) > SHORTEST_PART and text not in self and self.opens_compounds(text) else None

    def _is_last_part(self, word: str) -> bool:
        # Small words have no inflections. Nor have the rarer long ones in Nynorsk, to save room.
        return self._is_plausible_part(word) and (bool(self.readings(word)) or len(word) >= _LONG_PART)

    def _is_plausible_part(self, word: str) -> bool:
        # Rare short words would let most typos pass as compounds.
        least_zipf = {0: 9.0, 1: 9.0, 2: 5.5, 3: 3.7, 4: 2.9, 5: 2.0}.get(len(word), 0.0)
        return word in self and self.zipf(word) >= least_zipf

    def _readings(self, word: str) -> tuple[Reading, ...]:
        """The word's possible analyses, those of the most used paradigm first."""
        readings = [Reading(*key.split("\t")[1:]) for key in self._forms.iterkeys(word + "\t")]
        return tuple(sorted(readings, key=lambda reading: (-self._usage(reading), reading)))

    def _usage(self, reading: Reading) -> float:
        slots = self.paradigm(reading.lemma, reading.word_class).values()
        return sum(self.zipf(forms[0]) for forms in slots) / len(slots)

    def _paradigm(self, lemma: str, word_class: str) -> dict[str, list[str]]:
        """Each slot's forms, the most frequent first."""
        slots: dict[str, list[str]] = {}
        for key in sorted(self._paradigms.iterkeys(f"{lemma}\t{word_class}.")):
            _, slot, form = key.split("\t")
            slots.setdefault(slot, []).append(form)
        return {slot: sorted(forms, key=self.zipf, reverse=True) for slot, forms in slots.items()}

    def _inflections(self, word: str) -> dict[str, list[str]]:
        """The forms that a lower-case word takes in each slot. A compound bends its last part."""
        prefix = ""
        if not self.readings(word):
            last = word.rpartition("-")[2] if "-" in word else (self.compound_parts(word) or (word,))[-1]
            prefix, word = word.removesuffix(last), last
        slots: dict[str, list[str]] = {}
        for reading in self.readings(word):
            for slot, forms in self.paradigm(reading.lemma, reading.word_class).items():
                slots.setdefault(slot, [prefix + form for form in forms])
        return slots
