"""Finds the rule behind a Norwegian edit. A reason is given only if the lexicon and the words nearby bear it out."""

from typing import Any

from korrektur.languages.norwegian import closed_classes as closed
from korrektur.languages.norwegian.morphology import FINITE, Inflection, Morphology, undoubled
from korrektur.languages.norwegian.noun_phrases import NounPhrases
from korrektur.languages.norwegian.order import is_finite
from korrektur.languages.reasons import Reason, because, opens_sentence, phrase, skip, tag_at, word_at
from korrektur.languages.taste import adds_comma, is_synonym
from korrektur.words.lexicon import Lexicon

_PLAIN_FROM_THE_WORDS = ("PREP", "CONJ", "PUNCT", "WO", "ORTH:SPLIT", "ORTH:JOIN")
_ARTICLES = closed.ARTICLES | {"den", "det", "de", "dei"}
_IN_A_SUBJECT = ("PRON", "DET", "ADJ", "NOUN", "PROPN")
# The clause that follows has a comma only if the writer means it as an aside.
_AFTER_OPTIONAL_COMMA = ("fordi", "siden", "ettersom", "slik", "hvis", "dersom", "når", "sidan", "viss")
_BEFORE_PARTICIPLE = closed.PERFECT_AUXILIARIES | {
    "bli",
    "blir",
    "ble",
    "blitt",
    "blei",
    "vert",
    "vart",
    "verte",
    "vorte",
}
_DA_AND_NAAR = (("når", "da"), ("da", "når"), ("når", "då"), ("då", "når"))
_LONGEST_OPENING = 4  # words that are quoted


