"""What rules can ask about a token. Each fact is a label, so that a condition is a test on sets."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from korrektur.correctors.rules.book import Book
from korrektur.errors import KorrekturError
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, plain

START, END = "^", "$"
"""The labels of what lies before and after a sentence."""

_LONGEST_WORD = 60
_COMMON_ZIPF = 3.5


class Condition(NamedTuple):
    wanted: tuple[frozenset[str], ...]  # a label of each
    banned: frozenset[str]

    def holds(self, labels: frozenset[str]) -> bool:
        return self.banned.isdisjoint(labels) and not any(map(labels.isdisjoint, self.wanted))


def _parse_condition(text: str) -> Condition:
    """`a|b&c&!d|e` is a or b, and c, and neither d nor e. A word with a capital matches only in that case."""
    wanted = []
    banned: set[str] = set()
    for clause in text.split("&") if len(text) > 1 else [text]:
        is_negated = len(clause) > 1 and clause[0] == "!"
        labels = frozenset(clause[is_negated:].split("|"))
        if not clause.islower():
            labels = frozenset(name if name == name.lower() or name[0] == "=" else f"={name}" for name in labels)
        if is_negated:
            banned |= labels
        else:
            wanted.append(labels)
    return Condition(tuple(wanted), frozenset(banned))


class Labeller:
    def __init__(self, book: Book, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.condition = cache(self._condition)
        self._lists = {f"@{name}": frozenset(words.split()) for name, words in book.words.items()}
        self._shapes = {f"@{name}": regex.compile(shape) for name, shape in book.shapes.items()}
        self._defined = {*self._lists, *self._shapes}
        self._classes: list[tuple[str, Condition]] = []
        for name, choices in book.classes.items():
            self._classes += [(f"@{name}", self.condition(choice)) for choice in choices.split()]
            self._defined.add(f"@{name}")

    def _condition(self, text: str) -> Condition:
        condition = _parse_condition(text)
        if "@" in text:
            for label in condition.banned.union(*condition.wanted):
                if label.startswith("@") and label not in self._defined:
                    raise KorrekturError(f"the rules use {label} in {text}, but do not define it first")
        return condition

    def labels(self, text: str, kind: Kind) -> frozenset[str]:
        if kind is Kind.CODE or len(text) > _LONGEST_WORD:
            labels = {"<code>"}
        else:
            word = plain(unicodedata.normalize("NFC", text))
            lower = word.lower()
            labels = set(self._lexical(word, lower)) if kind is Kind.WORD else set()
            labels |= {f"<{kind.value}>", f"={word}", lower} - {START, END}
            labels.update(name for name, words in self._lists.items() if lower in words or word in words)
            labels.update(name for name, shape in self._shapes.items() if shape.fullmatch(word))
        return self.with_classes(frozenset(labels))

    def with_classes(self, labels: frozenset[str]) -> frozenset[str]:
        for name, condition in self._classes:
            if condition.holds(labels):
                labels |= {name}
        return labels

    def _lexical(self, word: str, lower: str) -> Iterator[str]:
        lexicon = self._lexicon
        yield f"{lower}*"
        yield "<listed>" if lexicon.lists(word) else "<unlisted>"
        if lexicon.zipf(lower) >= _COMMON_ZIPF:
            yield "<common>"
        if lexicon.usual_case(word) != lower:
            yield "<name>"
        for lemma, slot in lexicon.readings(lower):
            yield from (f"{lemma}*", f"<{slot}>", f"<{slot.partition('.')[0]}>")
