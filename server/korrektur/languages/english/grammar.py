"""What types and explains English edits."""

from typing import TYPE_CHECKING

from korrektur.languages.english.classifier import EnglishClassifier
from korrektur.languages.english.reasons import EnglishReasoner
from korrektur.languages.lessons import Lessons
from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from korrektur.languages.annotation import Merger

classifier = EnglishClassifier


def reasoner(lexicon: Lexicon, lessons: Lessons) -> EnglishReasoner:
    return EnglishReasoner(lexicon, lessons.confusions)


def merger() -> "Merger":
    from errant.en import merger as rules

    english: Merger = rules
    return english
