"""Reads a source and other systems' corrections of it, as lines or as M2, and checks that they belong together."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from korrektur.edits import Edit
from korrektur.errors import KorrekturError
from korrektur.evaluation.inputs import SentenceFile
from korrektur.evaluation.m2 import Block, corrected_words
from korrektur.evaluation.scores import Correction
from korrektur.languages.language import Language
from korrektur.words.spacing import Line

if TYPE_CHECKING:
    from korrektur.evaluation.extraction import Extractor

_UNCLEAR_MEANING = "Um"
_SCORES = TypeAdapter(list[tuple[int, int, str, Annotated[float, Field(ge=0, le=1)]]])


class Output(NamedTuple):
    """One system's corrections."""

    file: SentenceFile
    lines: list[Line]


class Corpus:
    def __init__(self, source: Path, hypotheses: Sequence[Path], language: Language, *, tokenized: bool) -> None:
        self._source, *files = map(SentenceFile.read, (source, *hypotheses))
        self.language = language
        self.tokenized = tokenized or any(file.blocks is not None for file in (self._source, *files))
        self.sources = self._split(self._source, self._source.lines)
        self.outputs = list(map(self._output, files))

    def edits(self, output: Output) -> list[list[Edit]]:
        """For each sentence, in terms of its words."""
        if output.file.blocks is not None:
            return list(map(_system_edits, output.file.blocks))
        return self._extractor.annotate(*([" ".join(it.words) for it in side] for side in (self.sources, output.lines)))

    def references(self, path: Path) -> list[list[list[Edit]]]:
        """For each sentence, each annotator's edits."""
        if not self.sources:
            raise KorrekturError(f"{self._source.path}: there are no sentences to score")
        output = self._output(SentenceFile.read(path))
        if output.file.blocks is None:
            return [[edits] for edits in self.edits(output)]
        return [[[it.edit for it in reference] for reference in block.references] for block in output.file.blocks]

    def edit_scores(self, path: Path) -> list[dict[Correction, float]]:
        file = SentenceFile.read(path)
        file.check_against(self._source)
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

    def _output(self, file: SentenceFile) -> Output:
        file.check_against(self._source)
        if file.blocks is None:
            return Output(file, self._split(file, file.lines))
        texts = [" ".join(corrected_words(block.words, _system_edits(block))) for block in file.blocks]
        return Output(file, self._split(file, texts))

    def _split(self, file: SentenceFile, texts: Sequence[str]) -> list[Line]:
        lines = [Line.of(" ".join(it.split()), it.split()) if self.tokenized else Line.raw(it) for it in texts]
        file.check_sizes(line.words for line in lines)
        return lines

    @cached_property
    def _extractor(self) -> "Extractor":
        from korrektur.evaluation.extraction import Extractor, scoring_pipeline

        return Extractor(self.language.code, scoring_pipeline(self.language.code), tokenize=False)


def _system_edits(block: Block) -> list[Edit]:
    return [edit for edit in block.edits if edit.type != _UNCLEAR_MEANING]
