"""Which edits beside code, math or a reference hold whichever word that stands for."""

from typing import TYPE_CHECKING

from rapidfuzz.distance import OSA

from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from errant.edit import Edit as ErrantEdit
    from spacy.tokens import Token

_ARTICLE_OF_ANY_NOUN = "the"  # whatever its sound and number; Norwegian has none
_NOUNS = ("NOUN", "PROPN")
_VERBS = ("VERB", "AUX")
_CHOSEN_BY_THE_NEXT_WORD = ("DET", "ADP", "ADJ", "NUM", "PRON")


def holds_after_code(edit: "ErrantEdit", lexicon: Lexicon) -> bool:
    """A verb agrees with another word in "Figure X shows", "calls to X are" and "these X are", but not in "if X is"."""
    if not _inflects(edit):
        return _mends_typo(edit)
    if edit.c_start < 2 or edit.c_toks[0].pos_ not in _VERBS:
        return False
    before = edit.c_toks.doc[edit.c_start - 2]
    if before.pos_ in ("ADP", "PART", "DET"):
        return bool(before.lower_ != _ARTICLE_OF_ANY_NOUN)
    # The parser often mistakes a first word, such as "Figure" or "Suppose".
    is_listed_noun = any(it.word_class == "noun" for it in lexicon.readings(before.lower_))
    return is_listed_noun and (before.pos_ in _NOUNS or (before.is_title and before.pos_ in ("ADJ", "VERB")))


def holds_before_code(edit: "ErrantEdit") -> bool:
    """The article belongs to "file" in "the X file". Whether it is "a" or "an" would turn on the code's sound."""
    if _inflects(edit):
        return bool(edit.c_toks[0].pos_ == "VERB" and edit.c_toks[0].lemma_ != "be")
    if not edit.o_toks and len(edit.c_toks) == 1:
        is_modifier = any(it.pos_ == "NOUN" for it in edit.c_toks.doc[edit.c_end + 1 : edit.c_end + 2])
        return is_modifier and edit.c_toks[0].lower_ == _ARTICLE_OF_ANY_NOUN
    return _mends_typo(edit)


def _inflects(edit: "ErrantEdit") -> bool:
    return any(
        old.lemma_ == new.lemma_ or old.lower_.removesuffix("s") == new.lower_.removesuffix("s")
        for old, new in _word_for_word(edit)
    )


def _mends_typo(edit: "ErrantEdit") -> bool:
    """As in "is" for "if", but not "in" for "on"."""
    return any(
        OSA.distance(old.lower_, new.lower_) == 1 and (old.pos_ != new.pos_ or new.pos_ not in _CHOSEN_BY_THE_NEXT_WORD)
        for old, new in _word_for_word(edit)
        if old.is_alpha and new.is_alpha
    )


def _word_for_word(edit: "ErrantEdit") -> list[tuple["Token", "Token"]]:
    """The old word and the new one, or nothing if the edit is of another shape."""
    return [(edit.o_toks[0], edit.c_toks[0])] if len(edit.o_toks) == len(edit.c_toks) == 1 else []
