"""Edits that are a matter of taste in any language."""

from typing import Any

from rapidfuzz.distance import OSA

from korrektur.words.lexicon import Lexicon

_CONTENT_TYPES = ("R:NOUN", "R:VERB", "R:ADJ", "R:ADV")
_SMALL_WORD_ZIPF = 5.4
_LEAST_DISTANCE = 0.5


def adds_comma(edit: Any) -> bool:
    """Between two words."""
    return not edit.o_toks and edit.c_toks.text == "," and 0 < edit.c_start < len(edit.c_toks.doc) - 1


def is_synonym(edit: Any, lexicon: Lexicon) -> bool:
    """One real word for an unlike one. Among words as common as "make" and "do", the choice is grammar."""
    if edit.type not in _CONTENT_TYPES or not len(edit.o_toks) == len(edit.c_toks) == 1:
        return False
    old, new = edit.o_toks[0].lower_, edit.c_toks[0].lower_
    is_small = min(lexicon.zipf(old), lexicon.zipf(new)) >= _SMALL_WORD_ZIPF
    return lexicon.accepts(old) and not is_small and OSA.normalized_distance(old, new) > _LEAST_DISTANCE
