"""Characters that a string gives by their number or their name."""

import unicodedata
from contextlib import suppress

from korrektur.words.tokens import STAND_IN


def character_of(escape: str) -> str:
    r"""Of `\xe5`, `\u00e5` or `\N{NAME}`. What is neither a letter nor punctuation is a stand-in."""
    with suppress(KeyError, ValueError, OverflowError):
        character = unicodedata.lookup(escape[3:-1]) if escape[1] == "N" else chr(int(escape[2:], 16))
        if len(character) == 1 and not character.isascii() and unicodedata.category(character)[0] in "LP":
            return character
    return STAND_IN
