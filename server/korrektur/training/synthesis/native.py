"""Puts a native writer's errors into correct sentences. They follow from the norm, and no corpus of errors."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from random import Random
from typing import NamedTuple

from korrektur.edits import apply_edits
from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.compounds import Compounds
from korrektur.training.synthesis.stages import Words
from korrektur.training.synthesis.statistics import slot_of
from korrektur.words.changes import Change, to_edits
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token, match_case, tokenize

_HIGHEST_RATE = 0.45  # the right word must stay the usual one
_SMALL_WORD_ZIPF = 6.0
_SMALL_WORD_WEIGHT = 0.15  # they are so frequent that they would crowd out every other word's errors
_LEAST_REAL_ZIPF = 2.5
_SHORTEST_STEM = 2
_USUAL_GAP = 0.5  # in Zipf values, between a word and its form in the other standard
_GAP_OF_A_FORM_IN_NEITHER_NORM = 1.4
_LEAST_WEIGHT = 0.1


class Confusables(Recipe):
    """Words that are written for others. "_" stands for a space."""

    words: Words  # such as "hvert>vært|verdt": the right word, and those that are written for it
    rate: float
    both_ways: bool = False
    after: re.Pattern[str] = re.compile("")  # must match the end of the text before, in lower case
    before: re.Pattern[str] = re.compile("")  # must match the start of the text after

    def pairs(self) -> Iterator[tuple[str, str]]:
        for entry in sorted(self.words):
            right, _, others = entry.replace("_", " ").partition(">")
            for written in others.split("|"):
                yield right, written
                if self.both_ways:
                    yield written, right


class Spellings(Recipe):
    """Letters that are written for others, in any word."""

    letters: list[tuple[re.Pattern[str], str]]
    rate: float  # where that gives no word
    real_rate: float  # and where it gives another word, which no speller finds


class NativeRecipe(Recipe):
    """Rates are per word that can have the error."""

    split_compound: float
    needless_hyphen: float
    lost_hyphen: float
    affixes: Words
    weak_verb: float
    weak_endings: dict[str, list[str]]  # by slot
    other_standard: float
    confusables: list[Confusables]
    spellings: list[Spellings]


class _Error(NamedTuple):
    taken: int  # tokens
    written: str
    rate: float


class NativeNoise:
    def __init__(self, recipe: NativeRecipe, lexicon: Lexicon, compounds: Compounds) -> None:
        self._recipe = recipe
        self._lexicon = lexicon
        self._compounds = compounds
        self._errors_of = cache(lambda word: list(self._word_errors(word)))
        self._confusables: dict[str, list[tuple[list[str], str, Confusables]]] = defaultdict(list)
        for group in recipe.confusables:
            for right, written in group.pairs():
                self._confusables[right.split()[0]].append((right.split(), written, group))

    def confusable_words(self) -> list[str]:
        """Also the wrong ones that are right elsewhere, since a corrector must see those as well."""
        sides = {side for group in self._recipe.confusables for pair in group.pairs() for side in pair}
        return sorted(side for side in sides if all(word in self._lexicon for word in side.split()))

    def corrupt(self, text: str, density: float, random: Random) -> str:
        tokens = tokenize(text)
        changes: list[Change] = []
        for index, token in enumerate(tokens):
            if changes and index <= changes[-1].end:
                continue
            is_name = index and token.text.istitle() and "-" not in token.text
            errors = [] if is_name else [*self._confusions(text, tokens, index), *self._errors_of(token.text)]
            rates = [it.rate for it in errors]
            if errors and random.random() < min(_HIGHEST_RATE, density * sum(rates)):
                (error,) = random.choices(errors, rates)
                changes.append(Change(index, index + error.taken, tuple(error.written.split())))
        return apply_edits(text, to_edits(text, tokens, changes, self._lexicon))

    def _confusions(self, text: str, tokens: list[Token], index: int) -> Iterator[_Error]:
        for right, written, group in self._confusables.get(tokens[index].text.lower(), ()):
            own = tokens[index : index + len(right)]
            before, after = text[: own[0].start].lower(), text[own[-1].end :].lower()
            is_in_place = group.before.match(after) and re.search(f"(?:{group.after.pattern})$", before)
            if is_in_place and [it.text.lower() for it in own] == right:
                yield _Error(len(right), match_case(written, own[0].text[:1]), group.rate)

    def _word_errors(self, word: str) -> Iterator[_Error]:
        recipe = self._recipe
        if halves := self._compounds.hyphenated_halves(word):
            yield _Error(1, " ".join(halves), recipe.lost_hyphen)
        closed = list(self._compounds.halves(word))
        for halves in closed:
            yield _Error(1, " ".join(halves), recipe.split_compound / len(closed))
        for halves in closed[:1]:
            yield _Error(1, "-".join(halves), recipe.needless_hyphen)
        lower = word.lower()
        if tokenize(word)[0].kind is not Kind.WORD or word[1:] != lower[1:] or not self._lexicon.accepts(lower):
            return
        weight = _SMALL_WORD_WEIGHT if self._lexicon.zipf(lower) > _SMALL_WORD_ZIPF else 1.0
        for written, rate in (*self._misspellings(lower), *self._weak_forms(lower), *self._other_standard(lower)):
            yield _Error(1, match_case(written, word), weight * rate)

    def _misspellings(self, word: str) -> Iterator[tuple[str, float]]:
        lexicon = self._lexicon
        for group in self._recipe.spellings:
            found = (
                word[: match.start()] + match.expand(new) + word[match.end() :]
                for letters, new in group.letters
                for match in letters.finditer(word)
            )
            others = [it for it in dict.fromkeys(found) if len(it) > 1 and not self._is_variant(it, word)]
            for other in others:
                if not lexicon.lists(other):
                    yield other, group.rate / len(others)
                elif lexicon.zipf(other) >= _LEAST_REAL_ZIPF:
                    yield other, group.real_rate

    def _weak_forms(self, word: str) -> Iterator[tuple[str, float]]:
        """A strong verb's stem with a weak ending, as in "skrivet" for "skrev"."""
        slot = slot_of(word, self._lexicon)
        endings = self._recipe.weak_endings.get(slot, [])
        lemma = self._lexicon.readings(word)[0].lemma if endings and self._lexicon.readings(word) else ""
        stem = lemma.removesuffix("e") if len(lemma) > _SHORTEST_STEM else lemma
        if not stem or (word != stem and word.startswith(stem[:-1] if stem[-2:] == 2 * stem[-1] else stem)):
            return
        # An ending that begins with a doubled consonant follows a vowel, and the others a consonant.
        fitting = [it for it in endings if (it[:1] == it[1:2]) == (stem == lemma)]
        forms = [stem + it for it in fitting if not self._is_variant(stem + it, word)]
        yield from ((form, self._recipe.weak_verb / len(forms)) for form in forms)

    def _other_standard(self, word: str) -> Iterator[tuple[str, float]]:
        """Bokmål's words and endings in Nynorsk. After a hyphen, the last part will do."""
        last = word if word in self._sister_forms else word.rpartition("-")[2]
        others = self._sister_forms.get(last, {})
        for other, weight in others.items():
            yield word.removesuffix(last) + other, self._recipe.other_standard * weight / max(1, sum(others.values()))

    @cached_property
    def _sister_forms(self) -> dict[str, dict[str, float]]:
        """For each word, the other standard's forms. One that is rarer there is only a synonym, and weighs less."""
        inverted: dict[str, dict[str, float]] = defaultdict(dict)
        for other, (zipf, forms) in self._lexicon.sister_forms.items():
            for form, share in forms.items():
                gap = self._lexicon.zipf(form) - zipf if zipf else _GAP_OF_A_FORM_IN_NEITHER_NORM
                if (weight := share * min(1, 10 ** (_USUAL_GAP - gap))) >= _LEAST_WEIGHT:
                    inverted[form][other] = weight
        return {form: dict(sorted(others.items())) for form, others in inverted.items()}

    def _is_variant(self, other: str, word: str) -> bool:
        lexicon = self._lexicon
        is_word = lexicon.lists(other) or bool(lexicon.readings(other))  # most are not, and this is quicker to ask
        return other == word or (is_word and lexicon.are_variants(other, word))
