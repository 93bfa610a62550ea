"""Finds the rule behind an English edit. A reason is given only if the lexicon and the neighbours bear it out."""

from collections.abc import Container
from typing import Any

from rapidfuzz.distance import OSA

from korrektur.languages.english.commas import comma_reason, is_optional_comma
from korrektur.languages.english.verbs import Verbs
from korrektur.languages.reasons import Reason, because, opens_sentence, phrase, skip, tag_at, word_at
from korrektur.languages.taste import adds_comma, is_synonym
from korrektur.words.lexicon import Lexicon

_PLAIN_FROM_THE_WORDS = ("PREP", "CONJ", "PUNCT", "WO", "ORTH")
_ARTICLES = {"a", "an", "the"}
_SINGULAR_QUANTIFIERS = {"a", "an", "one", "each", "every", "another", "this"}
_PLURAL_QUANTIFIERS = {
    *("many", "several", "both", "few", "these", "those", "various", "numerous"),
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twenty"),
}
_DEMONSTRATIVES = ({"this", "these"}, {"that", "those"})
_MOST_SLIPS = 2


class EnglishReasoner:
    def __init__(self, lexicon: Lexicon, confusions: Container[tuple[str, str]]) -> None:
        """`confusions` are the pairs of like words that have an explanation."""
        self._lexicon = lexicon
        self._confusions = confusions
        self._verbs = Verbs(lexicon)

    def reason(self, edit: Any) -> Reason | None:
        category, old, new = edit.type[2:], edit.o_toks, edit.c_toks
        written, meant = phrase(old).lower(), phrase(new).lower()
        if (written, meant) in self._confusions:
            return because("confusion")
        if old and new and "'" in meant and written == meant.replace("'", ""):
            is_possessive = new[-1].tag_ == "POS"
            return Reason("possessive", type="R:NOUN:POSS") if is_possessive else because("contraction")
        if len(old) == len(new) == 1 and (reason := self._replaced(category, old[0], new[0])):
            return reason
        if not old and len(new) == 1 and (reason := self._missing(new[0])):
            return reason
        if written == "to" and not new and (reason := self._verbs.needless_to(old[0])):
            return reason
        if category == "ORTH" and len(old) != len(new) and 1 in (len(old), len(new)):
            return Reason() if "-" in new.text else because("one-word" if len(new) == 1 else "several-words")
        if category == "PREP" and any(token.pos_ != "ADP" for token in (*old, *new)):
            return None
        if category == "DET":
            return Reason() if {written, meant} <= _ARTICLES | {""} else None
        return Reason() if category in _PLAIN_FROM_THE_WORDS else None

    def is_taste(self, edit: Any) -> bool:
        return is_synonym(edit, self._lexicon) or (adds_comma(edit) and is_optional_comma(edit.c_toks[0]))

    def _replaced(self, category: str, old: Any, new: Any) -> Reason | None:
        doc, written, meant = new.doc, old.lower_, new.lower_
        if written == meant:
            return _case(new)
        if {written, meant} == {"a", "an"} and new.i + 1 < len(doc):
            return because(meant, word=doc[new.i + 1], phrase=phrase(doc[new.i : new.i + 2]))
        if {written, meant} in _DEMONSTRATIVES:
            return self._demonstrative(new)
        if written.isalpha() and meant.isalpha() and not self._lexicon.accepts(old.text):
            return self._no_word(old, new)
        if new.pos_ in ("VERB", "AUX") or self._verbs.follows_pronoun(new):
            return self._verbs.reason(old, new)
        return self._number(old, new) if category == "NOUN:NUM" and new.pos_ == "NOUN" else None

    def _no_word(self, old: Any, new: Any) -> Reason | None:
        written, meant = old.lower_, new.lower_
        for reading in self._lexicon.readings(meant):
            lemma = reading.lemma
            is_past = reading.slot in ("verb.past", "verb.participle") and not meant.endswith("ed")
            if is_past and written in (lemma + "ed", lemma + "d", lemma + lemma[-1] + "ed"):
                return Reason("irregular-verb", {"lemma": lemma}, "R:VERB:INFL")
            is_plural = reading.slot == "noun.plural" and not meant.endswith("s")
            if is_plural and written in (lemma + "s", meant + "s"):
                return Reason("irregular-plural", {"lemma": lemma}, "R:NOUN:INFL")
        if written == meant + "s" and new.pos_ == "NOUN":
            return Reason("no-plural", type="R:NOUN:INFL")
        return Reason(type="R:SPELL") if OSA.distance(written, meant) <= max(_MOST_SLIPS, len(meant) // 3) else None

    def _is(self, token: Any, slot: str) -> bool:
        return any(reading.slot == slot for reading in self._lexicon.readings(token.lower_))

    def _number(self, old: Any, new: Any) -> Reason | None:
        doc = new.doc
        is_plural = self._is(new, "noun.plural") and not self._is(old, "noun.plural")
        if not is_plural and not (self._is(old, "noun.plural") and self._is(new, "noun.singular")):
            return None
        opener = new.i - 1
        while tag_at(doc, opener) == "ADJ" and word_at(doc, opener) not in _PLURAL_QUANTIFIERS:
            opener -= 1
        number = "plural" if is_plural else "singular"
        if word_at(doc, opener) in (_PLURAL_QUANTIFIERS if is_plural else _SINGULAR_QUANTIFIERS):
            return because(f"{number}-after", word=doc[opener], phrase=phrase(doc[opener : new.i + 1]))
        if is_plural and [word_at(doc, opener - back) for back in (2, 1)] == ["one", "of"]:
            return because("plural-after", word="one of", phrase=phrase(doc[opener - 2 : new.i + 1]))
        # After a noun or a pronoun, the word may well be a verb.
        is_noun = tag_at(doc, new.i - 1) not in ("NOUN", "PROPN", "PRON", "ADV") or doc[new.i - 1].tag_ == "PRP$"
        return because(f"{number}-noun") if is_noun else None

    def _demonstrative(self, new: Any) -> Reason | None:
        doc, noun = new.doc, skip(new.doc, new.i + 1, 1, ("ADJ", "NUM"))
        number, tag = ("plural", "NNS") if new.lower_ in ("these", "those") else ("singular", "NN")
        if tag_at(doc, noun) == "NOUN" != tag_at(doc, noun + 1) and doc[noun].tag_ == tag:
            return because(f"{number}-determiner", noun=doc[noun], phrase=phrase(doc[new.i : noun + 1]))
        return None

    def _missing(self, new: Any) -> Reason | None:
        doc = new.doc
        if new.lower_ in ("a", "an"):
            noun = skip(doc, new.i + 1, 1, ("ADJ", "ADV"))
            is_idiom = word_at(doc, new.i + 1) in ("few", "little", "lot", "bit")
            if not is_idiom and tag_at(doc, noun) == "NOUN" != tag_at(doc, noun + 1) and doc[noun].tag_ == "NN":
                return because("missing-article", noun=doc[noun], phrase=phrase(doc[new.i : noun + 1]))
        if new.lower_ == "to" and new.tag_ == "TO" and new.i + 1 < len(doc) and self._is(doc[new.i + 1], "verb.base"):
            return because("missing-to", verb=doc[new.i + 1])
        return comma_reason(new) if new.text == "," and 0 < new.i < len(doc) - 1 else None


def _case(new: Any) -> Reason:
    if new.text == "I":
        return because("capital-i")
    if new.is_lower:
        return because("small-letter")
    return because("name") if new.pos_ == "PROPN" and not opens_sentence(new.doc, new.i) else Reason()
