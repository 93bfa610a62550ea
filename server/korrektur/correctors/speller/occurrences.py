"""Finds the words of a sentence that are not plainly right, with what their place in it says."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from korrektur.correctors.speller.vocabulary import Vocabulary
from korrektur.words.changes import has_capital_anyway
from korrektur.words.tokens import Kind, Token, plain, tokenize

_LONGEST_SMALL_WORD = 4
_TWO_WORDS = regex.compile(r"\p{Latin}{4,}/\p{Latin}{4,}")


class Context(NamedTuple):
    """A word has at most one of the first three."""

    capital_anyway: bool = False  # it starts a sentence, or stands in a title
    capital_of_name: bool = False
    capitals_of_acronym: bool = False
    hyphenated: bool = False
    beside_capital: bool = False
    beside_unlisted: bool = False


class Occurrence(NamedTuple):
    """A word, or one part of it without hyphens and genitive ending."""

    before: str
    part: str
    after: str
    context: Context


def normalized(word: str) -> str:
    return unicodedata.normalize("NFC", plain(word))


def in_sentence(sentence: str, vocabulary: Vocabulary) -> Iterator[tuple[Token, list[Occurrence]]]:
    tokens = [part for token in tokenize(sentence) for part in _alternatives(token)]
    unlisted = [token.kind is Kind.WORD and not _is_right(token.text, vocabulary) for token in tokens]
    if not any(unlisted):
        return
    listed = [
        it.text for it, is_unlisted in zip(tokens, unlisted, strict=True) if it.kind is Kind.WORD and not is_unlisted
    ]
    is_shouted = _are_shouted(listed, vocabulary)
    is_title = _are_title(listed, vocabulary)
    for index, token in enumerate(tokens):
        if not unlisted[index]:
            continue
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(tokens) and tokens[at].kind is Kind.WORD]
        is_in_shout = is_shouted or _are_shouted(
            [tokens[at].text for at in beside if tokens[at].text.isupper()], vocabulary
        )
        has_capital_beside = any(tokens[at].text[0].isupper() and not has_capital_anyway(tokens, at) for at in beside)
        place = Context(
            capital_anyway=is_title or has_capital_anyway(tokens, index),
            beside_capital=has_capital_beside and not (is_title or is_in_shout),
            beside_unlisted=any(unlisted[at] for at in beside),
        )
        word = normalized(token.text)
        if found := in_word(word, vocabulary, place, is_shouted=is_in_shout and word.isupper()):
            yield token, found


def _alternatives(token: Token) -> list[Token]:
    """The two words of "goals/design". Short ones are more often units or a path."""
    if token.kind is not Kind.OTHER or not _TWO_WORDS.fullmatch(token.text):
        return [token]
    first, second = token.text.split("/")
    slash = token.start + len(first)
    return [Token(first, token.start, slash, Kind.WORD), Token(second, slash + 1, token.end, Kind.WORD)]


def in_word(word: str, vocabulary: Vocabulary, place: Context, *, is_shouted: bool = False) -> list[Occurrence]:
    """Capitals say nothing in a shout, so there a word is weighed as if it had none."""
    if vocabulary.is_right(word):
        return []
    parts = word.split("-")
    found = []
    for index, whole in enumerate(parts):
        part = whole[:-2] if whole.lower().endswith("'s") else whole
        is_prefix = index + 1 < len(parts) and part.lower() in vocabulary.manifest.prefixes
        if len(part) < 2 or is_prefix or vocabulary.is_right(part):
            continue
        is_capitalized = part[0].isupper() and part[1:].islower()
        context = place._replace(
            capital_anyway=is_capitalized and place.capital_anyway,
            capital_of_name=is_capitalized and not place.capital_anyway,
            capitals_of_acronym=not (is_capitalized or part.islower() or is_shouted),
            hyphenated=len(parts) > 1,
        )
        before, after = "-".join([*parts[:index], ""]), "-".join([whole[len(part) :], *parts[index + 1 :]])
        found.append(Occurrence(before, part, after, context))
    return found


def _is_right(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.is_right(text) or all(map(vocabulary.is_right, normalized(text).split("-")))


def _are_shouted(words: Sequence[str], vocabulary: Vocabulary) -> bool:
    ordinary = [word for word in words if len(word) > 1 and _is_ordinary(word, vocabulary)]
    return bool(ordinary) and all(map(str.isupper, ordinary))


def _are_title(words: Sequence[str], vocabulary: Vocabulary) -> bool:
    ordinary = [word for word in words if _is_ordinary(word, vocabulary)]
    lowered = [word for word in ordinary if word.islower()]
    return 2 * len(lowered) <= len(ordinary) and all(len(word) <= _LONGEST_SMALL_WORD for word in lowered)


def _is_ordinary(word: str, vocabulary: Vocabulary) -> bool:
    """Whether it is mostly written in lower case."""
    return vocabulary.lexicon.usual_case(word).islower()
