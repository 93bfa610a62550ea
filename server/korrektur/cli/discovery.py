"""Finds the files to check in folders."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from korrektur.errors import KorrekturError
from korrektur.markup.formats import is_known

_CLOSING_SLASH = re.compile(r"/\s*$")


class Patterns(NamedTuple):
    """As in a .gitignore file in `folder`."""

    folder: Path
    for_files: GitIgnoreSpec
    for_folders: GitIgnoreSpec

    @classmethod
    def of(cls, lines: Sequence[str], folder: Path) -> "Patterns":
        # Given both kinds at once, pathspec lets `*` outrank a later `!*/`, which git does not.
        for_files = GitIgnoreSpec.from_lines(line for line in lines if not line.rstrip().endswith("/"))
        return cls(folder, for_files, GitIgnoreSpec.from_lines(_CLOSING_SLASH.sub("", line) for line in lines))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """Whether they leave the path out, if any of them matches it."""
        if self.folder not in path.parents:
            return None
        spec = self.for_folders if is_folder else self.for_files
        return spec.check_file(path.relative_to(self.folder).as_posix()).include


def exclusions(patterns: Sequence[str], folder: Path, origin: str) -> Patterns:
    try:
        return Patterns.of(patterns, folder.resolve())
    except ValueError as error:
        raise KorrekturError(f"{origin}: {error}") from error


def is_excluded(name: str, excluded: Sequence[Patterns]) -> bool:
    path = Path(os.path.realpath(Path(name).parent), Path(name).name)
    is_folder = os.path.isdir(name)  # noqa: PTH112 - Path.is_dir may raise
    return _is_left_out(path, is_folder, excluded) or any(_is_left_out(it, True, excluded) for it in path.parents)


def search(folder: Path, excluded: Sequence[Patterns], report_error: Callable[[str], None]) -> Iterator[Path]:
    """The files of known formats, each folder's own before those of its subfolders."""
    top = folder.resolve()
    # Patterns of another project are read as if they were this folder's.
    excluded = [it if _are_related(it.folder, top) else it._replace(folder=top) for it in excluded]
    # The folder was asked for, so whatever leaves it out altogether has no say.
    excluded, above = ([it for it in group if not it.verdict(top, True)] for group in (excluded, _ignored_above(top)))
    waiting = [(top, above)]
    while waiting:
        current, ignored = waiting.pop()
        try:
            ignored = _ignored_in(current, ignored)
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError as error:
            report_error(f"{folder / current.relative_to(top)}: {error.strerror}")
            continue
        subfolders = []
        for entry in entries:
            path, is_folder = current / entry.name, entry.is_dir(follow_symlinks=False)
            is_wanted = not entry.name.startswith(".") if is_folder else is_known(entry.name) and _is_file(entry)
            if not is_wanted or _is_left_out(path, is_folder, excluded) or _is_left_out(path, is_folder, ignored):
                continue
            if is_folder:
                subfolders.append((path, ignored))
            else:
                yield folder / path.relative_to(top)
        waiting += reversed(subfolders)


def _are_related(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _is_file(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # a link that leads back to itself
        return entry.is_file()
    return False


def _is_left_out(path: Path, is_folder: bool, groups: Sequence[Patterns]) -> bool:
    """The last to have a match decides."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in reversed(groups))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _ignored_above(folder: Path) -> list[Patterns]:
    ignored: list[Patterns] = []
    for parent in reversed(folder.parents):
        with suppress(OSError):
            ignored = _ignored_in(parent, ignored)
    return ignored


def _ignored_in(folder: Path, inherited: list[Patterns]) -> list[Patterns]:
    """A repository inherits nothing."""
    if (folder / ".git").exists():
        inherited = [*_read(folder / ".git/info/exclude", folder)]
    return [*inherited, *_read(folder / ".gitignore", folder)]


def _read(file: Path, folder: Path) -> Iterator[Patterns]:
    if file.is_file():
        lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").split("\n")
        yield Patterns.of([*_valid(lines)], folder)


def _valid(lines: Iterable[str]) -> Iterator[str]:
    """Git passes over a malformed pattern."""
    for line in lines:
        with suppress(ValueError):
            Patterns.of([line], Path())
            yield line
