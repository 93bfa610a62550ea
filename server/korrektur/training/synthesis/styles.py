"""Rewrites sentences in the terse styles of headings and commit subjects."""

import re
from random import Random

from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import capitalize

_ARTICLE = re.compile(r"(?<= )(?:a|an|the) ")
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
