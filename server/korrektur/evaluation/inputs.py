"""A file of sentences, as lines or as M2, and the checks that two such files belong together."""

import unicodedata
from collections.abc import Iterable, Sequence, Sized
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.errors import KorrekturError
from korrektur.evaluation.m2 import Block, read_m2
from korrektur.evaluation.scores import MOST_TOKENS
from korrektur.files import read_text
from korrektur.lines import split_lines

_M2 = regex.compile(r"\s*S\s(?s:.*?)[\r\n]A -?\d+ -?\d+\|\|\|")


class SentenceFile(NamedTuple):
    path: Path
    lines: list[str]  # an M2 file's are its sources
    numbers: Sequence[int]  # where each sentence is in the file
    last_number: int
    blocks: list[Block] | None = None

    @classmethod
    def read(cls, path: Path) -> "SentenceFile":
        text = unicodedata.normalize("NFC", read_text(path))
        lines = split_lines(text)
        if path.suffix.lower() != ".m2" and not _M2.match(text):
            return cls.of_lines(path, lines)
        blocks = read_m2(lines, path)
        return cls(path, [" ".join(it.words) for it in blocks], [it.line for it in blocks], len(lines), blocks)

    @classmethod
    def of_lines(cls, path: Path, lines: list[str]) -> "SentenceFile":
        return cls(path, lines, range(1, len(lines) + 1), len(lines))

    def check_against(self, source: "SentenceFile") -> None:
        for block, line, number in zip(self.blocks or (), source.lines, source.numbers, strict=False):
            if block.words != line.split():
                raise KorrekturError(
                    f"{self.path}: line {block.line} has another source than line {number} of {source.path}"
                )
        own, wanted = len(self.lines), len(source.lines)
        counts = f"it has {own} sentences, and {source.path} has {wanted}"
        if own > wanted:
            raise KorrekturError(f"{self.path}: line {self.numbers[wanted]} has no source: {counts}")
        if own < wanted:
            raise KorrekturError(f"{self.path}: line {self.last_number + 1} is missing: {counts}")

    def check_sizes(self, sentences: Iterable[Sized]) -> None:
        """Each is the tokens of one of this file's sentences."""
        for number, tokens in zip(self.numbers, sentences, strict=True):
            if len(tokens) > MOST_TOKENS:
                raise KorrekturError(
                    f"{self.path}: line {number} has more than {MOST_TOKENS} tokens; give one sentence a line"
                )
