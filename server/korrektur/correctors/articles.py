"""Chooses between "a" and "an" by the next word's sound, which subwords hide from the networks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import regex

from korrektur.edits import Edit
from korrektur.words.changes import has_capital_anyway
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Token, match_case

_SMALL_WORD_ZIPF = 5.9
_SPOKEN_AS_A_WORD = regex.compile(r"(?=.*[aeiou])[a-z]{3,}")


class ArticleSounds:
    def __init__(self, patterns: Mapping[str, str], lexicon: Lexicon, confidence: float) -> None:
        """Each article has a pattern for the start of the words that need it."""
        self._patterns = {article: regex.compile(pattern) for article, pattern in patterns.items()}
        self._lexicon = lexicon
        self._confidence = confidence

    def edits(self, tokens: Sequence[Token]) -> Iterator[Edit]:
        for index, (token, after) in enumerate(pairwise(tokens)):
            article, word = token.text.lower(), after.text.partition("-")[0]
            is_article = article in self._patterns and (token.text == article or has_capital_anyway(tokens, index))
            if is_article and self._may_follow_article(word, is_alone=word == after.text):
                for other, pattern in self._patterns.items():
                    if other != article and pattern.match(word):
                        yield Edit(token.start, token.end, match_case(other, token.text), self._confidence)

    def _may_follow_article(self, word: str, *, is_alone: bool) -> bool:
        """Before "or" or "equals", "a" is a name. Abbreviations are said in more than one way."""
        slots = {reading.slot for reading in self._lexicon.readings(word)}
        zipf = self._lexicon.zipf(word)
        is_small = zipf >= _SMALL_WORD_ZIPF and not any(slot.startswith("adjective") for slot in slots)
        is_other_class = is_small or "verb.third" in slots
        return bool(zipf and _SPOKEN_AS_A_WORD.fullmatch(word)) and not (is_alone and is_other_class)
