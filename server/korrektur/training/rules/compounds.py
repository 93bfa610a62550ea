"""Which compounds edited text nearly always writes closed, open or with hyphens."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from korrektur.words.lexicon import Lexicon

_RUN = regex.compile(r"(?<![\w/.`-])[a-z]++(?:[ -][a-z]++)*(?![\w/`'’-]|\.\w)")
_LONGEST_COMPOUND = 4
_SHORTEST_HALF = 3
_LEAST_ZIPF = 3.6
_FEWEST_CLOSED = 15
_FEWEST_HYPHENATED = 5
_FEWEST_SOURCES = 2
_MOST_STRAYS = 0.06
_PREFIXES = frozenset(
    {"anti", "auto", "bi", "co", "de", "inter", "micro", "multi", "neo", "non", "post", "pre", "re", "semi", "sub"}
)


@dataclass
class Spellings:
    """How often each word, pair of words and open form of a hyphenated word is used."""

    anywhere: Counter[str] = field(default_factory=Counter)
    before_noun: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    """For a hyphenated word, how many corpora have it."""


def count_spellings(corpora: Iterable[Iterable[str]], is_noun: Callable[[str], bool]) -> Spellings:
    counts = Spellings()
    runs: list[str] = []
    for paragraphs in corpora:
        found = [run for text in paragraphs for run in _RUN.findall(text)]
        counts.sources.update({word for run in found if "-" in run for word in run.split() if "-" in word})
        runs += found
    long_ones = {word.replace("-", " ") for word in counts.sources if 1 < word.count("-") < _LONGEST_COMPOUND}
    openings = {tuple(phrase.split()[:2]) for phrase in long_ones}
    for words in map(str.split, runs):
        spans = [(word, at + 1) for at, word in enumerate(words)]
        for at, pair in enumerate(pairwise(words)):
            spans.append((" ".join(pair), at + 2))
            if pair in openings:
                longer = ((" ".join(words[at:stop]), stop) for stop in range(at + 3, at + _LONGEST_COMPOUND + 1))
                spans += [(text, stop) for text, stop in longer if text in long_ones and stop <= len(words)]
        counts.anywhere.update(text for text, _ in spans)
        counts.before_noun.update(text for text, stop in spans if stop < len(words) and is_noun(words[stop]))
    return counts


def closed_compounds(counts: Spellings, lexicon: Lexicon, can_stand_apart: Callable[[str], bool]) -> Iterator[str]:
    """Words whose halves hardly ever stand side by side, and would seldom do so by chance."""
    uses = counts.anywhere
    total = sum(count for text, count in uses.items() if " " not in text)
    for word, count in sorted(uses.items()):
        if count < _FEWEST_CLOSED or not word.isalpha() or word not in lexicon:
            continue
        for cut in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1):
            first, second = word[:cut], word[cut:]
            if min(lexicon.zipf(first), lexicon.zipf(second)) < _LEAST_ZIPF or can_stand_apart(first + " " + second):
                continue
            by_chance = uses[first] * uses[second] / total
            if uses[f"{first} {second}"] + by_chance <= _MOST_STRAYS * count:
                yield f"{first} {second}"


def unhyphenated_compounds(counts: Spellings, lexicon: Lexicon) -> Iterator[str]:
    """Closed words that a few writers hyphenate. After a prefix, a hyphen is a matter of house style."""
    for word, count in sorted(counts.anywhere.items()):
        first, _, second = word.partition("-")
        closed = counts.anywhere[first + second]
        is_compound = second.isalpha() and first not in _PREFIXES and min(len(first), len(second)) >= 2
        if is_compound and closed >= _FEWEST_CLOSED and count <= _MOST_STRAYS * closed and first + second in lexicon:
            yield word


def hyphenated_compounds(counts: Spellings, uses: Counter[str], share: float) -> Iterator[str]:
    """The open forms of the words that have their hyphens in at least `share` of `uses`."""
    for word, count in sorted(uses.items()):
        parts = word.split("-")
        is_compound = 1 < len(parts) <= _LONGEST_COMPOUND and " " not in word and min(map(len, parts)) > 1
        if is_compound and count >= _FEWEST_HYPHENATED and counts.sources[word] >= _FEWEST_SOURCES:
            closed = uses["".join(parts)]
            if count >= share * (count + uses[" ".join(parts)]) and count > closed:
                yield " ".join(parts)
