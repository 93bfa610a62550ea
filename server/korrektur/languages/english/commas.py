"""Why an English sentence takes a comma, and where it may as well go without."""

from typing import Any

from korrektur.languages.reasons import Reason, because, phrase

_COORDINATORS = ("and", "but", "so", "or", "yet")
_SUBORDINATORS = {"if", "when", "although", "though", "because", "while", "after", "before", "since", "as", "unless"}
_LONGEST_OPENING = 4  # words that are quoted
_LONGEST_OPTIONAL_OPENING = 6
_TIMES = {"today", "tonight", "yesterday", "tomorrow", "now", "nowadays", "then", "soon", "later", "sometimes"}
_TIME_OPENERS = {"last", "next", "every", "this", "these", "one"}
# They end a phrase that links two sentences, like "for example" and "on the other hand", which needs its comma.
_LINKS = {
    *("example", "instance", "addition", "conclusion", "summary", "short", "general", "fact", "contrast", "contrary"),
    *("hand", "result", "consequence", "course", "all", "words", "opinion", "view", "case", "way", "reason", "reasons"),
}


def comma_reason(comma: Any) -> Reason | None:
    doc = comma.doc
    before, following = doc[: comma.i], doc[comma.i + 1]
    verbs = [token for token in before if token.pos_ in ("VERB", "AUX")]
    if following.lower_ in _COORDINATORS:
        has_subject = any(token.dep_.startswith(("nsubj", "expl")) for token in doc[comma.i + 2 : comma.i + 5])
        is_listing = any(token.text == "," for token in before[-4:])
        return because("comma-between-clauses", word=following) if verbs and has_subject and not is_listing else None
    if len(before) == 1 and before[0].pos_ == "ADV":
        return because("comma-after-opening", opening=before[0])
    if any(token.is_punct for token in before) or following.pos_ not in ("PRON", "DET", "NOUN", "PROPN"):
        return None
    if following.tag_.startswith("W") or before[0].pos_ not in ("ADV", "ADP", "SCONJ"):
        return None
    if verbs:
        return because("comma-after-clause", word=before[-1]) if before[0].lower_ in _SUBORDINATORS else None
    return because("comma-after-opening", opening=phrase(before)) if len(before) <= _LONGEST_OPENING else None


def is_optional_comma(comma: Any) -> bool:
    """One before "and" or "but", or after a short opening that says when or where."""
    doc = comma.doc
    before = doc[: comma.i]
    if doc[comma.i + 1].lower_ in _COORDINATORS or phrase(before).lower() in _TIMES:
        return True
    is_phrase = 1 < len(before) <= _LONGEST_OPTIONAL_OPENING and not any(it.pos_ in ("VERB", "AUX") for it in before)
    is_setting = before[0].tag_ == "IN" or before[0].lower_ in _TIME_OPENERS
    return is_phrase and is_setting and before[-1].lower_ not in _LINKS
