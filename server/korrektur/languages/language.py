"""A language's word list, sentence rules, error types and explanations. Each loads on first need."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korrektur.languages.english.classifier import EnglishClassifier
from korrektur.languages.english.reasons import EnglishReasoner
from korrektur.languages.explainer import Explainer
from korrektur.languages.lessons import Lessons
from korrektur.languages.norwegian.classifier import NorwegianClassifier
from korrektur.languages.norwegian.reasons import NorwegianReasoner
from korrektur.languages.sentences import SentenceSplitter
from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest
from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from korrektur.languages.annotation import Annotator, Classifier, Merger

_PACKAGES = {"en": "english", "nb": "norwegian"}
CODES = tuple(_PACKAGES)


def load_lexicon(speller: SpellerManifest) -> Lexicon:
    folder = builtin_folder() / speller.words_of if speller.words_of else speller.folder
    return Lexicon(folder, compounds=speller.compounds, genitives=speller.genitives, variants=speller.variants)


def load_splitter(language: str, lexicon: Lexicon) -> SentenceSplitter:
    rules = _read_table(language, "sentences.toml")
    return SentenceSplitter(
        lexicon,
        leading=set(rules["leading"].split()),
        abbreviations=set(rules["abbreviations"].split()),
        dotted_ordinals=rules["dotted_ordinals"],
    )


def _read_table(language: str, name: str) -> Mapping[str, Any]:
    return tomllib.loads((Path(__file__).parent / _PACKAGES[language] / name).read_text(encoding="utf-8"))


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(builtin_manifest(f"{self.code}-speller", SpellerManifest))

    @cached_property
    def splitter(self) -> SentenceSplitter:
        return load_splitter(self.code, self.lexicon)

    @cached_property
    def annotator(self) -> "Annotator":
        # Importing spaCy takes seconds, and a text without errors never needs it.
        from korrektur.languages.annotation import Annotator

        return Annotator(builtin_folder() / f"{self.code}-parser", self.merger, self.classifier)

    @cached_property
    def merger(self) -> "Merger":
        from errant.en import merger as english

        from korrektur.languages.norwegian import merger as norwegian

        return english if self.code == "en" else norwegian

    @cached_property
    def classifier(self) -> "Classifier":
        return (EnglishClassifier if self.code == "en" else NorwegianClassifier)(self.lexicon)

    @cached_property
    def lessons(self) -> Lessons:
        return Lessons(Path(__file__).parent / _PACKAGES[self.code])

    @cached_property
    def explainer(self) -> Explainer:
        if self.code == "en":
            return Explainer(self.annotator, EnglishReasoner(self.lexicon, self.lessons.confusions), self.lessons)
        return Explainer(self.annotator, NorwegianReasoner(self.lexicon), self.lessons)
