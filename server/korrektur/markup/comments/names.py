"""Tells the identifiers in a comment from its words."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import regex

from korrektur.runtime.manifests import SpellerManifest, builtin_manifest
from korrektur.words.lexicon import Lexicon

_NAME = regex.compile(r"\w++")
_SHAPED_LIKE_CODE = regex.compile(r"[_$#\\*+]|::|->|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\p{L}{2}\.\p{L}{2}|\p{Ll}\d")
_ENDING = regex.compile(r"(?:['’](?:s|d|ed|ing)|s|ed|ing)$")
_NOT_AFTER_ARTICLE = regex.compile(r"[,.;:)]|$| (?:and|or|is|to|in|by|as|if|of|with|from|into|has|must|may)(?![\w-])")
_WITHIN_SENTENCE = regex.compile(r"(?<=\p{Ll},? )")
_NAME_AS_VERB = regex.compile(r"(?P<name>\w++)['’](?:d|ed|ing)")  # as in "malloc'd"
_ONE_LETTER_WORDS = "aiå"


class Names:
    """Those that a file's code uses. One that is also a word, such as "value", is read as the word."""

    def __init__(self, code: Iterable[str]) -> None:
        self._as_written = set(_NAME.findall(unicodedata.normalize("NFC", " ".join(code))))
        self._names = set(map(str.lower, self._as_written))

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._names

    def is_code(self, word: str, text: str, position: int) -> bool:
        if len(word) == 1:
            return self._is_variable(word, text, position)
        if _SHAPED_LIKE_CODE.search(word):
            return True
        if word[0].isupper() and word in self._as_written and _WITHIN_SENTENCE.match(text, position):
            return True
        if verb := _NAME_AS_VERB.fullmatch(word):
            return not _english().lists(verb["name"])
        return (word in self or _ENDING.sub("", word) in self) and not word.isdigit() and not _english().lists(word)

    def _is_variable(self, letter: str, text: str, position: int) -> bool:
        if not letter.islower() or text[position - 1 : position] not in " (" or text.startswith("-", position + 1):
            return False
        if letter not in _ONE_LETTER_WORDS:
            return letter.isascii()
        if letter == "i":  # a Norwegian preposition
            return letter in self and not _seems_norwegian(text, position)
        return letter in self and bool(_NOT_AFTER_ARTICLE.match(text, position + 1))


def _seems_norwegian(text: str, position: int) -> bool:
    nearby = _NAME.findall(text, max(0, position - 40), position + 40)
    return 3 * sum(not _english().lists(word) for word in nearby) > len(nearby)


@cache
def _english() -> Lexicon:
    speller = builtin_manifest("en-speller", SpellerManifest)
    return Lexicon(speller.folder, compounds=False, genitives=speller.genitives, variants={})
