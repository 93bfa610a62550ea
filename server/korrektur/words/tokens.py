"""Splits raw text into tokens that keep their offsets."""

from enum import Enum
from typing import NamedTuple

import regex

STAND_IN = "\ufffc"
"""Takes the place of inline code, math and the like. It reads as whatever word fits."""
PICTURE = "\ufffd"
"""The same for emoji, except that it is no part of a word that it touches."""
AS_ELLIPSES = str.maketrans(STAND_IN + PICTURE, "……")
"""Shows both in the files that people read."""

CLITIC = r"(?:n't|'(?:s|d|m|re|ve|ll))"
"""A pattern for the English endings that tokenized text sets apart."""

SENTENCE_ENDS = frozenset(".?!")
MARKS = frozenset(",;:") | SENTENCE_ENDS


class Kind(Enum):
    WORD = "word"
    MARK = "mark"  # punctuation that correctors may change
    CODE = "code"  # stand-ins, URLs, paths and identifiers
    OTHER = "other"  # numbers, dotted abbreviations, quotes, brackets, symbols


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind

    @property
    def is_editable(self) -> bool:
        return self.kind in (Kind.WORD, Kind.MARK)


_RUN = rf"[\p{{L}}\p{{M}}\p{{N}}_{STAND_IN}]++"
_TOKEN = regex.compile(
    rf"""
      (?P<url> (?:[a-z][a-z+]{{1,15}}://|www\.) [^\s<>"«»“”]* [^\s<>"«»“”.,;:!?)\]'’] )
    | (?P<sigil> (?<![^\s(\["“«]) (?:--|[#@$\\]|[~.]{{0,2}}/|\.(?=\p{{Ll}})) (?=[\p{{L}}_]) )?
      (?P<body> {_RUN} (?: (?:['’./@\\=-] | :: | (?<=\d)[,:](?=\d)) {_RUN} )*+ ) (?P<call> \(\) )?
    | \.{{2,}} | (?!\s)\X
    """,
    regex.VERBOSE,
)
_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{M}'’-]*")
_CODE = regex.compile(rf"[_@\\={STAND_IN}{PICTURE}]|::|/.*[./]|\..*/|^\p{{Ll}}+\p{{Lu}}\p{{Ll}}")
_PLAIN = str.maketrans("’‘“”«»„", '\'\'"""""')


def tokenize(text: str) -> list[Token]:
    return [Token(match[0], *match.span(), _kind(match)) for match in _TOKEN.finditer(text)]


def _kind(match: "regex.Match[str]") -> Kind:
    text = match[0]
    if text.isalpha() and text.isascii() and text.islower():  # most tokens, and no pattern is needed
        return Kind.WORD
    if text in MARKS:
        return Kind.MARK
    if match["url"] or match["sigil"] or match["call"] or _CODE.search(text):
        return Kind.CODE
    return Kind.WORD if _WORD.fullmatch(text) else Kind.OTHER


def plain(text: str) -> str:
    """`text` with straight quotes and apostrophes, as the models and word lists have them."""
    return text.translate(_PLAIN)


def capitalize(word: str) -> str:
    return word[:1].upper() + word[1:]


def match_case(word: str, model: str) -> str:
    """`word`, capitalized or in capitals if `model` is."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return capitalize(word) if model[:1].isupper() else word


def words_of(text: str) -> list[str]:
    return [plain(token.text) for token in tokenize(text)]
