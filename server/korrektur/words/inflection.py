"""Undoes regular inflection, for words whose paradigm no table has."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from korrektur.words.tokens import plain

_SHORTEST_STEM = 2


def stems(word: str, inflections: Sequence[Mapping[str, Sequence[str]]]) -> set[str]:
    """The word, and each entry of a dictionary that would cover it, in the word's own case.

    `inflections` is a speller manifest's. Each of its tables is a layer of endings, the outermost first, such as a
    genitive on a plural. A table maps a pattern for an ending to what the stem may have in its place.
    """
    found = {word, plain(word)}
    for layer in inflections:
        found |= {
            form[: match.start()] + (new.upper() if form.isupper() else new)
            for form in found
            for ending, replacements in layer.items()
            if (match := _at_end(ending).search(form, _SHORTEST_STEM))
            for new in replacements
        }
    return found


@cache
def _at_end(ending: str) -> re.Pattern[str]:
    return re.compile(f"(?:{ending})$", re.IGNORECASE)
