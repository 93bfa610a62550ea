"""Rules that match a row of tokens, such as `a|the [mute] point -> moot`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product, takewhile
from operator import itemgetter
from typing import NamedTuple

import regex

from korrektur.correctors.rules.book import Book, Family, lines_of
from korrektur.correctors.rules.labels import END, START, Condition, Labeller
from korrektur.errors import KorrekturError
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import PICTURE, Kind, Token, tokenize

_CACHED_WORDS = 50_000
_COMPOUNDS = regex.compile(r"(?<=\[)\+([\w-]+)(?=\])")
_ZIPF_OF_CLASSES = {"@": 6.5, "<": 8.0, START: 7.5, END: 7.5}


class Phrase(NamedTuple):
    family: Family
    line: str
    conditions: tuple[Condition, ...]
    first: int  # the conditions on the words that it changes
    stop: int
    template: str | None  # an exception has none


class Match(NamedTuple):
    phrase: Phrase
    first: int  # the tokens that it changes
    stop: int


class _Filed(NamedTuple):
    """A phrase under one of its words. A look at its next rarest word rules out most matches."""

    phrase: Phrase
    anchor: int
    distance: int  # from the anchor to that word
    labels: frozenset[str]  # of which that word has one


class PhraseTable:
    """Each phrase is filed under its rarest word, so a sentence meets few of them."""

    def __init__(self, book: Book, labeller: Labeller, lexicon: Lexicon) -> None:
        self._labeller = labeller
        self._lexicon = lexicon
        self._key = cache(self._rarest_labels)
        self._zipf = cache(self._label_zipf)
        self._index: dict[str, list[_Filed]] = defaultdict(list)
        # Lists of compounds are long, so their phrases are parsed when their first word turns up.
        self._compounds: dict[str, list[tuple[Family, str, str, str]]] = defaultdict(list)
        for family in book.families.values():
            for line in lines_of(family.phrases):
                if " ->" not in line:
                    raise KorrekturError(f"rule {family.name}: the phrase “{line}” needs “->” and a replacement")
                if listed := _COMPOUNDS.search(line):
                    labeller.condition(f"@{listed[1]}")  # fails if there is no such list
                    for compound in book.words[listed[1]].split():
                        self._compounds[compound.partition("+")[0]].append((family, line, listed[0], compound))
                else:
                    self._add(family, line)
            for line in lines_of(family.exceptions):
                self._add(family, line)
        self._look_up = lru_cache(_CACHED_WORDS)(self._entry)
        self._start, self._end = (self._filed(labeller.with_classes(frozenset([edge]))) for edge in (START, END))

    def matches(self, tokens: Sequence[Token]) -> Iterator[Match]:
        entries = [self._start, *(self._look_up(token.text, token.kind) for token in tokens), self._end]
        if bullets := _opening_pictures(tokens):
            entries[: bullets + 1] = [*entries[1 : bullets + 1], self._start]
        labels = [entry[0] for entry in entries]
        for at, (_, filed) in enumerate(entries):
            for phrase, anchor, distance, wanted in filed:
                if at < anchor or at + distance >= len(labels) or wanted.isdisjoint(labels[at + distance]):
                    continue
                start = at - anchor
                row = labels[start : start + len(phrase.conditions)]
                if len(row) == len(phrase.conditions) and all(map(Condition.holds, phrase.conditions, row)):
                    yield Match(phrase, max(0, start + phrase.first - 1), min(len(tokens), start + phrase.stop - 1))

    def allows(self, family: Family, replacement: str) -> bool:
        if not family.yields:
            return True
        condition = self._labeller.condition(family.yields)
        return all(condition.holds(self._look_up(token.text, token.kind)[0]) for token in tokenize(replacement))

    def _entry(self, text: str, kind: Kind) -> tuple[frozenset[str], list[_Filed]]:
        labels, filed = self._filed(self._labeller.labels(text, kind))
        for family, line, name, compound in self._compounds.get(text.lower(), ()):
            words = compound.split("+")
            phrases = self._parse(family, line.replace(name, " ".join(words)))
            filed += [_Filed(phrase, phrase.first, 1, frozenset(words[1:])) for phrase, _ in phrases]
        return labels, filed

    def _filed(self, labels: frozenset[str]) -> tuple[frozenset[str], list[_Filed]]:
        filed = (entry for label in sorted(labels & self._index.keys()) for entry in self._index[label])
        return labels, [it for it in filed if it.phrase.conditions[it.anchor].holds(labels)]

    def _parse(self, family: Family, line: str) -> Iterator[tuple[Phrase, list[str]]]:
        wrong, arrow, template = line.partition(" ->")
        before, bracket, rest = wrong.partition("[")
        changed, _, after = rest.partition("]") if bracket else (wrong, "", "")
        middle = changed.split()
        if not middle or "[" in after:
            raise KorrekturError(f"rule {family.name}: the phrase “{line}” must change one row of words")
        for left, right in product(_variants(before if bracket else ""), _variants(after)):
            elements = [*left, *middle, *right]
            conditions = tuple(map(self._labeller.condition, elements))
            stop = len(left) + len(middle)
            yield Phrase(family, line, conditions, len(left), stop, template.strip() if arrow else None), elements

    def _add(self, family: Family, line: str) -> None:
        for phrase, elements in self._parse(family, line):
            keys = list(map(self._key, elements))
            usable = sorted((zipf, at) for at, (zipf, labels) in enumerate(keys) if labels)
            if not usable:
                raise KorrekturError(f"rule {family.name}: the phrase “{line}” names no word to look for")
            anchor, second = usable[0][1], usable[:2][-1][1]
            filed = _Filed(phrase, anchor, second - anchor, keys[second][1])
            for label in keys[anchor][1]:
                self._index[label].append(filed)

    def _rarest_labels(self, element: str) -> tuple[float, frozenset[str]]:
        """The rarest labels of which a matching token has one, and about how common they are."""
        choices = [(max(map(self._zipf, labels)), labels) for labels in self._labeller.condition(element).wanted]
        return min(choices, key=itemgetter(0), default=(0.0, frozenset()))

    def _label_zipf(self, label: str) -> float:
        word = label.strip("=*")
        return _ZIPF_OF_CLASSES.get(label[:1]) or (self._lexicon.zipf(word) if word[:1].isalnum() else 7.5)


def _variants(context: str) -> list[list[str]]:
    """With and without each element that ends in a question mark."""
    if "?" not in context:
        return [context.split()]
    variants: list[list[str]] = [[]]
    for element in context.split():
        if len(element) > 1 and element[-1] == "?" and element[-2] not in "|!":
            variants += [[*variant, element[:-1]] for variant in variants]
        else:
            variants = [[*variant, element] for variant in variants]
    return variants


def _opening_pictures(tokens: Sequence[Token]) -> int:
    """Before a capital, they are a bullet and no word, so the sentence starts after them."""
    count = len(list(takewhile(lambda token: token.text == PICTURE, tokens)))
    return count if count < len(tokens) and tokens[count].text[0].isupper() else 0
