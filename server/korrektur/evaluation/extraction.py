"""Extracts edits from parallel lines with ERRANT, unchanged, so that scores compare with published ones."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import errant
import spacy
from spacy.tokens import Doc

from korrektur.edits import Edit
from korrektur.errors import KorrekturError
from korrektur.evaluation.scores import MOST_TOKENS, Correction
from korrektur.languages.language import Language
from korrektur.languages.parsing import load_pipeline
from korrektur.runtime.manifests import builtin_folder

STANDARD_PIPELINE = "en_core_web_sm"

Words = tuple[str, ...]


class Extractor:
    """English ERRANT by default. Norwegian is scored with it too, on lines split at spaces, as Jentoft (2023) did."""

    def __init__(self, *, tokenize: bool, parser: str = "en-parser") -> None:
        is_standard = parser == "en-parser" and find_spec(STANDARD_PIPELINE) is not None
        self.pipeline = STANDARD_PIPELINE if is_standard else parser
        self._nlp = (
            spacy.load(STANDARD_PIPELINE, disable=["ner"])
            if is_standard
            else load_pipeline(builtin_folder() / self.pipeline)
        )
        self._annotator = errant.load("en", self._nlp)
        self._tokenize = tokenize
        self._docs: dict[Words, Any] = {}
        self._tokens = cache(self._split)
        self._between = cache(self._align)

    def edits(self, sources: Sequence[str], corrections: Sequence[str]) -> list[set[Correction]]:
        pairs = list(zip(map(self._tokens, sources), map(self._tokens, corrections), strict=True))
        for number, pair in enumerate(pairs, 1):
            if max(map(len, pair)) > MOST_TOKENS:
                raise KorrekturError(f"line {number} has more than {MOST_TOKENS} tokens; give one sentence a line")
        self._parse(pairs)
        return [{(edit.o_start, edit.o_end, edit.c_str) for edit in self._between(*pair)} for pair in pairs]

    def typed_edits(self, pairs: Sequence[tuple[Words, Words]], language: Language) -> list[list[Edit]]:
        self._parse(pairs)
        return [
            [Edit(it.o_start, it.o_end, it.c_str, type=language.classifier(it)) for it in self._between(*pair)]
            for pair in pairs
        ]

    def _parse(self, pairs: Iterable[tuple[Words, Words]]) -> None:
        new = list(
            dict.fromkeys(side for pair in pairs if pair[0] != pair[1] for side in pair if side not in self._docs)
        )
        self._docs.update(zip(new, self._nlp.pipe(Doc(self._nlp.vocab, list(words)) for words in new), strict=True))

    def _split(self, line: str) -> Words:
        if not self._tokenize:
            return tuple(line.split())
        return tuple(token.text for token in self._nlp.tokenizer(line) if not token.is_space)

    def _align(self, source: Words, corrected: Words) -> list[Any]:
        if source == corrected:
            return []
        return list(self._annotator.merge(self._annotator.align(self._docs[source], self._docs[corrected])))
