"""What types and explains Nynorsk edits: Bokmål's grammar, and the forms that belong to Bokmål."""

from typing import Any

from rapidfuzz.distance import Prefix

from korrektur.languages.lessons import Lessons
from korrektur.languages.norwegian.classifier import NorwegianClassifier
from korrektur.languages.norwegian.closed_classes import MASCULINE
from korrektur.languages.norwegian.grammar import merger
from korrektur.languages.norwegian.reasons import NorwegianReasoner
from korrektur.languages.reasons import Reason, because
from korrektur.words.lexicon import Lexicon
from korrektur.words.sister_forms import SISTER_TYPE

__all__ = ["classifier", "merger", "reasoner"]

_LONGEST_ENDING = 3


class NynorskClassifier(NorwegianClassifier):
    def _replacement(self, old: list[Any], new: list[Any]) -> str:
        slip = self._lexicon.sister_forms.get(old[0].lower_) if len(old) == len(new) == 1 else None
        return SISTER_TYPE[2:] if slip and new[0].lower_ in slip.forms else super()._replacement(old, new)


class NynorskReasoner(NorwegianReasoner):
    def reason(self, edit: Any) -> Reason | None:
        if edit.type == SISTER_TYPE:
            return self._standard(edit.o_toks.text.lower(), edit.c_toks.text.lower())
        reason = super().reason(edit)
        # In Bokmål every feminine noun may be masculine too, but here few have both genders.
        has_both = reason and reason.name == "feminine" and MASCULINE in self._morphology.genders(reason.facts["noun"])
        return Reason() if has_both else reason

    def _standard(self, old: str, new: str) -> Reason:
        if (slip := self._lexicon.sister_forms.get(old)) and not slip.zipf:
            return because("outside-norm")
        shared = Prefix.similarity(old, new)
        is_ending = shared >= max(_LONGEST_ENDING, len(old) - _LONGEST_ENDING, len(new) - _LONGEST_ENDING)
        readings = self._lexicon.readings(new)
        is_inflected = bool(readings) and all(it.lemma != new and old.startswith(it.lemma[:-1]) for it in readings)
        if is_ending and is_inflected:
            return because("bokmaal-ending")
        return because("bokmaal-here" if old in self._lexicon else "bokmaal-word")


classifier = NynorskClassifier


def reasoner(lexicon: Lexicon, lessons: Lessons) -> NynorskReasoner:
    return NynorskReasoner(lexicon)
