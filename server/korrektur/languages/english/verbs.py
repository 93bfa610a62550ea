"""The reasons for an English verb's form: its subject, or the word that governs it."""

from typing import Any

from korrektur.languages.reasons import Reason, because, phrase, skip, tag_at, word_at
from korrektur.words.lexicon import Lexicon

_MODALS = {"can", "could", "may", "might", "must", "shall", "should", "will", "would", "ca", "wo", "'ll"}
_DO = {"do", "does", "did"}
_HAVE = {"have", "has", "had", "having", "'ve"}
_SINGULAR_PRONOUNS = {"he", "she", "it", "everyone", "everybody", "everything", "someone", "somebody", "nobody"}
_OTHER_PRONOUNS = {"i", "you", "we", "they"}
_SUBJECT_ONLY = {"he", "she", "i", "we", "they"}
# The tables of regular verbs cannot hold these.
_AUXILIARIES = {
    **{"be": ("be", "base"), "am": ("be", "first"), "is": ("be", "third"), "are": ("be", "plural")},
    **{"was": ("be", "past third"), "were": ("be", "past plural"), "been": ("be", "participle")},
    **{"being": ("be", "gerund"), "has": ("have", "third"), "does": ("do", "third")},
}


class Verbs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def follows_pronoun(self, token: Any) -> bool:
        return word_at(token.doc, token.i - 1) in _SUBJECT_ONLY

    def reason(self, old: Any, new: Any) -> Reason | None:
        before, after = self._forms(old.lower_), self._forms(new.lower_)
        if not (lemmas := before.keys() & after.keys()):
            return None
        was, becomes = ({slot for lemma in lemmas for slot in side[lemma]} for side in (before, after))
        gained, doc = becomes - was, new.doc
        index = new.i - 1
        while tag_at(doc, index) == "ADV" or word_at(doc, index) in ("not", "n't"):
            index -= 1
        governor = word_at(doc, index)
        helper = phrase(doc[index : index + 1 + (word_at(doc, index + 1) == "n't")]) if governor else ""
        is_infinitive = governor == "to" and doc[index].tag_ == "TO"
        if "base" in gained and (governor in _MODALS | _DO or is_infinitive):
            return Reason("base-form", {"helper": helper}, "R:VERB:FORM")
        if "participle" in gained and governor in _HAVE:
            return Reason("participle", {"helper": helper}, "R:VERB:FORM")
        if "gerund" in gained and tag_at(doc, index) == "ADP":
            return Reason("gerund", {"helper": helper}, "R:VERB:FORM")
        present = {"base", "first", "third", "plural"}
        if ("past" in was) == ("past" in becomes) and was & present and becomes & present and new.lower_ != "be":
            return self._agreement(new, index, becomes)
        if "past" in gained and was & present and new.tag_ == "VBD":
            return Reason("past-tense", type="R:VERB:TENSE")
        return Reason("present-tense", type="R:VERB:TENSE") if "past" in was and new.tag_ in ("VBZ", "VBP") else None

    def needless_to(self, to: Any) -> Reason | None:
        is_after_modal = word_at(to.doc, to.i - 1) in _MODALS and to.doc[to.i - 1].tag_ == "MD"
        return because("no-to", helper=to.doc[to.i - 1]) if is_after_modal else None

    def _agreement(self, verb: Any, index: int, slots: set[str]) -> Reason:
        doc, word = verb.doc, word_at(verb.doc, index)
        start = skip(doc, index - 1, -1, ("DET", "ADJ", "NUM")) if tag_at(doc, index) == "NOUN" else index - 1
        start -= start >= 0 and doc[start].tag_ == "PRP$"
        # After a preposition or "and", the nearest noun is not the subject, or not all of it.
        is_whole = start < 0 or tag_at(doc, start) in ("SCONJ", "PUNCT", "ADV") or word in _SUBJECT_ONLY
        is_whole = is_whole and (word_at(doc, start) != "and" or word in _SINGULAR_PRONOUNS) and bool(word)
        reason = Reason()
        if is_whole:
            end = verb.i + 1 + (word_at(doc, verb.i + 1) == "n't")
            facts = {"subject": doc[index], "phrase": phrase(doc[index:end])}
            is_singular = word in _SINGULAR_PRONOUNS or doc[index].tag_ == "NN"
            if "third" in slots and is_singular:
                reason = because("singular-subject", **facts)
            elif "third" not in slots and doc[index].tag_ == "NNS":
                reason = because("plural-subject", **facts)
            elif word in _OTHER_PRONOUNS:
                reason = because("pronoun-subject", **facts)
        return reason._replace(type="R:VERB:SVA")

    def _forms(self, word: str) -> dict[str, set[str]]:
        if word in _AUXILIARIES:
            lemma, slots = _AUXILIARIES[word]
            return {lemma: set(slots.split())}
        forms: dict[str, set[str]] = {}
        for reading in self._lexicon.readings(word):
            if reading.word_class == "verb":
                forms.setdefault(reading.lemma, set()).add(reading.slot.removeprefix("verb."))
        return forms
