"""Finds listed words and phrases in prose, and tells how each stands there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import regex

from korrektur.decision.quotations import QUOTATION
from korrektur.edits import Edit, apply_edits
from korrektur.words.tokens import PICTURE, STAND_IN, plain

_CACHED_PARAGRAPHS = 20_000
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]++")
# What may cling to a word in prose. Any other neighbour makes it part of an address, a path or other code.
_BEFORE = regex.compile(
    rf"""
    (?<= (?: ^ | [\s–—…{PICTURE}] | \w-- | \.\.\. ) [(\["'‘“«„¿¡]{{0,3}} (?: \p{{Alnum}}{{1,40}} [-/] ){{0,5}} )
    """,
    regex.VERBOSE,
)
_AFTER = regex.compile(
    rf"""
    (?: [-/'’] \p{{Alnum}}++ ){{0,5}}+ -?+ (?: [)\]"'’”»,.;:!?®™]++ {STAND_IN}? )?+
    (?: \[\d | --?\w | [\s–—…{PICTURE}] | $ )
    """,
    regex.VERBOSE,
)
_OPENING = regex.compile(r"""(?<= (?: ^ | [.?!:] ["'’”»)]? \ ) (?: [\W\d]{0,8} ) | ["‘“«„] )""", regex.VERBOSE)
_SMALL_LETTERS = regex.compile(r"(?<![\w'’-])\p{Ll}{5}|^\P{L}*+\p{L}++\P{L}*+$|[.!]$")


class Place(Enum):
    """It decides whether a capital says anything."""

    OPENING = auto()  # of a sentence
    TITLE = auto()  # in which every long word has a capital
    INSIDE = auto()


class Occurrence(NamedTuple):
    start: int
    end: int
    written: str
    phrase: str  # as it is listed
    place: Place
    is_quoted: bool
    is_beside_slash: bool


def folded(text: str) -> str:
    """In small letters and with plain apostrophes, and just as long."""
    return plain(text).replace("İ", "I").lower()


def letters_of(text: str) -> str:
    return "".join(_WORD.findall(folded(text)))


class Finder:
    """Its cost grows with the text, and not with the list. A paragraph is read only once."""

    def __init__(self, phrases: Iterable[str]) -> None:
        """The phrases are `folded`, and each has a word."""
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        self._words: set[str] = set()
        for phrase in sorted(phrases, key=len, reverse=True):
            words = [phrase] if phrase.isalpha() else _WORD.findall(phrase)
            self._by_first_word[words[0]].append(phrase)
            self._words.update(words)
        self.find = lru_cache(_CACHED_PARAGRAPHS)(self._find)

    def in_fix(self, edit: Edit, text: str) -> list[Occurrence]:
        """Those in what the edit writes, with offsets into the text that it leaves."""
        if self._words.isdisjoint(_WORD.findall(folded(edit.replacement))):
            return []
        end = edit.start + len(edit.replacement)
        return [it for it in self.find(apply_edits(text, [edit])) if edit.start <= it.start and it.end <= end]

    def _find(self, text: str) -> tuple[Occurrence, ...]:
        """In order. Of two that overlap, it is the first, or else the longer."""
        if not (found := list(self._matches(text))):
            return ()
        quotes = [edge for it in QUOTATION.finditer(text) for edge in it.span()]
        inner = Place.INSIDE if _SMALL_LETTERS.search(text) else Place.TITLE
        return tuple(
            Occurrence(
                start,
                end := start + len(phrase),
                text[start:end],
                phrase,
                Place.OPENING if inner is Place.INSIDE and _OPENING.match(text, start) else inner,
                is_quoted=bisect_right(quotes, start) % 2 == 1,
                is_beside_slash="/" in (text[start - 1 : start], text[end : end + 1]),
            )
            for start, phrase in found
        )

    def _matches(self, text: str) -> Iterator[tuple[int, str]]:
        lower, end = folded(text), 0
        for word in _WORD.finditer(lower):
            for phrase in self._by_first_word.get(word[0], ()):
                start = word.start() - phrase.index(word[0])
                is_there = start >= end and lower.startswith(phrase, start)
                if is_there and _BEFORE.match(text, start) and _AFTER.match(text, start + len(phrase)):
                    end = start + len(phrase)
                    yield start, phrase
