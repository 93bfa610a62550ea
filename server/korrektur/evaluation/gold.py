"""A test set: sources and their references, from lines, M2 or a table, all as M2's blocks."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.inputs import SentenceFile
from korrektur.evaluation.m2 import Annotation, Block, corrected_words
from korrektur.evaluation.tables import Row, read_table


class GoldFiles:
    def __init__(self, source: Path, references: Sequence[Path]) -> None:
        """A table's own references count beside the others. An M2 source's count if there are no others."""
        self.source = SentenceFile.read(source)
        self.references = list(map(SentenceFile.read, references))
        self.rows: list[Row] = []
        if source.suffix.lower() == ".tsv":
            self.rows = rows = list(read_table(self.source.lines, source))
            self.source = self.source._replace(lines=[it.source for it in rows], numbers=[it.line for it in rows])
            self.references.insert(0, self.source._replace(lines=[row.target for row in rows]))
        elif self.source.blocks and not references:
            self.references = [self.source]
        if self.source.lines and not self.references:
            raise KorrekturError(f"{source}: give a file of references too")
        for reference in self.references:
            reference.check_against(self.source)

    @property
    def has_m2(self) -> bool:
        return any(file.blocks is not None for file in (self.source, *self.references))


class Gold:
    def __init__(self, files: GoldFiles, extractor: Extractor) -> None:
        self.codes = [row.code.strip() for row in files.rows]
        self._files = files
        self._extractor = extractor
        self.sources = [list(extractor.words(line)) for line in files.source.lines]
        files.source.check_sizes(self.sources)

    @cached_property
    def blocks(self) -> list[Block]:
        """The annotators of all the references, numbered anew."""
        blocks = []
        for row in zip(*map(self.blocks_of, self._files.references), strict=True):
            annotators = [it for block in row for it in block.annotators.values() or [[]]]
            blocks.append(row[0]._replace(annotators={str(number): it for number, it in enumerate(annotators)}))
        return blocks

    @cached_property
    def targets(self) -> list[tuple[list[str], ...]]:
        """For each sentence, the words of each reference."""
        return list(zip(*map(self.words_of, self._files.references), strict=True))

    def blocks_of(self, file: SentenceFile) -> list[Block]:
        if file.blocks is not None:
            return file.blocks
        self.words_of(file)  # it names a line that is too long
        edits = self._extractor.annotate(self._files.source.lines, file.lines)
        return [
            Block(number, words, {"0": [Annotation(edit, [edit.replacement]) for edit in own]})
            for number, words, own in zip(file.numbers, self.sources, edits, strict=True)
        ]

    def words_of(self, file: SentenceFile) -> list[list[str]]:
        if file.blocks is None:
            words = [list(self._extractor.words(line)) for line in file.lines]
        else:
            words = [corrected_words(block.words, block.edits) for block in file.blocks]
        file.check_sizes(words)
        return words
