"""Rules that match a row of tokens, such as `a|the [mute] point -> moot`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from korrektur.correctors.rules.book import Book, Family, lines_of
from korrektur.correctors.rules.labels import END, START, Condition, Labeller
from korrektur.errors import KorrekturError
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token

_CACHED_WORDS = 50_000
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


class PhraseTable:
    """Each phrase is filed under its rarest word, so a sentence meets few of them."""

    def __init__(self, book: Book, labeller: Labeller, lexicon: Lexicon) -> None:
        self._labeller = labeller
        self._lexicon = lexicon
        self._anchors: dict[str, tuple[float, frozenset[str]]] = {}
        self._index: dict[str, list[tuple[Phrase, int]]] = defaultdict(list)
        for family in book.families.values():
            for line in lines_of(family.phrases):
                wrong, arrow, template = line.partition(" ->")
                if not arrow:
                    raise KorrekturError(f"rule {family.name}: the phrase “{line}” needs “->” and a replacement")
                self._add(family, line, wrong, template.strip())
            for line in lines_of(family.exceptions):
                self._add(family, line, line, None)
        self._look_up = lru_cache(_CACHED_WORDS)(self._entry)
        self._start, self._end = (self._filed(labeller.with_classes(frozenset([edge]))) for edge in (START, END))

    def matches(self, tokens: Sequence[Token]) -> Iterator[Match]:
        entries = [self._start, *(self._look_up(token.text, token.kind) for token in tokens), self._end]
        labels = [entry[0] for entry in entries]
        for at, (_, phrases) in enumerate(entries):
            for phrase, anchor in phrases:
                start = at - anchor
                end = start + len(phrase.conditions)
                if (
                    start >= 0
                    and end <= len(labels)
                    and all(map(Condition.holds, phrase.conditions, labels[start:end]))
                ):
                    yield Match(phrase, max(0, start + phrase.first - 1), min(len(tokens), start + phrase.stop - 1))

    def _entry(self, text: str, kind: Kind) -> tuple[frozenset[str], list[tuple[Phrase, int]]]:
        return self._filed(self._labeller.labels(text, kind))

    def _filed(self, labels: frozenset[str]) -> tuple[frozenset[str], list[tuple[Phrase, int]]]:
        filed = (entry for label in sorted(labels & self._index.keys()) for entry in self._index[label])
        return labels, [(phrase, anchor) for phrase, anchor in filed if phrase.conditions[anchor].holds(labels)]

    def _add(self, family: Family, line: str, wrong: str, template: str | None) -> None:
        before, bracket, rest = wrong.partition("[")
        changed, _, after = rest.partition("]") if bracket else (wrong, "", "")
        middle = changed.split()
        for left, right in product(_variants(before if bracket else ""), _variants(after)):
            elements = [*left, *middle, *right]
            conditions = tuple(map(self._labeller.condition, elements))
            phrase = Phrase(family, line, conditions, len(left), len(left) + len(middle), template)
            anchors = list(map(self._anchor, elements))
            _, labels = rarest = min(anchors, key=lambda anchor: anchor[0])
            if not labels or not middle:
                raise KorrekturError(f"rule {family.name}: the phrase “{line}” names no word to look for")
            for label in labels:
                self._index[label].append((phrase, anchors.index(rarest)))

    def _anchor(self, element: str) -> tuple[float, frozenset[str]]:
        """The rarest labels of which a matching token has one, and about how common they are."""
        if element not in self._anchors:
            choices = [(max(map(self._zipf, labels)), labels) for labels in self._labeller.condition(element).wanted]
            self._anchors[element] = min(choices, key=lambda choice: choice[0], default=(float("inf"), frozenset()))
        return self._anchors[element]

    def _zipf(self, label: str) -> float:
        word = label.strip("=*")
        return _ZIPF_OF_CLASSES.get(label[:1]) or (self._lexicon.zipf(word) if word[:1].isalnum() else 7.5)


def _variants(context: str) -> list[list[str]]:
    """With and without each element that ends in a question mark."""
    variants: list[list[str]] = [[]]
    for element in context.split():
        if len(element) > 1 and element[-1] == "?" and element[-2] not in "|!":
            variants += [[*variant, element[:-1]] for variant in variants]
        else:
            variants = [[*variant, element] for variant in variants]
    return variants
