"""Reads a source and other systems' corrections of it, as lines or as M2, and checks that they belong together."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import regex
from pydantic import Field, TypeAdapter, ValidationError

from korrektur.edits import Edit
from korrektur.errors import KorrekturError
from korrektur.evaluation.m2 import Block, corrected_words, read_m2
from korrektur.evaluation.scores import MOST_TOKENS, Correction
from korrektur.files import read_text
from korrektur.languages.language import Language
from korrektur.lines import split_lines
from korrektur.words.spacing import Line

if TYPE_CHECKING:
    from korrektur.evaluation.extraction import Extractor

_M2 = regex.compile(r"\s*S\s(?s:.*?)[\r\n]A -?\d+ -?\d+\|\|\|")
_UNCLEAR_MEANING = "Um"
_SCORES = TypeAdapter(list[tuple[int, int, str, Annotated[float, Field(ge=0, le=1)]]])


class _File(NamedTuple):
    path: Path
    lines: list[str]
    blocks: list[Block] | None

    @classmethod
    def read(cls, path: Path) -> "_File":
        text = unicodedata.normalize("NFC", read_text(path))
        lines = split_lines(text)
        return cls(path, lines, read_m2(lines, path) if path.suffix == ".m2" or _M2.match(text) else None)

    @property
    def numbers(self) -> list[int]:
        """The line of each sentence."""
        return [*range(1, len(self.lines) + 1)] if self.blocks is None else [block.line for block in self.blocks]


class Output(NamedTuple):
    """One system's corrections."""

    file: _File
    lines: list[Line]


class Corpus:
    def __init__(self, source: Path, hypotheses: Sequence[Path], language: Language, *, tokenized: bool) -> None:
        self._source, *files = map(_File.read, (source, *hypotheses))
        self.language = language
        self.tokenized = tokenized or any(file.blocks is not None for file in (self._source, *files))
        blocks = self._source.blocks
        self.sources = self._split(self._source, self._source.lines if blocks is None else [*map(_source_of, blocks)])
        self.outputs = list(map(self._output, files))

    def edits(self, output: Output) -> list[list[Edit]]:
        """For each sentence, in terms of its words."""
        if output.file.blocks is not None:
            return list(map(_system_edits, output.file.blocks))
        pairs = [(source.words, line.words) for source, line in zip(self.sources, output.lines, strict=True)]
        return self._extractor.typed_edits(pairs, self.language)

    def references(self, path: Path) -> list[list[list[Edit]]]:
        """For each sentence, each annotator's edits."""
        output = self._output(_File.read(path))
        if output.file.blocks is None:
            return [[edits] for edits in self.edits(output)]
        return [[[it.edit for it in reference] for reference in block.references] for block in output.file.blocks]

    def edit_scores(self, path: Path) -> list[dict[Correction, float]]:
        self._check_length(file := _File.read(path))
        scores = []
        for number, line in enumerate(file.lines, 1):
            try:
                scores.append({(start, end, new): score for start, end, new, score in _SCORES.validate_json(line)})
            except ValidationError as error:
                raise KorrekturError(
                    f"{path}: line {number} is not a JSON list of [start, end, replacement, probability]. "
                    "A sentence with no edits has []"
                ) from error
            if any(not 0 <= start <= end <= len(self.sources[number - 1].words) for start, end, _ in scores[-1]):
                raise KorrekturError(f"{path}: line {number} has an edit outside its sentence")
        return scores

    def _output(self, file: _File) -> Output:
        if file.blocks is None:
            self._check_length(file)
            return Output(file, self._split(file, file.lines))
        for block, source, number in zip(file.blocks, self.sources, self._source.numbers, strict=False):
            if tuple(block.words) != source.words:
                raise KorrekturError(
                    f"{file.path}: line {block.line} has another source than line {number} of {self._source.path}"
                )
        self._check_length(file)
        texts = [" ".join(corrected_words(block.words, _system_edits(block))) for block in file.blocks]
        return Output(file, self._split(file, texts))

    def _check_length(self, file: _File) -> None:
        numbers, wanted = file.numbers, len(self.sources)
        counts = f"it has {len(numbers)} sentences, and {self._source.path} has {wanted}"
        if len(numbers) > wanted:
            raise KorrekturError(f"{file.path}: line {numbers[wanted]} has no source: {counts}")
        if len(numbers) < wanted:
            raise KorrekturError(f"{file.path}: line {len(file.lines) + 1} is missing: {counts}")

    def _split(self, file: _File, texts: Sequence[str]) -> list[Line]:
        lines = [Line.of(" ".join(it.split()), it.split()) if self.tokenized else Line.raw(it) for it in texts]
        for number, line in zip(file.numbers, lines, strict=True):
            if len(line.words) > MOST_TOKENS:
                raise KorrekturError(
                    f"{file.path}: line {number} has more than {MOST_TOKENS} tokens; give one sentence a line"
                )
        return lines

    @cached_property
    def _extractor(self) -> "Extractor":
        from korrektur.evaluation.extraction import Extractor

        return Extractor(tokenize=False, parser=f"{self.language.code}-parser")


def _source_of(block: Block) -> str:
    return " ".join(block.words)


def _system_edits(block: Block) -> list[Edit]:
    return [edit for edit in block.edits if edit.type != _UNCLEAR_MEANING]
