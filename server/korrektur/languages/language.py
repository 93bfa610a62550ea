"""A language's word list, sentence rules, error types and explanations. Each loads on first need."""

import tomllib
from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

import regex

from korrektur.languages.explainer import Explainer
from korrektur.languages.lessons import Lessons
from korrektur.languages.sentences import SentenceSplitter
from korrektur.languages.variants import Variants
from korrektur.registry import LANGUAGES, SISTERS, parser_of
from korrektur.runtime.manifests import SpellerManifest, builtin_folder, builtin_manifest
from korrektur.words import inflection
from korrektur.words.lexicon import Lexicon

if TYPE_CHECKING:
    from korrektur.languages.annotation import Annotator, Classifier, Merger

_SISTER_GAP = 1.3  # in Zipf units
_LEAST_ZIPF_OF_A_SISTER_WORD = 3.5


def load_lexicon(speller: SpellerManifest) -> Lexicon:
    folder = builtin_folder() / speller.words_of if speller.words_of else speller.folder
    return Lexicon(folder, compounds=speller.compounds, genitives=speller.genitives, variants=speller.variants)


def load_splitter(language: str, lexicon: Lexicon) -> SentenceSplitter:
    rules = _read_table(language, "sentences.toml")
    return SentenceSplitter(
        lexicon,
        leading=set(rules["leading"].split()),
        abbreviations=set(rules["abbreviations"].split()),
        months=set(rules.get("months", "").split()),
        dotted_ordinals=rules["dotted_ordinals"],
    )


def _read_table(language: str, name: str) -> Mapping[str, Any]:
    return tomllib.loads((Path(__file__).parent / LANGUAGES[language].folder / name).read_text(encoding="utf-8"))


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def speller(self) -> SpellerManifest:
        return builtin_manifest(f"{self.code}-speller", SpellerManifest)

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.speller)

    @cached_property
    def sister(self) -> "Language | None":
        return Language(SISTERS[self.code]) if self.code in SISTERS else None

    def is_sisters(self, word: str) -> bool:
        """Whether a lower-case word is the other standard's alone. Our list may have it from quotations."""
        if not self.sister:
            return False
        if slip := self.lexicon.sister_forms.get(word):
            return word not in self.lexicon or slip.slip_chance(self.lexicon.zipf(word)) > 0.5
        own, sisters = self.lexicon.zipf(word), self.sister.lexicon.zipf(word)
        return not self.lexicon.readings(word) and sisters >= max(own + _SISTER_GAP, _LEAST_ZIPF_OF_A_SISTER_WORD)

    def stems(self, word: str) -> set[str]:
        """The word, and those that it may be a regular inflection of."""
        return inflection.stems(word, self.speller.inflections)

    @cached_property
    def variants(self) -> Variants:
        return Variants(builtin_folder() / f"{self.code}-variants")

    @cached_property
    def splitter(self) -> SentenceSplitter:
        return load_splitter(self.code, self.lexicon)

    @cached_property
    def mention_cue(self) -> "regex.Pattern[str]":
        """Finds the words that show a sentence to be about spelling. Those of its group `naming` come before a word."""
        rules = _read_table(self.code, "sentences.toml")
        return regex.compile(rf"\b(?:(?P<naming>{rules['naming']})|{rules['about_spelling']})\b", regex.IGNORECASE)

    @cached_property
    def false_friends(self) -> "dict[str, regex.Pattern[str]]":
        """Words that the other standard has in another sense, each with what shows that a text means ours."""
        cues = _read_table(self.code, "sentences.toml").get("false_friends", {})
        return {word: regex.compile(rf"\b(?:{cue})\b", regex.IGNORECASE) for word, cue in cues.items()}

    @cached_property
    def annotator(self) -> "Annotator":
        # Importing spaCy takes seconds, and a text without errors never needs it.
        from korrektur.languages.annotation import Annotator

        return Annotator(builtin_folder() / parser_of(self.code), self.merger, self.classifier)

    @cached_property
    def merger(self) -> "Merger":
        return cast("Merger", self._grammar.merger())

    @cached_property
    def classifier(self) -> "Classifier":
        return cast("Classifier", self._grammar.classifier(self.lexicon))

    @cached_property
    def lessons(self) -> Lessons:
        codes = filter(None, (LANGUAGES[self.code].builds_on, self.code))
        return Lessons([Path(__file__).parent / LANGUAGES[code].folder for code in codes])

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.annotator, self._grammar.reasoner(self.lexicon, self.lessons), self.lessons)

    @cached_property
    def _grammar(self) -> ModuleType:
        return import_module(f"korrektur.languages.{LANGUAGES[self.code].folder}.grammar")
