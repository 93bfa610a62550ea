"""Rewrites sentences in the terse styles of headings and commit subjects."""

import re
from collections.abc import Iterator
from random import Random

from korrektur.training.treebanks import TreeWord, subtrees
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import capitalize

_ARTICLE = re.compile(r"(?<= )(?:a|an|the) ")
_FRAGMENT_WORDS = range(1, 9)
_NO_ARTICLES_SHARE = 0.5
_LONGEST_MINOR_WORD = 4
_MINOR_WORD_ZIPF = 6.2


def is_imperative(sentence: str, lexicon: Lexicon) -> bool:
    first, _, rest = sentence.partition(" ")
    is_verb = any(reading.slot == "verb.base" for reading in lexicon.readings(first.lower())[:2])
    return is_verb and bool(_ARTICLE.match(f" {rest}", 1))


def terse(sentence: str, random: Random) -> str:
    sentence = sentence.rstrip(".:")
    return _ARTICLE.sub("", sentence) if random.random() < _NO_ARTICLES_SHARE else sentence


def title_case(text: str, lexicon: Lexicon) -> str:
    def is_minor(word: str) -> bool:
        return len(word) <= _LONGEST_MINOR_WORD and lexicon.zipf(word) > _MINOR_WORD_ZIPF and not lexicon.readings(word)

    return " ".join(word if is_minor(word) or not word.islower() else capitalize(word) for word in text.split())


def phrases(tree: list[TreeWord]) -> Iterator[str]:
    """Noun and verb phrases that read like headings, list items and table cells."""
    for head, span in zip(tree, subtrees(tree), strict=True):
        words = tree[min(span) : max(span) + 1]
        if head.pos not in ("NOUN", "VERB") or len(words) != len(span):
            continue
        while words and words[0].pos in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PART", "DET"):
            words = words[1:]
        is_phrase = head.pos == "NOUN" or (words and words[0] is head)
        is_plain = all(word.text.isalnum() and "Typo" not in word.features for word in words)
        if is_phrase and is_plain and len(words) in _FRAGMENT_WORDS:
            yield " ".join(word.text for word in words)
