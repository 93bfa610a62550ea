"""Coarse error types for Bokmål, under ERRANT's names."""

from typing import Any

from korrektur.words.lexicon import Lexicon

_CATEGORIES = {
    **{name: name for name in ("ADJ", "ADV", "DET", "NOUN", "PART", "PRON", "PUNCT", "VERB")},
    **{"ADP": "PREP", "AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ", "PROPN": "NOUN"},
}


class NorwegianClassifier:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def __call__(self, edit: Any) -> str:
        old, new = list(edit.o_toks), list(edit.c_toks)
        # A capital that only follows from the change before it does not count.
        if old and new and len(old) + len(new) > 2 and old[-1].lower == new[-1].lower:
            old, new = old[:-1], new[:-1]
        if not old or not new:
            return f"M:{_category(new)}" if new else f"U:{_category(old)}"
        return f"R:{self._replacement_category(old, new)}"

    def _replacement_category(self, old: list[Any], new: list[Any]) -> str:
        written, meant = ([token.lower_ for token in side] for side in (old, new))
        if "".join(meant).replace("-", "") in {link.join(written).replace("-", "") for link in ("", "s", "e")}:
            return "ORTH"
        if sorted(written) == sorted(meant):
            return "WO"
        if len(old) == len(new) == 1 and old[0].is_alpha:
            if {written[0], meant[0]} == {"og", "å"}:
                return "PART"
            if not self._lexicon.accepts(old[0].text):
                return "SPELL"
            is_inflection = any(meant[0] in forms for forms in self._lexicon.inflections(written[0]).values())
            if is_inflection and _category(new) in ("ADJ", "NOUN", "VERB"):
                return "MORPH"
        return _category(old + new)


def _category(tokens: list[Any]) -> str:
    categories = {_CATEGORIES.get(token.pos_, "OTHER") for token in tokens}
    return categories.pop() if len(categories) == 1 else "OTHER"
