"""Splits a recipe's files into what is trained on, what is held out and what is reserved."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from korrektur.languages.sentences import SentenceSplitter
from korrektur.training import corpora as files
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.commits import Commit, read_commits, with_stand_ins
from korrektur.training.tagger.recipe import Reserved
from korrektur.words.tokens import plain


class Corpora:
    """The training part and the held-out part of the files that a recipe names."""

    def __init__(
        self, folder: Path, splitter: SentenceSplitter, held_out_percent: int, reserved: Reserved | None = None
    ) -> None:
        self.folder = folder
        self.splitter = splitter
        self._held_out_percent = held_out_percent
        self._reserved = dict.fromkeys(files.find_files(folder, reserved.files), reserved.percent) if reserved else {}
        self._read = cache(self._unreserved_pairs)

    def pairs(self, patterns: list[str], *, held_out: bool = False) -> list[Pair]:
        """Only a corpus with a development part of its own is split; its files have "dev" in their names."""
        return [
            pair
            for path in files.find_files(self.folder, patterns)
            for pair in self._read(path)
            if held_out == ("dev" in path.name and files.is_held_out(pair, self._held_out_percent))
        ]

    def reserved_pairs(self, patterns: list[str]) -> list[Pair]:
        """The reserved part of each file, or the whole of one that has none."""
        return [
            pair
            for path in files.find_files(self.folder, patterns)
            for pair in files.read_pairs(path, self.splitter)
            if files.is_held_out(pair, self._reserved.get(path, 100))
        ]

    def commits(self, path: Path) -> Iterator[Commit]:
        return read_commits(path, self._reserved.get(path, 0))

    def reserved_sentences(self, patterns: list[str]) -> set[str]:
        """The corrected side of the reserved pairs, if the files are split with them, since those hold it too."""
        if self._reserved.keys().isdisjoint(files.find_files(self.folder, patterns)):
            return set()
        tables = ((path, percent) for path, percent in self._reserved.items() if ".tsv" in path.suffixes)
        return {
            plain(with_stand_ins(pair.target))
            for path, percent in tables
            for pair in files.read_pairs(path, self.splitter)
            if files.is_held_out(pair, percent)
        }

    def _unreserved_pairs(self, path: Path) -> list[Pair]:
        percent = self._reserved.get(path, 0)
        return [pair for pair in files.read_pairs(path, self.splitter) if not files.is_held_out(pair, percent)]
