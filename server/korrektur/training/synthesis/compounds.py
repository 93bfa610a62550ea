"""Compounds, which writers split: the lexicon's own, and those that begin with a name, a term or code."""

from collections.abc import Iterator
from functools import cached_property
from random import Random
from string import ascii_uppercase, digits

from korrektur.training.synthesis.statistics import slot_of
from korrektur.words.lexicon import LINKS, Lexicon
from korrektur.words.tokens import STAND_IN, Kind, Token, capitalize, tokenize

_SMALL_WORD_ZIPF = 6.0
_LEAST_TERM_ZIPF = 3.3
_COMMONEST_HEAD_ZIPF = 5.6
_SHORTEST_HEAD = 3
_AFTER_NOUN_SHARE = 0.25


def noun_compound_parts(word: str, lexicon: Lexicon) -> tuple[str, ...]:
    """Writers split compounds of whole words, not prefixes and endings that look like words."""
    parts = lexicon.compound_parts(word)
    is_genitive = word not in lexicon and lexicon.lists(word)
    if not parts or is_genitive or len(parts[-1]) < 3 or not lexicon.readings(parts[0]):
        return ()
    last_lemmas = tuple(reading.lemma for reading in lexicon.readings(parts[-1]))
    is_head = all(reading.lemma.endswith(last_lemmas) for reading in lexicon.readings(word)[:1])
    is_nominal = slot_of(parts[-1], lexicon).startswith(("noun", "adjective"))
    return parts if is_head and is_nominal and lexicon.zipf(parts[0]) < 6.2 else ()


class Compounds:
    def __init__(self, lexicon: Lexicon, lender: Lexicon, affixes: frozenset[str], determiners: frozenset[str]) -> None:
        """`lender` is the language that terms are borrowed from. `affixes` look like words, and are never split off."""
        self._lexicon = lexicon
        self._lender = lender
        self._affixes = affixes
        self._determiners = determiners

    def halves(self, word: str) -> Iterator[tuple[str, str]]:
        """Of a closed compound: with its linking letter, and without. An adjective and a noun would be a phrase."""
        lower = word.lower()
        parts = noun_compound_parts(lower, self._lexicon)
        if not parts or not self._affixes.isdisjoint(parts) or word[1:] != lower[1:]:
            return
        first, last = word[: -len(parts[-1])], parts[-1]
        classes = [it.word_class for it in self._lexicon.readings(parts[-2])]
        is_whole = first.lower().endswith(tuple(parts[-2] + link for link in LINKS))
        if is_whole and classes[:1] in (["noun"], ["verb"]) and self._lexicon.zipf(last) < _SMALL_WORD_ZIPF:
            yield first, last
            if not first.lower().endswith(parts[-2]):
                yield first[:-1], last

    def hyphenated_halves(self, word: str) -> tuple[str, ...]:
        first, _, last = word.rpartition("-")
        is_head = last.islower() and len(last) >= _SHORTEST_HEAD and self._lexicon.zipf(last) < _SMALL_WORD_ZIPF
        return (first, last) if first and is_head and slot_of(last, self._lexicon) else ()

    def with_term(self, sentence: str, random: Random) -> str:
        """The sentence with a term on one of its nouns: "PDF-filen" for "filen", or else "filen PDF"."""
        tokens = tokenize(sentence)
        nouns = [tokens[at] for at in range(1, len(tokens) - 1) if self._is_bare_noun(*tokens[at - 1 : at + 2])]
        if not nouns:
            return sentence
        noun, term = random.choice(nouns), self._term(random)
        is_definite = slot_of(noun.text, self._lexicon).endswith("definite")
        if is_definite and not term.islower() and random.random() < _AFTER_NOUN_SHARE:
            return f"{sentence[: noun.end]} {term}{sentence[noun.end :]}"
        return f"{sentence[: noun.start]}{term}-{sentence[noun.start :]}"

    def _is_bare_noun(self, before: Token, noun: Token, after: Token) -> bool:
        """With no ending and nothing before it, it is mostly part of an idiom, as in "på plass"."""
        lexicon = self._lexicon
        readings = lexicon.readings(noun.text)
        if not readings or any(it.word_class != "noun" for it in readings) or noun.text in self._affixes:
            return False
        if len(noun.text) < _SHORTEST_HEAD or lexicon.zipf(noun.text) > _COMMONEST_HEAD_ZIPF or after.text.istitle():
            return False
        is_marked = readings[0].slot != "noun.singular" or slot_of(before.text, lexicon).startswith("adjective")
        return before.kind is Kind.WORD and (is_marked or before.text.lower() in self._determiners)

    def _term(self, random: Random) -> str:
        names, loans, abbreviations = self._terms
        made_up = "".join(random.choices(ascii_uppercase, k=random.randint(2, 4)))
        numbered = made_up[:2] + random.choice(digits)
        terms = [STAND_IN, random.choice(abbreviations), made_up, numbered, random.choice(names), random.choice(loans)]
        return random.choices([*terms, capitalize(terms[-1])], [5, 4, 1, 0.5, 2, 3, 3])[0]

    @cached_property
    def _terms(self) -> tuple[list[str], list[str], list[str]]:
        own, lender = self._lexicon, self._lender
        common = sorted(word for word, zipf in lender.entries() if zipf >= _LEAST_TERM_ZIPF and word.isalpha())
        foreign = [word for word in common if len(word) > 1 and not own.accepts(word.lower())]
        names = [word for word in foreign if word.istitle() and len(word) > 2 and not word.endswith("s")]
        loans = [word for word in foreign if slot_of(word, lender) == "noun.singular"]
        return names, loans, [word for word in common if word.isupper() and 1 < len(word) < 6]
