"""Recognizes changes of word order, and the two that learners meet most."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance import OSA

from korrektur.languages.norwegian.closed_classes import OBJECT_FORMS, SENTENCE_ADVERBS
from korrektur.languages.norwegian.morphology import FINITE, Morphology
from korrektur.languages.reasons import word_at

_LEAST_LIKENESS = 0.75
_NOMINAL = ("NOUN", "PROPN", "PRON", "DET", "NUM", "ADJ")


def is_same_word(first: Any, second: Any) -> bool:
    """In any form, and however it is spelled."""
    return _key(first) == _key(second) or OSA.normalized_similarity(first.lower_, second.lower_) >= _LEAST_LIKENESS


def is_reordering(old: Sequence[Any], new: Sequence[Any]) -> bool:
    """Words change places. Some may change their form, and a few may come or go."""
    before, after = _lemmas(old, new), _lemmas(new, new)
    shared = Counter(before) & Counter(after)
    is_moved = [it for it in before if it in shared] != [it for it in after if it in shared]
    is_same_set = shared.total() == len(before) == len(after)
    is_crossed = list(dict.fromkeys(it for it in before if it in shared)) != list(
        dict.fromkeys(it for it in after if it in shared)
    )
    return is_moved if is_same_set else is_crossed and 2 * shared.total() >= max(len(before), len(after))


def order_category(old: Sequence[Any], new: Sequence[Any], morphology: Morphology) -> str:
    before, after = _lemmas(old, new), _lemmas(new, new)
    adverbs = {_key(token) for token in new if token.lower_ in SENTENCE_ADVERBS}
    if [it for it in before if it not in adverbs] == [it for it in after if it not in adverbs]:
        return "WO:ADV"
    return "WO:V2" if _inverts_after_opening(before, after, new, morphology) else "WO"


def is_finite(token: Any, morphology: Morphology) -> bool:
    """The tagger takes many a past tense for a participle, but no subject follows one of those."""
    is_before_subject = word_at(token.doc, token.i + 1) in OBJECT_FORMS.keys() - {"de"}
    return (token.pos_ in ("VERB", "AUX") or is_before_subject) and bool(
        FINITE & morphology.slots(token.lower_, "verb")
    )


def _inverts_after_opening(before: list[str], after: list[str], new: Sequence[Any], morphology: Morphology) -> bool:
    """The finite verb goes ahead of its subject, and so comes right after the clause's first constituent."""
    verb, *rest = (token for token in new if not token.is_punct)
    opening = [token for token in verb.doc[: verb.i] if not token.is_punct]
    has_opening = bool(opening) and (opening[-1].pos_ != "CCONJ" or opening[-1].lower_ == "så")
    is_past_subject = after[0] in before[1:] and any(
        token.pos_ in _NOMINAL and _key(token) in before[: before.index(after[0], 1)] for token in rest[:3]
    )
    return has_opening and is_past_subject and is_finite(verb, morphology)


def _lemmas(tokens: Sequence[Any], corrected: Sequence[Any]) -> list[str]:
    """A word that is misplaced is often mistagged, so it takes the lemma that it has in the correction."""

    def lemma(token: Any) -> str:
        same = [it for it in corrected if it.lower == token.lower] or [
            it for it in corrected if is_same_word(token, it)
        ]
        return _key(same[0] if same else token)

    return [lemma(token) for token in tokens if not token.is_punct]


def _key(token: Any) -> str:
    return str(token.lemma_.lower() or token.lower_)
