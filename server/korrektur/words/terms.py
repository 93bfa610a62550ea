"""What large dictionaries, lists of terms and the web say of words that the lexicon does not vouch for."""

from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import marisa_trie

from korrektur.words.tries import open_trie

TERMS_FILE = "terms.marisa"
TERM_VALUES_FILE = "terms.bin"
"""A byte for each key of the trie: the source, and below it the frequency."""
COMMON_WORDS_FILE = "common-words.marisa"

_ZIPF_BITS = 5
_MOST_STEPS = 2**_ZIPF_BITS - 1
_ZIPF_STEP = 0.2
_ZIPF_OF_NO_STEP = 0.8


class Source(IntEnum):
    """Where a word was found. The highest that has it counts."""

    NONE = 0
    UNCONFIRMED = 1  # in the lexicon, but one slip from a far more common word
    RARE = 2  # in a dictionary so large that many slips are in it too
    NAME = 3
    CODE = 4  # among the identifiers of a programming language or its libraries
    TYPO = 5  # in a list of misspellings
    DICTIONARY = 6
    TERM = 7


class Entry(NamedTuple):
    source: Source = Source.NONE
    zipf: float = 0.0  # on the web, where slips are counted too


class TermTable:
    """Its words are in lower case."""

    def __init__(self, folder: Path, *, with_sources: bool = True) -> None:
        self._with_sources = with_sources
        self._words = open_trie(folder / TERMS_FILE)
        self._values = (folder / TERM_VALUES_FILE).read_bytes()

    def __getitem__(self, word: str) -> Entry:
        key = self._words.get(word)
        if key is None:
            return Entry()
        source, steps = divmod(self._values[key], _MOST_STEPS + 1)
        zipf = round(_ZIPF_OF_NO_STEP + steps * _ZIPF_STEP, 1) if steps else 0.0
        return Entry(Source(source) if self._with_sources else Source.NONE, zipf)

    def among(self, words: set[str]) -> set[str]:
        return set(filter(self._words.__contains__, words))


def packed(entries: Mapping[str, Entry]) -> tuple[marisa_trie.Trie, bytes]:
    """The contents of a table's two files."""
    words = marisa_trie.Trie(sorted(entries), num_tries=4, cache_size=marisa_trie.TINY_CACHE)
    values = bytearray(len(words))
    for word, key in words.iteritems():
        source, zipf = entries[word]
        steps = min(max(round((zipf - _ZIPF_OF_NO_STEP) / _ZIPF_STEP), 0), _MOST_STEPS)
        values[key] = source << _ZIPF_BITS | steps
    return words, bytes(values)
