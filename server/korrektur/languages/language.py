"""A language's word list, sentence rules, error types and messages. Each loads on first need."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korrektur.languages.english.classifier import EnglishClassifier
from korrektur.languages.norwegian.classifier import NorwegianClassifier
from korrektur.languages.sentences import SentenceSplitter
from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest
from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from korrektur.languages.annotation import Annotator, Classifier

_PACKAGES = {"en": "english", "nb": "norwegian"}
CODES = tuple(_PACKAGES)


def load_lexicon(speller: SpellerManifest) -> Lexicon:
    return Lexicon(speller.folder, compounds=speller.compounds, genitives=speller.genitives, variants=speller.variants)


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

        return Annotator(builtin_folder() / f"{self.code}-parser", self.classifier)

    @cached_property
    def classifier(self) -> "Classifier":
        return (EnglishClassifier if self.code == "en" else NorwegianClassifier)(self.lexicon)

    @cached_property
    def _messages(self) -> Mapping[str, dict[str, str]]:
        return _read_table(self.code, "messages.toml")

    def message(self, error_type: str, old: str, new: str) -> str:
        topics = self._messages["topics"]
        topic = topics.get(error_type) or topics.get(error_type[2:], topics["OTHER"])
        old, new = old.strip(), new.strip()
        advice = self._messages["advice"]["R" if old and new else "M" if new else "U"]
        return f"{topic}: {advice.format(old=old, new=new)}."
