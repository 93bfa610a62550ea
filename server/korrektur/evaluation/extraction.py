"""Extracts edits from parallel lines with ERRANT, unchanged, so that scores compare with published ones."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import errant
import spacy
from spacy.tokens import Doc

from korrektur.errors import KorrekturError
from korrektur.evaluation.scores import Correction
from korrektur.languages.parsing import load_pipeline
from korrektur.runtime.manifests import builtin_folder

STANDARD_PIPELINE = "en_core_web_sm"
_BUILTIN_PIPELINE = "en-parser"
_MOST_TOKENS = 500  # ERRANT's alignment is worse than quadratic


class Extractor:
    """English ERRANT. Norwegian is scored with it too, on lines split at spaces, as Jentoft (2023) did."""

    def __init__(self, *, tokenize: bool) -> None:
        is_standard = find_spec(STANDARD_PIPELINE) is not None
        self.pipeline = STANDARD_PIPELINE if is_standard else _BUILTIN_PIPELINE
        self._nlp = (
            spacy.load(STANDARD_PIPELINE, disable=["ner"])
            if is_standard
            else load_pipeline(builtin_folder() / self.pipeline)
        )
        self._annotator = errant.load("en", self._nlp)
        self._tokenize = tokenize
        self._docs: dict[tuple[str, ...], Any] = {}

    def edits(self, sources: Sequence[str], corrections: Sequence[str]) -> list[set[Correction]]:
        pairs = [
            (self._tokens(source), self._tokens(corrected))
            for source, corrected in zip(sources, corrections, strict=True)
        ]
        for number, pair in enumerate(pairs, 1):
            if max(map(len, pair)) > _MOST_TOKENS:
                raise KorrekturError(f"line {number} has more than {_MOST_TOKENS} tokens; give one sentence a line")
        new = list(
            dict.fromkeys(side for pair in pairs if pair[0] != pair[1] for side in pair if side not in self._docs)
        )
        self._docs.update(zip(new, self._nlp.pipe(Doc(self._nlp.vocab, list(words)) for words in new), strict=True))
        return [self._between(*pair) for pair in pairs]

    def _tokens(self, line: str) -> tuple[str, ...]:
        if not self._tokenize:
            return tuple(line.split())
        return tuple(token.text for token in self._nlp.tokenizer(line) if not token.is_space)

    def _between(self, source: tuple[str, ...], corrected: tuple[str, ...]) -> set[Correction]:
        if source == corrected:
            return set()
        alignment = self._annotator.align(self._docs[source], self._docs[corrected])
        return {(edit.o_start, edit.o_end, edit.c_str) for edit in self._annotator.merge(alignment)}
