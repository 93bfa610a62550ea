"""The reasons for agreement and definiteness: which word in the phrase decides the form of another."""

from typing import Any

from korrektur.languages.norwegian import closed_classes as closed
from korrektur.languages.norwegian.closed_classes import FEMININE, MASCULINE, NEUTER, PLURAL
from korrektur.languages.norwegian.morphology import Inflection, Morphology
from korrektur.languages.norwegian.predicates import subject_of_predicate
from korrektur.languages.reasons import Reason, because, phrase, skip, tag_at, word_at

_NOMINAL = ("NOUN", "ADJ")
_MODIFIERS = ("ADJ", "ADV")
_SUBJECT_AGREEMENTS = {
    **dict.fromkeys(("vi", "de", "dere", "disse", "me", "dei", "desse"), PLURAL),
    **dict.fromkeys(("det", "dette"), NEUTER),
    **dict.fromkeys(("jeg", "du", "han", "hun", "den", "denne", "eg", "ho"), MASCULINE),
}
_SPECIFYING = closed.PLURAL_QUANTIFIERS | closed.POSSESSIVES
_INDEFINITE_QUANTIFIERS = {"mange", "flere", "noen", "fleire", "nokre"}
_ADJECTIVE_SLOTS = {MASCULINE: "common", FEMININE: "common", NEUTER: "neuter", PLURAL: "plural"}