class NorwegianReasoner:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._morphology = Morphology(lexicon)
        self._noun_phrases = NounPhrases(self._morphology)

    def reason(self, edit: Any) -> Reason | None:
        category, old, new = edit.type[2:], edit.o_toks, edit.c_toks
        if category.startswith("WO:"):
            return self._order(category, new)
        if category == "WO" and len(new) > 1 and (reason := self._indirect_question(new)):
            return reason
        if not old and len(new) == 1 and (reason := self._missing(new[0])):
            return reason
        if len(old) == len(new) == 1 and (reason := self._replaced(category, old[0], new[0])):
            return reason
        if category in ("ORTH:SPLIT", "ORTH:JOIN") and "-" not in old.text and (len(old) == 1 or len(new) == 1):
            return because("several-words" if len(new) != 1 else "hyphenated" if "-" in new.text else "one-word")
        if category == "PREP" and edit.type[0] != "R" and len(old or new) > 1:
            return None
        is_article = edit.type in ("M:DET", "U:DET") and (new or old).text.lower() in _ARTICLES
        drops_marker = edit.type == "U:PART" or (category == "VERB:FORM" and len(new) == 1 and old[:1].text == "å")
        if drops_marker and (helper := _helper_of(new.doc, edit.c_start)) in closed.MODALS:
            return because("no-marker", helper=helper)
        return Reason() if is_article or category in _PLAIN_FROM_THE_WORDS else None

    def is_taste(self, edit: Any) -> bool:
        is_optional_comma = adds_comma(edit) and word_at(edit.c_toks.doc, edit.c_end) in _AFTER_OPTIONAL_COMMA
        return is_optional_comma or is_synonym(edit, self._lexicon)

    def _replaced(self, category: str, old: Any, new: Any) -> Reason | None:
        if category == "ORTH":
            return because("small-letter") if old.lower_ == new.text else Reason()
        if category == "PART:OG":
            return self._og(new)
        if category == "DET:AGR":
            return self._noun_phrases.determiner(old, new)
        if category == "PRON:FORM":
            return self._pronoun(old, new)
        if category == "PRON:POSS":
            return because("own" if new.lower_ in closed.REFLEXIVE_POSSESSIVES else "anothers")
        if category == "NOUN:GEN":
            if new.lower_ == old.lower_ + "s" and tag_at(new.doc, new.i + 1) in ("NOUN", "ADJ"):
                return because("owner")
            return because("genitive") if len(old.text) > len(new.text) and new.lower_.endswith("s") else None
        if "seg" in (old.lower_, new.lower_) and (reason := self._reflexive(old, new)):
            return reason
        if (old.lower_, new.lower_) in _DA_AND_NAAR and new.pos_ == "SCONJ":
            return because("whenever" if new.lower_ == "når" else "once")
        inflection = self._morphology.inflection(old.lower_, new.lower_, new.pos_)
        if category == "SPELL" or not inflection:
            return self._spelling(old, new) if category == "SPELL" else None
        if not inflection.old:
            return self._misinflected(old, new, inflection)
        if inflection.word_class == "verb":
            return self._verb(new, inflection)
        if inflection.word_class == "noun":
            return self._noun_phrases.noun(category, new, inflection)
        if category != "ADJ:AGR":
            return None
        return self._noun_phrases.adjective(new, inflection) or _adverb(new, inflection)

    def _reflexive(self, old: Any, new: Any) -> Reason | None:
        """Only where the subject stands right beside the verb."""
        doc = new.doc
        subject = new.i - 2 if tag_at(doc, new.i - 1) == "VERB" else new.i - 1
        is_beside_verb = "VERB" in (tag_at(doc, new.i - 1), tag_at(doc, new.i - 2))
        is_wrong_person = old.lower_ in closed.REFLEXIVES.values()
        if is_beside_verb and is_wrong_person and closed.REFLEXIVES.get(word_at(doc, subject)) == new.lower_:
            return because("reflexive", subject=doc[subject])
        return None

    def _spelling(self, old: Any, new: Any) -> Reason | None:
        if undoubled(old.lower_) == undoubled(new.lower_) and abs(len(old.text) - len(new.text)) == 1:
            longer, shorter = sorted((old.lower_, new.lower_), key=len, reverse=True)
            letter = next(a for a, b in zip(longer, shorter + " ", strict=True) if a != b)
            if letter not in "aeiouyæøå":
                return because("double-consonant" if longer == new.lower_ else "single-consonant", letter=letter)
        return None if self._lexicon.lists(old.text) else Reason()  # a real word may be wrong for any reason

    def _misinflected(self, old: Any, new: Any, inflection: Inflection) -> Reason | None:
        if inflection.word_class == "noun" and (reason := self._noun_phrases.gender_ending(old, new, inflection)):
            return reason
        return None if self._lexicon.lists(old.text) else because("no-such-form", lemma=inflection.lemma)

    def _verb(self, new: Any, inflection: Inflection) -> Reason | None:
        doc, helper = new.doc, _helper_of(new.doc, new.i)
        if "infinitive" in inflection.new - inflection.old and (helper in closed.MODALS or helper == "å"):
            return because("infinitive", helper=helper)
        if "participle" in inflection.new - inflection.old and helper in _BEFORE_PARTICIPLE:
            return because("participle", helper=helper)
        tense = (inflection.new - inflection.old) & FINITE
        if len(tense) == 1 and inflection.new == tense and inflection.old & FINITE:
            return because(f"{min(tense)}-tense")
        is_after_subject = tag_at(doc, new.i - 1) in ("PRON", "NOUN", "PROPN")
        is_before_subject = word_at(doc, new.i + 1) in closed.OBJECT_FORMS.keys() - {"de", "han"}
        is_in_infinitive_phrase = word_at(doc, _before_subject(doc, new.i)) == "å"
        if "infinitive" in inflection.old and (is_after_subject or is_before_subject) and not is_in_infinitive_phrase:
            if inflection.new == {"present"}:
                return because("finite")
            if tense == {"past"} and is_finite(new, self._morphology) and not _has_auxiliary(doc[: new.i]):
                return because("finite-past")
        return None

    def _og(self, new: Any) -> Reason:
        doc, verb = new.doc, word_at(new.doc, new.i + 1)
        if new.lower_ == "og":
            return because("og")
        return (
            because("infinitive-marker", verb=doc[new.i + 1])
            if "infinitive" in self._morphology.slots(verb, "verb")
            else Reason()
        )

    def _pronoun(self, old: Any, new: Any) -> Reason | None:
        doc = new.doc
        if closed.OBJECT_FORMS.get(old.lower_) == new.lower_:
            is_governed = tag_at(doc, new.i - 1) == "ADP"
            return because("after-preposition", preposition=doc[new.i - 1]) if is_governed else because("object")
        is_before_verb = new.i + 1 < len(doc) and is_finite(doc[new.i + 1], self._morphology)
        return because("subject") if closed.OBJECT_FORMS.get(new.lower_) == old.lower_ and is_before_verb else None

    def _missing(self, new: Any) -> Reason | None:
        doc, following = new.doc, word_at(new.doc, new.i + 1)
        if new.lower_ == "å" and "infinitive" in self._morphology.slots(following, "verb"):
            return because("missing-marker", verb=doc[new.i + 1])
        if new.text != "," or not following:
            return self._noun_phrases.article(new)
        if following == "men":
            return because("comma-before-men")
        before, after = doc[: new.i], doc[new.i + 1 :]
        verbs_before = sum(is_finite(token, self._morphology) for token in before)
        if is_finite(after[0], self._morphology) and (ended := self._ended_by_comma(doc, new.i)):
            return because(f"comma-after-{ended}", word=doc[new.i - 1])
        subject_end = skip(doc, new.i + 2, 1, _IN_A_SUBJECT)
        has_own_verb = new.i + 2 < subject_end < len(doc) and is_finite(doc[subject_end], self._morphology)
        if following in ("og", "eller", "for") and verbs_before and has_own_verb:
            return because("comma-between-clauses", word=after[0])
        return None

    def _ended_by_comma(self, doc: Any, end: int) -> str:
        """A subordinate clause has a finite verb after its subjunction, and an infinitive phrase has none."""
        has_finite = has_infinitive = False
        for token in reversed(doc[:end]):
            if token.lower_ in closed.SUBJUNCTIONS and token.pos_ == "SCONJ":
                if has_finite:
                    return "clause"
                break
            follows_marker = word_at(doc, token.i - 1) == "å"
            has_infinitive |= follows_marker
            has_finite |= not follows_marker and is_finite(token, self._morphology)
        return "infinitive" if has_infinitive and not has_finite else ""

    def _indirect_question(self, new: Any) -> Reason | None:
        doc, opener = new.doc, new.start - 1
        is_question = word_at(doc, opener) in closed.QUESTION_WORDS and not opens_sentence(doc, opener)
        is_subject_first = new[0].pos_ in _IN_A_SUBJECT and is_finite(new[-1], self._morphology)
        return because("indirect-question", opener=doc[opener]) if is_question and is_subject_first else None

    def _order(self, category: str, new: Any) -> Reason:
        doc, first = new.doc, new[0]
        if category == "WO:V2":
            opening = doc[: first.i]
            is_short = len(opening) <= _LONGEST_OPENING and not any(it.is_punct for it in opening)
            is_one_part = is_short and opening[0].pos_ in ("ADP", "ADV", "DET") and opening[-1].pos_ != "SCONJ"
            if is_one_part and not any(it.pos_ in ("VERB", "AUX") for it in opening):
                return because("verb-second-after", opening=phrase(opening), verb=first)
            return because("verb-second", verb=first)
        if len(new) < 2:
            return Reason()
        if first.lower_ in closed.SENTENCE_ADVERBS and is_finite(new[-1], self._morphology):
            opener = skip(doc, first.i - 1, -1, ("DET", "ADJ", "NOUN", "PROPN"))
            opener -= tag_at(doc, opener) == "PRON" and word_at(doc, opener) != "som"
            if word_at(doc, opener) in closed.SUBJUNCTIONS:
                return because("adverb-before-verb", opener=doc[opener], adverb=first)
        subject = skip(doc, first.i - 1, -1, _IN_A_SUBJECT)
        is_main = opens_sentence(doc, subject + 1) or word_at(doc, subject) == "men"
        if is_main and is_finite(first, self._morphology) and new[-1].lower_ in closed.SENTENCE_ADVERBS:
            return because("adverb-after-verb", adverb=new[-1])
        return Reason()


