"""Extracts and types the edits between parallel sentences, with ERRANT's `Annotator`."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import errant
import spacy
from spacy.tokens import Doc

from korrektur.edits import Edit
from korrektur.errors import KorrekturError, first_line
from korrektur.evaluation.scores import MOST_TOKENS, Correction
from korrektur.languages.language import Language
from korrektur.languages.parsing import load_pipeline
from korrektur.registry import CODES, parser_of
from korrektur.runtime.manifests import builtin_folder
from korrektur.words import tokens

STANDARD_PIPELINE = "en_core_web_sm"

Words = tuple[str, ...]


def scoring_pipeline(language: str) -> str:
    """Published English scores use spaCy's own pipeline, so we do too where it is installed."""
    return STANDARD_PIPELINE if language == "en" and find_spec(STANDARD_PIPELINE) else parser_of(language)


class Extractor:
    def __init__(self, language: str, pipeline: str = "", *, tokenize: bool) -> None:
        """English has ERRANT's own rules, unchanged, so that scores compare with published ones."""
        self.pipeline = pipeline or parser_of(language)
        self._nlp = _load(self.pipeline)
        if language == "en":
            self._annotator = errant.load("en", self._nlp)
        else:
            rules = Language(language)
            self._annotator = errant.annotator.Annotator(language, self._nlp, rules.merger, rules.classifier)
        self._language = language
        self._tokenize = tokenize
        self._docs: dict[Words, Any] = {}
        self.words = cache(self._split)
        self._between = cache(self._align)

    @classmethod
    def as_published(cls, language: str) -> "Extractor":
        """For raw text. Jentoft (2023) scored Norwegian with English ERRANT, on lines split at spaces."""
        return cls("en", scoring_pipeline("en"), tokenize=language == "en")

    def edits(self, sources: Sequence[str], corrections: Sequence[str]) -> list[set[Correction]]:
        pairs = self._pairs(sources, corrections)
        return [{(edit.o_start, edit.o_end, edit.c_str) for edit in self._between(*pair)} for pair in pairs]

    def annotate(self, sources: Sequence[str], corrections: Sequence[str]) -> list[list[Edit]]:
        """Offsets count the source's `words`."""
        return [
            [
                Edit(it.o_start, it.o_end, it.c_str, type=self._annotator.classify(it).type)
                for it in self._between(*pair)
            ]
            for pair in self._pairs(sources, corrections)
        ]

    def _pairs(self, sources: Sequence[str], corrections: Sequence[str]) -> list[tuple[Words, Words]]:
        pairs = list(zip(map(self.words, sources), map(self.words, corrections), strict=True))
        for number, pair in enumerate(pairs, 1):
            if max(map(len, pair)) > MOST_TOKENS:
                raise KorrekturError(f"line {number} has more than {MOST_TOKENS} tokens; give one sentence a line")
        self._parse(pairs)
        return pairs

    def _parse(self, pairs: Iterable[tuple[Words, Words]]) -> None:
        new = list(
            dict.fromkeys(side for pair in pairs if pair[0] != pair[1] for side in pair if side not in self._docs)
        )
        self._docs.update(zip(new, self._nlp.pipe(Doc(self._nlp.vocab, list(words)) for words in new), strict=True))

    def _split(self, line: str) -> Words:
        if not self._tokenize:
            return tuple(line.split())
        if self._language != "en":  # spaCy would take "min." or "et." at a sentence's end for an abbreviation
            return tuple(token.text for token in tokens.tokenize(line))
        return tuple(token.text for token in self._nlp.tokenizer(line) if not token.is_space)

    def _align(self, source: Words, corrected: Words) -> list[Any]:
        if source == corrected:
            return []
        return list(self._annotator.merge(self._annotator.align(self._docs[source], self._docs[corrected])))


def _load(pipeline: str) -> "spacy.language.Language":
    if pipeline in map(parser_of, CODES):
        return load_pipeline(builtin_folder() / pipeline)
    try:
        return spacy.load(pipeline, disable=["ner"])
    except (OSError, ValueError) as error:
        raise KorrekturError(f"{pipeline}: spaCy cannot load this pipeline. {first_line(error)}") from error
