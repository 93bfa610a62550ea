"""What types and explains Norwegian edits."""

from typing import TYPE_CHECKING

from korrektur.languages.lessons import Lessons
from korrektur.languages.norwegian.classifier import NorwegianClassifier
from korrektur.languages.norwegian.reasons import NorwegianReasoner
from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from korrektur.languages.annotation import Merger

classifier = NorwegianClassifier


def reasoner(lexicon: Lexicon, lessons: Lessons) -> NorwegianReasoner:
    return NorwegianReasoner(lexicon)


def merger() -> "Merger":
    from korrektur.languages.norwegian import merger as rules

    return rules
