"""Finds the subject that an adjective after "er", "blir" and the like agrees with."""

from typing import Any

from korrektur.languages.norwegian import closed_classes as closed
from korrektur.languages.reasons import opens_sentence, skip, tag_at, word_at

_HEADS = ("NOUN", "PRON", "PROPN")
_BEFORE_HEAD = ("DET", "ADJ", "NUM")
_AUXILIARIES = closed.MODALS | closed.PERFECT_AUXILIARIES


def subject_of_predicate(adjective: Any) -> tuple[int, list[Any]] | None:
    """Where the clause starts, and the head of each part of its subject. It is found only if nothing else could be."""
    doc = adjective.doc
    before = _before_modifiers(doc, adjective.i - 1)
    if word_at(doc, before) in ("og", "eller", "men") and tag_at(doc, before - 1) == "ADJ":
        before = _before_modifiers(doc, before - 1)
    if word_at(doc, before) not in closed.COPULAS:
        return _inverted(doc, before)
    verb = before
    while word_at(doc, earlier := _before_adverbs(doc, verb - 1)) in _AUXILIARIES:
        verb = earlier
    return _opening(doc, _before_adverbs(doc, verb - 1))


def _opening(doc: Any, end: int) -> tuple[int, list[Any]] | None:
    """A subject that is all of its clause's opening. In "huset til naboen", the first noun is the head."""
    heads: list[Any] = []
    while phrase := _noun_phrase(doc, end):
        start, head = phrase
        if opens_sentence(doc, start) or tag_at(doc, start - 1) == "SCONJ":
            return start, [head, *heads]
        if word_at(doc, start - 1) == "og":
            heads.insert(0, head)
        elif tag_at(doc, start - 1) != "ADP" or heads:
            break
        end = start - 2
    return None


def _inverted(doc: Any, end: int) -> tuple[int, list[Any]] | None:
    """As in "nå er bilene nye". With a noun before the verb, the one after it may be an object."""
    if not (phrase := _noun_phrase(doc, end)):
        return None
    verb = _before_adverbs(doc, phrase[0] - 1)
    is_inverted = opens_sentence(doc, verb) or opens_sentence(doc, skip(doc, verb - 1, -1, ("ADV",)) + 1)
    return (verb, [phrase[1]]) if word_at(doc, verb) in closed.COPULAS and is_inverted else None


def _noun_phrase(doc: Any, end: int) -> tuple[int, Any] | None:
    """The start and the head of the one that ends there."""
    head = end - (word_at(doc, end) in closed.POSSESSIVES and tag_at(doc, end - 1) == "NOUN")
    return (skip(doc, head - 1, -1, _BEFORE_HEAD) + 1, doc[head]) if tag_at(doc, head) in _HEADS else None


def _before_adverbs(doc: Any, index: int) -> int:
    while word_at(doc, index) in closed.SENTENCE_ADVERBS:
        index -= 1
    return index


def _before_modifiers(doc: Any, index: int) -> int:
    while word_at(doc, index) in closed.SENTENCE_ADVERBS or tag_at(doc, index) in ("ADJ", "ADV"):
        index -= 1
    return index
