"""Tells the findings that a baseline has from new ones. An entry stands for one finding, so a copy is new."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from rapidfuzz.distance import Indel

from korrektur.cli.baseline_file import Entry, read_entries, tokens_of, write_entries
from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.files import read_text
from korrektur.markup.formats import Reader

_LEAST_LIKENESS = 0.75


class Baseline:
    def __init__(self, file: Path, reader: Callable[[Path], Reader], *, takes_all: bool = False) -> None:
        """One that `takes_all` is being written, so no finding is new to it."""
        self.file = file
        self._folder = Path(os.path.realpath(file.parent))
        self._reader = reader
        self.takes_all = takes_all
        entries = read_entries(file, is_to_be_replaced=takes_all)
        self._unclaimed: defaultdict[str, Counter[Entry]] = defaultdict(Counter)
        self._by_tokens: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._unclaimed[entry.path][entry] += 1
            self._by_tokens[_squeezed(entry.tokens)].append(entry)
        self._current: list[Entry] = []  # those that were claimed, as they are now
        self._moved_out: Counter[Entry] = Counter()
        self._checked: set[str] = set()
        self._prose_of = cache(self._read_prose)

    def claim(self, name: str, findings: Sequence[Finding]) -> list[Finding]:
        """Gives those of a file's findings that it has. Of several copies, it has the first."""
        self._checked.add(path := self._path_of(name))
        waiting = {index: Entry.of(path, finding) for index, finding in enumerate(findings)}
        for find in (self._same, self._alike, self._moved):
            for index, entry in list(waiting.items()):
                if old := find(entry):
                    self._unclaimed[old.path] -= Counter([old])
                if old or self.takes_all:
                    self._current.append(waiting.pop(index))
        return [finding for index, finding in enumerate(findings) if index not in waiting]

    def stale(self, searched: Iterable[str]) -> Counter[Entry]:
        """The entries with no finding: in the files that were checked, and in those gone from the searched folders."""
        folders = [Path(os.path.realpath(it)) for it in searched]
        stale: Counter[Entry] = Counter()
        for path, entries in self._unclaimed.items():
            file = self._file_at(path)
            if path in self._checked or (any(map(file.is_relative_to, folders)) and not os.path.lexists(file)):
                stale.update(entries)
        return stale

    def save(self, without: Counter[Entry]) -> int:
        """Gives the number of entries. Those of files that this run did not check stay."""
        others = (it for entries in self._unclaimed.values() for it in (entries - without).elements())
        write_entries(self.file, entries := [*self._current, *others])
        return len(entries)

    def _same(self, entry: Entry) -> Entry | None:
        return entry if entry in self._unclaimed[entry.path] else None

    def _alike(self, entry: Entry) -> Entry | None:
        """A word nearby was changed, as when another error in the sentence is fixed."""
        likeness = {
            it: Indel.normalized_similarity(it.tokens, entry.tokens)
            for it in self._unclaimed[entry.path]
            if f" {entry.original} " in f" {it.original} "  # one part may be left of a finding that had two
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] >= _LEAST_LIKENESS else None

    def _moved(self, entry: Entry) -> Entry | None:
        """The words have left another file. That file is read, since it may be no part of this run."""
        words = _squeezed(entry.tokens)
        for old in self._by_tokens[words]:
            if old.path != entry.path and old.original == entry.original and old in self._unclaimed[old.path]:
                prose = self._prose_of(old.path)
                listed = sum(it[:4] == old[:4] for it in self._by_tokens[words])
                if prose is not None and prose.count(words) + self._moved_out[old] < listed:
                    self._moved_out[old] += 1
                    return old
        return None

    def _read_prose(self, path: str) -> str | None:
        """None if there is no telling."""
        file = self._file_at(path)
        if not os.path.isfile(file):  # noqa: PTH113 - never raises
            return ""
        try:
            blocks = self._reader(file)(read_text(file))
        except KorrekturError:
            return None
        return "\n".join(_squeezed(tokens_of(block.text)) for block in blocks)

    def _path_of(self, name: str) -> str:
        """The same from any folder and on any system."""
        file = Path(os.path.realpath(name))
        if file.anchor == self._folder.anchor:
            file = Path(os.path.relpath(file, self._folder))
        return unicodedata.normalize("NFC", file.as_posix())

    def _file_at(self, path: str) -> Path:
        return Path(os.path.normpath(self._folder / path))


def _squeezed(tokens: Iterable[str]) -> str:
    """A finding may begin within a word, so tokens are compared without their borders."""
    return "".join(tokens)
