"""Fills in a rule's replacement from the words that it matched."""

from collections.abc import Callable, Mapping

import regex

from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import capitalize, match_case, plain

_FIELD = regex.compile(
    r"\{(?P<key>\w+)(?:\[(?P<start>-?\d+)?:(?P<stop>-?\d+)?\])?(?::(?P<form>[\w.-]+))?\}|(?P<lemma>[\p{L}-]++)\*"
)
_FORMS: dict[str, Callable[[str], str]] = {
    "": str,
    "lower": str.lower,
    "upper": str.upper,
    "capital": capitalize,
    "title": str.capitalize,
    "closed": lambda text: regex.sub(r"[\s-]", "", text),
    "open": lambda text: text.replace("-", " "),
    "hyphenated": lambda text: "-".join(text.split()),
}


class _NoSuchForm(Exception):
    """The lexicon cannot inflect a word as the template asks."""


def fill(template: str, fields: Mapping[str, str], lexicon: Lexicon, slots: list[str]) -> str | None:
    """A starred lemma takes the first of `slots` that it has. With none, the match was uninflected, and so is it."""

    def inflected(forms: Mapping[str, list[str]], wanted: list[str]) -> str:
        for slot in wanted:
            if slot in forms:
                return forms[slot][0]
        raise _NoSuchForm

    def value(field: "regex.Match[str]") -> str:
        if lemma := field["lemma"]:
            classes = {slot.partition(".")[0] for slot in slots}
            forms = {slot: it for name in classes for slot, it in lexicon.paradigm(lemma, name).items()}
            return inflected(forms, slots) if slots else lemma
        letters = slice(*(int(edge) if edge else None for edge in field.group("start", "stop")))
        text, form = fields[field["key"]][letters], field["form"] or ""
        if form == "usual":
            return lexicon.usual_case(text)
        if form in _FORMS:
            return _FORMS[form](text)
        return match_case(inflected(lexicon.inflections(plain(text).lower()), [form]), text)

    try:
        return _FIELD.sub(value, template)
    except _NoSuchForm:
        return None
