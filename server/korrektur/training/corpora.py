"""Reads the training corpora."""

import gzip
import json
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Edit, apply_edits
from korrektur.errors import KorrekturError
from korrektur.evaluation.tables import read_table
from korrektur.languages.sentences import SentenceSplitter
from korrektur.words.tokens import SENTENCE_ENDS


class Pair(NamedTuple):
    source: str
    target: str


def read_lines(path: Path) -> Iterator[str]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            for line in file:
                yield line.rstrip("\n")
    except UnicodeDecodeError as error:
        raise KorrekturError(f"{path}: not valid UTF-8; save the file as UTF-8") from error


def find_files(corpora: Path, patterns: list[str]) -> list[Path]:
    files = []
    for pattern in patterns:
        found = [corpora / pattern] if (corpora / pattern).is_file() else _matching(corpora, pattern)
        if not found:
            raise KorrekturError(f"{corpora / pattern}: no such file; the recipe needs it")
        files += found
    return files


def _matching(corpora: Path, pattern: str) -> list[Path]:
    return [] if Path(pattern).is_absolute() else sorted(corpora.glob(pattern))


def read_paragraphs(path: Path) -> Iterator[str]:
    # NFKC undoes the ligatures that came out of PDF files.
    return (unicodedata.normalize("NFKC", line) for line in read_lines(path))


def read_pairs(path: Path, splitter: SentenceSplitter) -> list[Pair]:
    """Sentences and their corrections, from essays in JSON, a TSV table or correct lines."""
    if ".json" in path.suffixes:
        return [pair for line in read_lines(path) for pair in _essay_pairs(line, splitter)]
    if ".tsv" in path.suffixes:
        return [Pair(row.source, row.target) for row in read_table(read_lines(path), path, needs_header=False)]
    return [Pair(line, line) for line in read_lines(path)]


def is_held_out(pair: Pair, percent: int) -> bool:
    """Splits by the target, since several rows share one."""
    return zlib.crc32(pair.target.encode()) % 100 < percent


def _essay_pairs(line: str, splitter: SentenceSplitter) -> Iterator[Pair]:
    essay = json.loads(line)
    text: str = essay["text"]
    edits = [
        # Some inserted words come without their spaces.
        Edit(start, end, f" {fix} " if start == end and fix[:1].isalpha() and fix != "s" else fix)
        for start, end, fix, *_ in essay["edits"][0][1]
        if fix is not None
    ]
    offset = 0
    for paragraph in text.split("\n"):
        spans = splitter.split(paragraph)
        start = None
        for span in spans:
            start = offset + span.start if start is None else start
            end = offset + span.end
            inside = [edit.shifted(-start) for edit in edits if start <= edit.start <= end]
            target = " ".join(apply_edits(text[start:end], inside).split())
            runs_on = any(edit.end > end - start for edit in inside)
            if runs_on or (span != spans[-1] and target.rstrip("\"')”’")[-1:] not in SENTENCE_ENDS):
                continue  # the correction joins this sentence to the next
            if target:
                yield Pair(" ".join(text[start:end].split()), target)
            start = None
        offset += len(paragraph) + 1