def _before_subject(doc: Any, verb: int) -> int:
    """The place before any subject and adverbs that precede the verb."""
    before = verb - 1
    while word_at(doc, before) in closed.SENTENCE_ADVERBS or tag_at(doc, before) in _IN_A_SUBJECT:
        before -= 1
    return before


def _helper_of(doc: Any, verb: int) -> str:
    """The word that may decide the verb's form."""
    before = _before_subject(doc, verb)
    helper = word_at(doc, before)
    passes_nominal = any(token.pos_ in _IN_A_SUBJECT for token in doc[before + 1 : verb])
    # What stands between is then not its subject, so the verb may be another clause's.
    return "" if passes_nominal and (helper == "å" or tag_at(doc, before - 1) in ("PRON", "PROPN")) else helper


def _has_auxiliary(tokens: Any) -> bool:
    return any(token.lower_ in _BEFORE_PARTICIPLE for token in tokens)


def _adverb(new: Any, inflection: Inflection) -> Reason | None:
    """A neuter that ends its clause, right after a verb of action, says how."""
    doc = new.doc
    is_last = tag_at(doc, new.i + 1) in ("", "PUNCT")
    follows_action = tag_at(doc, new.i - 1) == "VERB" and word_at(doc, new.i - 1) not in closed.COPULAS
    has_other_subject = word_at(doc, new.i - 2) in closed.OBJECT_FORMS  # so the "-t" is no agreement
    is_neuter = "neuter" in inflection.new - inflection.old
    return (
        because("adverb", verb=doc[new.i - 1])
        if is_last and follows_action and has_other_subject and is_neuter
        else None
    )
