"""Why an edit is made, as far as its sentence shows it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol

import regex

from korrektur.words.tokens import CLITIC

_SPACE_BEFORE_JOINED = regex.compile(rf" (?={CLITIC}(?!\w)|[,.;:!?])", regex.IGNORECASE)


class Reason(NamedTuple):
    """With no name, only the type is known."""

    name: str = ""  # in the language's explanations.toml
    facts: Mapping[str, str] = {}
    type: str = ""  # if the lexicon knows better than the tags that typed the edit


class Reasoner(Protocol):
    def reason(self, edit: Any) -> Reason | None:
        """For one of ERRANT's typed edits. None if even the type is in doubt."""

    def is_taste(self, edit: Any) -> bool:
        """Whether the text is as right without the edit."""


def because(name: str, **facts: object) -> Reason:
    return Reason(name, {key: str(value) for key, value in facts.items()})


def phrase(tokens: Iterable[Any]) -> str:
    return _SPACE_BEFORE_JOINED.sub("", " ".join(token.text for token in tokens))


def word_at(doc: Any, index: int) -> str:
    """In lower case, and empty outside the sentence."""
    return str(doc[index].lower_) if 0 <= index < len(doc) else ""


def tag_at(doc: Any, index: int) -> str:
    return str(doc[index].pos_) if 0 <= index < len(doc) else ""


def skip(doc: Any, index: int, step: int, tags: Iterable[str]) -> int:
    """The first place from `index` on whose word has none of these tags."""
    while tag_at(doc, index) in tags:
        index += step
    return index


def opens_sentence(doc: Any, index: int) -> bool:
    return all(token.is_punct for token in doc[:index])


def shared_reason(edit: Any) -> Reason | None:
    """What holds in any language."""
    source, old, new = edit.o_toks.doc, edit.o_toks, edit.c_toks
    neighbours = word_at(source, edit.o_start - 1), word_at(source, edit.o_end)
    if len(old) == 1 and not new and old[0].is_alpha and old[0].lower_ in neighbours:
        return because("doubled-word", word=old[0])
    is_capitalized = len(old) == len(new) == 1 and old[0].text.capitalize() == new[0].text
    if is_capitalized and opens_sentence(new.doc, edit.c_start):
        return because("first-capital")
    following = new.doc[edit.c_start + 1 : edit.c_start + 2]
    is_parted = phrase(new[:1]) == "." and edit.c_start and following.text[:1].isupper()
    if is_parted and [it.lower_ for it in old if it.text != ","] == [it.lower_ for it in new[1:]]:
        return because("new-sentence", last=new.doc[edit.c_start - 1], first=following[0])
    return None
