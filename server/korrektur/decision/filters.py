"""All that depends on the document or the writer, and so comes after the cache: one table of filters, in order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from korrektur.decision.guards import is_capital_of_first_word
from korrektur.decision.mentions import is_mentioned
from korrektur.decision.preferences import Preferences, names_of_type
from korrektur.decision.quotations import is_in_sisters_quotation
from korrektur.decision.sentence import Sentence
from korrektur.decision.terms import Terms
from korrektur.decision.thresholds import Thresholds
from korrektur.edits import Candidate
from korrektur.markup.cspell import CspellDirectives
from korrektur.words.sister_forms import SISTER_TYPE
from korrektur.words.tokens import plain, words_of

_SURE = 0.8
_RARE_ZIPF, _FAR_COMMONER = 3.0, 2.5
_MOST_SLIPS = 2
_CLOSERS = "\"'”’»)"


class Situation(NamedTuple):
    source: str
    sentence: Sentence
    candidates: Sequence[Candidate]  # all of the sentence's
    thresholds: Thresholds
    terms: Terms
    preferences: Preferences
    wants_taste: bool
    cspell: CspellDirectives


class Filter(NamedTuple):
    name: str
    applies: Callable[[Candidate, Situation], bool]
    hides: bool = True  # or else it makes a note


def _is_unsure(candidate: Candidate, at: Situation) -> bool:
    """An unknown word's fix is weighed against leaving the word, so that two good fixes do not silence each other."""
    if not candidate.is_suspect:
        return candidate.confidence <= at.thresholds.warning
    rivals = (it for it in at.candidates if it.edit.conflicts_with(candidate.edit))
    taken = sum(it.confidence for it in rivals if it.edit != candidate.edit and it.confidence <= candidate.confidence)
    return candidate.confidence <= at.thresholds.warning * max(1 - taken, candidate.confidence)


def _is_ignored(candidate: Candidate, at: Situation) -> bool:
    return at.sentence.block.is_ignored(*at.sentence.source_span(candidate.edit), names_of_type(candidate.edit.type))


def _is_exempt_from_cspell(candidate: Candidate, at: Situation) -> bool:
    words = (plain(word).lower() for word in at.sentence.changed_words(candidate.edit) if at.cspell.words)
    is_spelling = candidate.is_suspect or candidate.edit.type == "R:SPELL"
    is_listed = any(not at.cspell.words.isdisjoint([word, word.removesuffix("'s"), *word.split("-")]) for word in words)
    return is_listed or at.cspell.hides(at.sentence.typed_span(candidate.edit), is_spelling=is_spelling)


def _closes_fragment(candidate: Candidate, at: Situation) -> bool:
    """However long a list item is, it needs no full stop."""
    text, start, block, _ = at.sentence
    old, new = text[candidate.edit.start :], candidate.edit.replacement + text[candidate.edit.end :]
    adds_stop = new.rstrip(_CLOSERS).endswith(".") and not old.rstrip(_CLOSERS).endswith(".")
    return block.is_fragment and start + len(text) == len(block.text) and adds_stop and not candidate.rule


def _capitalizes_fragment(candidate: Candidate, at: Situation) -> bool:
    text, start, block, language = at.sentence
    is_name = not language.lexicon.usual_case(candidate.edit.replacement).islower()
    is_capital = not start and is_capital_of_first_word(candidate.edit, text)
    return block.is_fragment and is_capital and not (is_name or candidate.is_convention)


def _makes_clause_of_fragment(candidate: Candidate, at: Situation) -> bool:
    """An item or a parameter is often described by a noun and a participle: "The value stored in the cache"."""
    text, start, block, language = at.sentence
    edit = candidate.edit
    if not block.is_fragment or start or edit.type != "M:VERB:TENSE" or "," in text[: edit.start]:
        return False
    following = words_of(text[edit.end :])[:1]
    return any(it.slot == "verb.participle" for word in following for it in language.lexicon.readings(word))


