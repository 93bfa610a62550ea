"""Loads a language's word list and sentence rules."""

import tomllib
from pathlib import Path

from korrektur.languages.sentences import SentenceSplitter
from korrektur.runtime.manifests import SpellerManifest
from korrektur.words.lexicon import Lexicon

FOLDERS = {"en": Path(__file__).parent / "english", "nb": Path(__file__).parent / "norwegian"}


def load_lexicon(speller: SpellerManifest) -> Lexicon:
    return Lexicon(speller.folder, compounds=speller.compounds, genitives=speller.genitives, variants=speller.variants)


def load_splitter(language: str, lexicon: Lexicon) -> SentenceSplitter:
    rules = tomllib.loads((FOLDERS[language] / "sentences.toml").read_text(encoding="utf-8"))
    return SentenceSplitter(
        lexicon,
        leading=set(rules["leading"].split()),
        abbreviations=set(rules["abbreviations"].split()),
        dotted_ordinals=rules["dotted_ordinals"],
    )
