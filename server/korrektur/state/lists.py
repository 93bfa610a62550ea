"""A list in a text file: a line for each entry, in order, so that version control can merge it."""

import os
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TextIO, TypeVar

import regex

from korrektur.containment import require_contained
from korrektur.errors import KorrekturError
from korrektur.files import read_text, replacing
from korrektur.lines import split_lines

Entry = TypeVar("Entry")

_FORMAT = 1
_HEADER = regex.compile(r"# korrektur .*, format (\d+)")
_SECONDS_FOR_LOCK = 5
_FOR_OWNER = 0o700


@dataclass(frozen=True)
class StoredList(Generic[Entry]):
    path: Path
    parse: Callable[[str], Entry]  # raises ValueError
    write: Callable[[Entry], str]
    project: Path | None = None  # which it must stay inside; None for the user's own
    is_private: bool = False

    @property
    def exists(self) -> bool:
        """As a file that may be used."""
        with suppress(KorrekturError):
            self._require_contained(self.path)
            return os.path.exists(self.path)  # noqa: PTH110 - never raises
        return False

    def read(self, report: Callable[[str], None]) -> list[Entry]:
        """All that can be read. Damage is reported."""
        try:
            lines = self._lines()
        except KorrekturError as error:
            report(str(error))
            return []
        entries = list(map(self._entry, lines))
        damaged = [at for at, line in enumerate(lines) if entries[at] is None and not _is_remark(line)]
        if damaged:
            report(f"{self.path}: line {damaged[0] + 1} is damaged. It is skipped and kept: mend or delete it")
        return [entry for entry in entries if entry is not None]

    def add(self, *entries: Entry) -> None:
        with self._editing() as lines:
            new = sorted(map(self.write, set(entries).difference(map(self._entry, lines))), reverse=True)
            merged = []
            for line in lines:
                while new and new[-1] < line and not _is_remark(line):
                    merged.append(new.pop())
                merged.append(line)
            lines[:] = [*merged, *reversed(new)]

    def remove(self, *entries: Entry) -> None:
        unwanted = {self._entry(self.write(it)) or it for it in entries}  # reading normalizes them
        with self._editing() as lines:
            lines[:] = (line for line in lines if self._entry(line) not in unwanted)

    @contextmanager
    def _editing(self) -> Iterator[list[str]]:
        """Other lines stay as they are, damaged or not."""
        from filelock import FileLock

        target = Path(os.path.realpath(self.path))
        lock = target.with_name(f".{target.name}.lock")
        self._require_contained(self.path)
        self._require_contained(lock)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock, timeout=_SECONDS_FOR_LOCK):
                lines = self._lines()
                if not any(map(_HEADER.fullmatch, lines)):
                    lines.insert(0, f"# korrektur {self.path.stem}, format {_FORMAT}")
                yield lines
                with replacing(target) as draft, self._create(draft) as file:
                    if target.exists():
                        shutil.copymode(target, draft)
                    file.writelines(line + "\n" for line in lines)
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise KorrekturError(f"{self.path}: cannot be written: {error.strerror or 'it stays locked'}") from error

    def _create(self, draft: Path) -> TextIO:
        draft.unlink(missing_ok=True)  # a link there would be followed
        draft.touch(0o600 if self.is_private else 0o666, exist_ok=False)
        return draft.open("w", encoding="utf-8", newline="\n")

    def _require_contained(self, path: Path) -> None:
        if self.project:
            require_contained(path, self.project)

    def _lines(self) -> list[str]:
        if not os.path.exists(self.path):  # noqa: PTH110 - never raises
            return []
        self._require_contained(self.path)
        with suppress(OSError):  # the disk may be read-only
            if self.is_private and self.path.is_file() and (mode := self.path.stat().st_mode & 0o777) & ~_FOR_OWNER:
                self.path.chmod(mode & _FOR_OWNER)
        lines = split_lines(read_text(self.path))
        for header in filter(None, map(_HEADER.fullmatch, lines)):
            if header[1] != str(_FORMAT):
                raise KorrekturError(f"{self.path}: it has format {header[1]}; upgrade Korrektur to use it")
        return lines

    def _entry(self, line: str) -> Entry | None:
        try:
            return None if _is_remark(line) else self.parse(unicodedata.normalize("NFC", line.strip()))
        except ValueError:
            return None


def _is_remark(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")
