"""Bokmål's error types: ERRANT's operations and word classes, and what Norwegian needs besides."""

from itertools import product
from typing import Any

from rapidfuzz.distance import OSA, Prefix

from korrektur.languages.norwegian import closed_classes as closed
from korrektur.languages.norwegian.compounds import is_written_as_one
from korrektur.languages.norwegian.morphology import FINITE, WORD_CLASSES, Inflection, Morphology, undoubled
from korrektur.languages.norwegian.order import is_reordering, order_category
from korrektur.words.lexicon import Lexicon

_CATEGORIES = {
    **{name: name for name in ("ADJ", "ADV", "DET", "NOUN", "PRON", "VERB")},
    **{"ADP": "PREP", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ", "PROPN": "NOUN", "PART": "ADV"},
}
_LEAST_LIKENESS = 0.5  # of a misspelling to its word
_SHORTEST_STEM = 4
_ENDING = 3  # letters


class NorwegianClassifier:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._morphology = Morphology(lexicon)

    def classify(self, edit: Any) -> Any:
        edit.type = self._type(list(edit.o_toks), list(edit.c_toks)) if edit.o_str != edit.c_str else "UNK"
        return edit

    def _type(self, old: list[Any], new: list[Any]) -> str:
        # A capital that only follows from the change before it does not count.
        if old and new and len(old) + len(new) > 2 and old[-1].lower == new[-1].lower:
            return self._type(old[:-1], new[:-1])
        if not old or not new:
            return f"M:{_category(new)}" if new else f"U:{_category(old)}"
        return f"R:{self._replacement(old, new)}"

    def _replacement(self, old: list[Any], new: list[Any]) -> str:
        if _category(old + new) == "PUNCT":
            return "PUNCT"
        if _is_genitive(old, new):
            return "NOUN:GEN"
        if is_written_as_one(old, new):
            return "ORTH:SPLIT"
        if is_written_as_one(new, old):
            return "ORTH:JOIN"
        if _letters(old) == _letters(new):
            return "ORTH"
        if len(old) == len(new) == 1:
            return self._small_word(old[0], new[0]) or self._word(old[0], new[0])
        if is_reordering(old, new):
            return order_category(old, new, self._morphology)
        return self._phrase(old, new) or _category(old + new)

    def _small_word(self, old: Any, new: Any) -> str | None:
        pair = {old.lower_, new.lower_}
        if pair == {"og", "å"}:
            return "PART:OG"
        if pair & closed.REFLEXIVE_POSSESSIVES and pair & closed.OTHERS_POSSESSIVES:
            return "PRON:POSS"
        is_pronoun = new.pos_ == "PRON" and new.lower_ not in closed.POSSESSIVES
        if closed.are_forms_of_one_determiner(*pair):
            return "PRON:FORM" if is_pronoun else "DET:AGR"
        if pair <= closed.THIRD_PERSON or pair in map(set, closed.OBJECT_FORMS.items()):
            return "PRON:FORM"
        return None

    def _word(self, old: Any, new: Any) -> str:
        written, meant = old.lower_, new.lower_
        if not (written[0].isalpha() and meant[0].isalpha()):
            return "OTHER"
        if inflection := self._morphology.inflection(written, meant, new.pos_):
            is_same_form = inflection.old == inflection.new and written[-_ENDING:] == meant[-_ENDING:]
            return "SPELL" if is_same_form else _inflection_category(inflection)
        is_alike = OSA.normalized_similarity(written, meant) >= _LEAST_LIKENESS
        if undoubled(written) == undoubled(meant) or (is_alike and not self._lexicon.accepts(old.text)):
            return "SPELL"
        is_open = new.pos_ in WORD_CLASSES
        if is_alike and OSA.distance(written, meant) == 1 and (is_open or old.pos_ != new.pos_):
            return "SPELL"
        stem = Prefix.similarity(written, meant)
        if is_open and stem >= _SHORTEST_STEM and 2 * stem >= max(len(written), len(meant)):
            return "MORPH"
        return _category([old, new] if self._lexicon.accepts(old.text) else [new])

    def _phrase(self, old: list[Any], new: list[Any]) -> str | None:
        """One word in two forms, with the small words that belong to each."""
        inflection = self._morphology.inflection(old[-1].lower_, new[-1].lower_, new[-1].pos_)
        small = {token.lower_ for token in old[:-1] + new[:-1]}
        if not inflection:
            return None
        if inflection.word_class == "adjective":
            return "ADJ:FORM" if small <= closed.DEGREE_WORDS else None
        if inflection.word_class == "noun":
            return "NOUN:DEF" if small <= closed.ARTICLES | closed.DEMONSTRATIVES else None
        if small <= closed.PERFECT_AUXILIARIES | closed.MODALS:
            return "VERB:TENSE"
        is_verbal = all(token.pos_ in ("AUX", "VERB", "PART") for token in old[:-1] + new[:-1])
        return "VERB:FORM" if is_verbal else None


def _inflection_category(inflection: Inflection) -> str:
    word_class, _, old, new = inflection
    if word_class == "adjective":
        degrees = [{slot.partition("-")[0] for slot in side} & {"comparative", "superlative"} for side in (old, new)]
        return "ADJ:AGR" if degrees[0] == degrees[1] and old != new else "ADJ:FORM"
    if not old or old == new:
        return f"{word_class.upper()}:INFL"
    if word_class == "verb":
        return "VERB:TENSE" if old & FINITE and new & FINITE else "VERB:FORM"
    keeps_number = any(a != b and a.partition("-")[0] == b.partition("-")[0] for a, b in product(old, new))
    return "NOUN:DEF" if keeps_number else "NOUN:NUM"


def _is_genitive(old: list[Any], new: list[Any]) -> bool:
    """An -s comes or goes on a noun, or it is set apart or given an apostrophe, or "sin" stands for it."""
    written, meant = ("".join(token.lower_ for token in side) for side in (old, new))
    if new[0].pos_ not in ("NOUN", "PROPN") or written == meant:
        return len(old) == 2 and old[1].lower_ == "s" and len(new) == 1
    bare = [word.replace("'", "").replace("’", "") for word in (written, meant)]
    is_paraphrase = len(old) == 2 and old[1].lower_ in closed.REFLEXIVE_POSSESSIVES and meant == old[0].lower_ + "s"
    following = new[-1].doc[new[-1].i + 1 : new[-1].i + 2]
    owns = any(token.pos_ in ("NOUN", "ADJ", "DET", "NUM", "PROPN") for token in following)
    return is_paraphrase or bare[0] in (bare[1], bare[1] + "s") or (owns and bare[0] + "s" == bare[1])


def _letters(tokens: list[Any]) -> str:
    return "".join(letter for token in tokens for letter in token.lower_ if letter.isalnum())


def _category(tokens: list[Any]) -> str:
    categories = {
        "PUNCT" if token.is_punct else "PART" if token.lower_ == "å" else _CATEGORIES.get(token.pos_, "OTHER")
        for token in tokens
    }
    return categories.pop() if len(categories) == 1 else "OTHER"
