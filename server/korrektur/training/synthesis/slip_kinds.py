"""The ways in which a fluent writer may slip at a word. `fluent.py` finds out how often each happens."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

from korrektur.correctors.tagger.actions import transform_word
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.lookalikes import Lookalikes
from korrektur.training.synthesis.statistics import slot_of
from korrektur.training.tagger.labels import Labelled
from korrektur.words.lexicon import Lexicon

SlipKind = Literal[
    "neighbour",
    "homophone",
    "ending",
    "apostrophe",
    "spacing",
    "doubled",
    "leftover",
    "dropped",
    "agreement",
    "verb_form",
    "transposed",
]

_SMALL_WORD_ZIPF = 6.0
_SMALL_WORD_WEIGHT = 0.15  # they are so frequent that they would crowd out every other word's slips
_LEAST_ENDING_USES = 4
_LEAST_PART_ZIPF = 4.3
_VERB_FORMS = ("verb.base", "verb.third", "verb.participle", "verb.gerund")


class Slip(NamedTuple):
    """`written` takes the place of `taken` words."""

    taken: int
    written: tuple[str, ...]
    weight: float = 1.0


class WordClasses(Recipe):
    determiners: list[str]
    prepositions: list[str]
    auxiliaries: list[str]
    modals: list[str]
    pronouns: list[str]
    singular_verbs: dict[str, str]  # with their plurals, for those that the lexicon's slots do not tell apart


class SlipKinds:
    """Words are in lower case, and a method is asked only about an `index` that holds a word."""

    def __init__(self, classes: WordClasses, commits: Iterable[Labelled], lexicon: Lexicon, letters: str) -> None:
        self._classes = classes
        self._lexicon = lexicon
        self._slot = cache(lambda word: slot_of(word, lexicon))
        self._is_small = cache(lambda word: lexicon.zipf(word) > _SMALL_WORD_ZIPF)
        self._plural_verbs = {plural: singular for singular, plural in classes.singular_verbs.items()}
        labels = Counter(name for sentence in commits for names in sentence.labels.values() for name in names)
        self._endings = [
            ">".join(reversed(name.removeprefix("suffix:").split(">")))
            for name, uses in labels.items()
            if name.startswith("suffix:") and "'" not in name and uses >= _LEAST_ENDING_USES
        ]
        lookalikes = Lookalikes(lexicon, letters)
        self.by_name: dict[SlipKind, Callable[[list[str], int], Iterable[Slip]]] = {
            "neighbour": self._by_word(lookalikes.one_key_apart),
            "homophone": self._by_word(lookalikes.homophones),
            "ending": self._by_word(self._other_endings),
            "apostrophe": self._by_word(self._apostrophes),
            "spacing": self._spacing,
            "doubled": self._doubled,
            "leftover": self._leftovers,
            "dropped": self._dropped,
            "agreement": self._agreement,
            "verb_form": self._verb_forms,
            "transposed": self._transposed,
        }

    def _by_word(self, others: Callable[[str], Mapping[str, float]]) -> Callable[[list[str], int], list[Slip]]:
        @cache
        def slips(word: str) -> list[Slip]:
            weights = others(word) if word in self._lexicon else {}
            scale = (_SMALL_WORD_WEIGHT if self._is_small(word) else 1) / max(1, sum(weights.values()))
            return [Slip(1, (other,), scale * weight) for other, weight in weights.items()]

        return lambda words, index: slips(words[index])

    def _other_endings(self, word: str) -> dict[str, float]:
        """Endings that the commits mend, as in "automatic" for "automatically"."""
        forms = {form for forms in self._lexicon.inflections(word).values() for form in forms}
        others = (other for ending in self._endings for other in transform_word("suffix", ending, word, self._lexicon))
        return {it: 1.0 for it in others if it not in forms and self._lexicon.zipf(it) > 3 and len(word) > 4}

    def _apostrophes(self, word: str) -> dict[str, float]:
        if "'" in word:
            return {word.replace("'", ""): 1.0}
        is_regular = self._slot(word) in ("noun.plural", "verb.third") and word[:-1] in self._lexicon
        return {f"{word[:-1]}'s": 0.02} if is_regular and word.endswith("s") else {}

    def _spacing(self, words: list[str], index: int) -> Iterator[Slip]:
        word, after = words[index], _at(words, index + 1)
        if word.count("-") == 1 and self._lexicon.accepts(word):
            yield Slip(1, tuple(word.split("-")))
        elif len(word) > 5 and word in self._lexicon:
            parts = self._lexicon.best_split(word)
            if parts and all(len(part) > 1 and self._lexicon.zipf(part) > _LEAST_PART_ZIPF for part in parts):
                yield Slip(1, parts, 0.3)
        if word.isalpha() and after.isalpha():
            is_phrasal = self._slot(word).startswith("verb") and after in self._classes.prepositions
            yield Slip(2, (word + after,), 1.0 if is_phrasal and word + after in self._lexicon else 0.008)
            yield Slip(2, (f"{word}-{after}",), 0.02 if is_phrasal or word.endswith("ly") else 0.002)

    def _doubled(self, words: list[str], index: int) -> Iterator[Slip]:
        word, after = words[index], _at(words, index + 1)
        yield Slip(1, (word, word), 1.0 if self._is_small(word) else 0.15)
        if self._is_small(word) and after.isalpha():
            yield Slip(2, (word, after, word, after), 0.15)

    def _leftovers(self, words: list[str], index: int) -> Iterator[Slip]:
        """What stays of an earlier wording: "the your file", "can also can", "this is allows"."""
        word, after, classes = words[index], _at(words, index + 1), self._classes
        for rivals in (
            classes.determiners,
            classes.prepositions,
            classes.auxiliaries,
            classes.modals,
            classes.pronouns,
        ):
            if word in rivals:
                # The lists begin with their most frequent words.
                for rank, rival in enumerate(rivals):
                    if rival != word:
                        yield Slip(1, (rival, word), 0.2 / (rank + 1))
                        yield Slip(1, (word, rival), 0.1 / (rank + 1))
                if after.isalpha():
                    yield Slip(2, (word, after, word), 0.4)
        if self._slot(word) == "verb.third" or word in classes.modals:
            yield from (Slip(1, (it, word), 0.3) for it in (*classes.auxiliaries[:1], *classes.modals[:1]))
        if self._slot(word).startswith("verb") or word in classes.prepositions:
            yield Slip(1, (classes.determiners[0], word), 0.1)
            yield from (Slip(1, (word, it), 0.03) for it in classes.prepositions[:5])

    def _dropped(self, words: list[str], index: int) -> Iterator[Slip]:
        word, classes = words[index], self._classes
        is_governed_verb = _at(words, index - 1) in classes.modals and "verb.base" in self._slots(word)
        if is_governed_verb or word in classes.prepositions + classes.auxiliaries + classes.pronouns:
            yield Slip(1, ())

    def _agreement(self, words: list[str], index: int) -> Iterator[Slip]:
        """A verb is most often drawn to the nearest noun, where that is not its subject."""
        word, before = words[index], _at(words, index - 1)
        is_after_plural = self._slot(before) == "noun.plural"
        if word in self._plural_verbs and before not in self._classes.modals:
            is_drawn = self._slot(before) == "noun.singular" or not before.isalpha()
            yield Slip(1, (self._plural_verbs[word],), 2.5 if is_drawn else 1.0)
        elif word in self._classes.singular_verbs:
            yield Slip(1, (self._classes.singular_verbs[word],), 2.5 if is_after_plural else 0.5)
        elif before not in self._classes.determiners + self._classes.prepositions + self._classes.modals:
            if self._slot(word) == "verb.third":
                yield from self._inflected(word, "verb.base", 2.5 if is_after_plural else 1.0)
            elif self._slot(word) == "verb.base":
                yield from self._inflected(word, "verb.third", 1.0 if is_after_plural else 0.3)

    def _verb_forms(self, words: list[str], index: int) -> Iterator[Slip]:
        """After a word that calls for one form, perhaps with an adverb between."""
        word, before, classes = words[index], _at(words, index - 1), self._classes
        if before.endswith("ly") or before in ("not", "also"):
            before = _at(words, index - 2)
        slots = self._slots(word)
        if before in classes.modals and "verb.base" in slots:
            for slot in _VERB_FORMS[1:]:
                yield from self._inflected(word, slot, 0.3)
        elif before in classes.auxiliaries + classes.prepositions and not slots.isdisjoint(_VERB_FORMS[2:]):
            for slot in _VERB_FORMS:
                yield from self._inflected(word, slot, 1.0 if slot == "verb.base" else 0.15)

    def _transposed(self, words: list[str], index: int) -> Iterator[Slip]:
        word, after = words[index], _at(words, index + 1)
        if after.isalpha() and (self._is_small(word) or self._is_small(after)):
            yield Slip(2, (after, word))

    def _slots(self, word: str) -> set[str]:
        return {reading.slot for reading in self._lexicon.readings(word)}

    def _inflected(self, word: str, slot: str, weight: float) -> Iterator[Slip]:
        if written := transform_word("inflect", slot, word, self._lexicon):
            yield Slip(1, written, weight)


def _at(words: list[str], index: int) -> str:
    return words[index] if 0 <= index < len(words) else ""