class NounPhrases:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology

    def determiner(self, old: Any, new: Any) -> Reason | None:
        follows_noun = new.lower_ in closed.POSSESSIVES and self._is_definite(new.doc, new.i - 1)
        noun = new.doc[new.i - 1] if follows_noun else self._head(new)
        if noun is None:
            return None
        possible = self._agreements(noun)
        fitting = possible & closed.agreements_of(new.lower_)
        # "barn" is plural too, but the writer's article shows which number was meant.
        meant = possible if PLURAL in fitting or PLURAL in closed.agreements_of(old.lower_) else possible - {PLURAL}
        if not fitting or meant & closed.agreements_of(old.lower_):
            return None
        return _agreement(meant, noun, new)

    def adjective(self, new: Any, inflection: Inflection) -> Reason | None:
        doc, noun = new.doc, self._head(new)
        gained = inflection.new - inflection.old
        opener = skip(doc, new.i - 1, -1, _MODIFIERS)
        if noun is not None and word_at(doc, opener) in closed.DEMONSTRATIVES | closed.POSSESSIVES:
            is_definite = tag_at(doc, opener) == "DET" or word_at(doc, opener) in closed.POSSESSIVES
            facts = {"word": doc[opener], "phrase": phrase(doc[opener : noun.i + 1])}
            return because("definite-adjective", **facts) if is_definite and "definite" in gained else None
        if noun is not None:
            possible = self._agreements(noun)
            if word_at(doc, opener) in closed.SINGULAR_QUANTIFIERS:
                possible -= {PLURAL}
            slots = {_ADJECTIVE_SLOTS[agreement] for agreement in possible}
            return _agreement(possible, noun, new) if slots and slots <= gained else None
        return self._predicative(new, gained)

    def _predicative(self, new: Any, gained: frozenset[str]) -> Reason | None:
        if not (subject := subject_of_predicate(new)):
            return None
        doc, (start, heads) = new.doc, subject
        head = heads[0]
        if len(heads) > 1:
            is_named = all(it.pos_ != "NOUN" or self._is_definite(doc, it.i) for it in heads)
            possible = {PLURAL} if is_named else set()
        elif head.lower_ in _SUBJECT_AGREEMENTS:
            possible = {_SUBJECT_AGREEMENTS[head.lower_]}
        else:  # "grønnsaker er sunt" does not agree
            is_specific = self._is_definite(doc, head.i) or word_at(doc, head.i - 1) in _SPECIFYING
            possible = self._agreements(head) if is_specific else set()
        if not possible or not {_ADJECTIVE_SLOTS[agreement] for agreement in possible} <= gained:
            return None
        named = phrase(doc[head.i : heads[-1].i + 1])
        return because("predicative", subject=named, phrase=phrase(doc[start : new.i + 1]))

    def article(self, new: Any) -> Reason | None:
        """For a "den", "det" or "de" that is added."""
        noun = self._head(new) if new.lower_ in closed.DEMONSTRATIVES and tag_at(new.doc, new.i + 1) == "ADJ" else None
        if noun is None or not self._is_definite(new.doc, noun.i):
            return None
        return because("article-before-adjective", phrase=phrase(new.doc[new.i : noun.i + 1]))

    def noun(self, category: str, new: Any, inflection: Inflection) -> Reason | None:
        doc = new.doc
        opener = new.i - 1
        while tag_at(doc, opener) == "ADJ" and word_at(doc, opener) not in closed.PLURAL_QUANTIFIERS:
            opener -= 1
        word = word_at(doc, opener)
        facts = {"word": doc[opener], "phrase": phrase(doc[opener : new.i + 1])} if word else {}
        sides = inflection.new, inflection.old
        is_definite, was_definite = (all(slot.endswith("definite") for slot in side) for side in sides)
        if category == "NOUN:NUM":
            is_plural, was_plural = (any(it.startswith("plural") for it in side) for side in sides)
            if is_plural == was_plural:
                return None
            deciding = closed.PLURAL_QUANTIFIERS if is_plural else closed.SINGULAR_QUANTIFIERS
            number = "plural" if is_plural else "singular"
            return because(f"{number}-after", **facts) if word in deciding else because(f"{number}-noun")
        if is_definite == was_definite:
            return None
        if is_definite and word in closed.DEMONSTRATIVES and tag_at(doc, opener) == "DET":
            return because("double-definite", **facts)
        if is_definite and word_at(doc, new.i + 1) in closed.POSSESSIVES and tag_at(doc, new.i + 2) not in _NOMINAL:
            return because("definite-before", word=doc[new.i + 1], phrase=phrase(doc[new.i : new.i + 2]))
        is_indefinite_opener = word in closed.SINGULAR_QUANTIFIERS | closed.POSSESSIVES | _INDEFINITE_QUANTIFIERS
        if not is_definite and is_indefinite_opener:
            return because("indefinite-after", **facts)
        return because("definite-noun" if is_definite else "indefinite-noun")

    def gender_ending(self, old: Any, new: Any, inflection: Inflection) -> Reason | None:
        genders = self._morphology.genders(new.lower_)
        has_other_ending = old.lower_[:-1] == new.lower_[:-1] and {old.lower_[-1], new.lower_[-1]} == {"n", "t"}
        if has_other_ending and "singular-definite" in inflection.new and (name := _name(genders)):
            return because(name, noun=inflection.lemma, phrase=new)
        return None

    def _agreements(self, noun: Any) -> set[str]:
        numbers = {slot.partition("-")[0] for slot in self._morphology.slots(noun.lower_, "noun")}
        genders = self._morphology.genders(noun.lower_) if "singular" in numbers else set()
        return genders | (numbers & {PLURAL})

    def _is_definite(self, doc: Any, index: int) -> bool:
        slots = self._morphology.slots(word_at(doc, index), "noun") if tag_at(doc, index) == "NOUN" else ()
        return any(slot.endswith("definite") for slot in slots)

    def _head(self, modifier: Any) -> Any:
        """The noun that follows, unless it may be a genitive or half a compound."""
        doc = modifier.doc
        index = skip(doc, modifier.i + 1, 1, _MODIFIERS)
        if tag_at(doc, index) == "NOUN":
            return doc[index] if tag_at(doc, index + 1) != "NOUN" else None
        # The parser can take a rare noun for a modifier, though the phrase ends with it.
        last = doc[index - 1]
        return last if last.i > modifier.i and self._morphology.is_only_noun(last.lower_) else None


def _name(agreements: set[str]) -> str | None:
    """Every feminine noun may be masculine too."""
    if agreements == {MASCULINE, FEMININE} or agreements == {FEMININE}:
        return FEMININE
    return min(agreements) if len(agreements) == 1 else None


def _agreement(agreements: set[str], noun: Any, new: Any) -> Reason | None:
    start, end = sorted((noun.i, new.i))
    start -= word_at(noun.doc, start - 1) in closed.ARTICLES
    name = _name(agreements)
    return because(name, noun=noun, phrase=phrase(noun.doc[start : end + 1])) if name else None