def _changes_term(candidate: Candidate, at: Situation) -> bool:
    """A sure slip in a common word may be a habit, like "recieve", and so may a word of the other standard."""
    if candidate.is_convention or not at.terms.is_changed_by(candidate.edit, at.sentence):
        return False
    is_slip = candidate.edit.type == SISTER_TYPE or at.terms.is_slip(candidate.edit, at.sentence)
    return candidate.confidence < _SURE or not is_slip


def _respells_known_term(candidate: Candidate, at: Situation) -> bool:
    """The networks prefer a common word to a rare one, however well the rare one fits."""
    edit, lexicon = candidate.edit, at.sentence.language.lexicon
    word = at.sentence.text[edit.start : edit.end]
    old, new = word.lower(), edit.replacement.lower()
    if not word.isalpha() or candidate.rule or old == new:
        return False
    if candidate.is_suspect:
        # Several letters before a whole word more often make a term of it than a slip.
        return candidate.confidence < _SURE and old.endswith(new) and len(old) - len(new) >= _MOST_SLIPS
    if lexicon.accepts(word):
        is_rare = lexicon.zipf(lexicon.usual_case(word)) < min(_RARE_ZIPF, lexicon.zipf(new) - _FAR_COMMONER)
        return is_rare and at.terms.is_repeated(word)
    is_another_word = OSA.distance(old, new) > _MOST_SLIPS and not new.startswith(old[:-1])
    return candidate.confidence < _SURE or is_another_word


def _may_change_path(candidate: Candidate, at: Situation) -> bool:
    """Words around a slash may name a folder."""
    start, end, text = candidate.edit.start, candidate.edit.end, at.sentence.text
    return candidate.is_suspect and "/" in text[max(0, start - 1) : end + 1]


def _false_friends_cue(candidate: Candidate, at: Situation) -> "regex.Pattern[str] | None":
    """Only a rule can tell that such a word is the other standard's: elsewhere it reads well in both senses."""
    edit, sentence = candidate.edit, at.sentence
    is_guess = edit.type == SISTER_TYPE and not candidate.rule
    return sentence.language.false_friends.get(sentence.text[edit.start : edit.end].lower()) if is_guess else None


def _is_in_own_sense(candidate: Candidate, at: Situation) -> bool:
    return bool((cue := _false_friends_cue(candidate, at)) and cue.search(at.source))


FILTERS = (
    Filter("strictness", lambda it, at: it.confidence <= at.thresholds.note and not it.is_suspect),
    Filter("strictness", _is_unsure, hides=False),
    Filter("ignore comment", _is_ignored),
    Filter("cspell comment", _is_exempt_from_cspell),
    Filter("the other standard", lambda it, at: is_in_sisters_quotation(it.edit, at.sentence)),
    Filter("false friend", _is_in_own_sense),
    Filter("false friend", lambda it, at: bool(_false_friends_cue(it, at)), hides=False),
    Filter("heading or list item", _capitalizes_fragment),
    Filter("heading or list item", _closes_fragment),
    Filter("noun phrase", _makes_clause_of_fragment, hides=False),
    Filter("the document's terms", _changes_term),
    Filter("taste", lambda it, at: it.is_taste and not at.wants_taste),
    Filter("disabled type", lambda it, at: at.preferences.disables(it.edit.type)),
    Filter("dictionary", lambda it, at: at.preferences.dictionary.is_changed_by(it.edit, at.sentence)),
    Filter("rejection", lambda it, at: at.preferences.rejects(it, at.sentence, at.candidates)),
    Filter("known term", _respells_known_term, hides=False),
    Filter("path", _may_change_path, hides=False),
    Filter("quotation", lambda it, at: at.sentence.block.is_quoted, hides=False),
    Filter("mention", lambda it, at: is_mentioned(it.edit, at.sentence, at.source), hides=False),
)


def filtered(situation: Situation) -> list[Candidate]:
    """Copies of all the candidates, marked. A runner-up passes the same filters as any other."""
    candidates = list(map(replace, situation.candidates))
    for candidate in candidates:
        for name, applies, hides in FILTERS:
            if not candidate.dropped_by and applies(candidate, situation):
                candidate.dropped_by, candidate.noted_by = (name, "") if hides else ("", name)
    return candidates
