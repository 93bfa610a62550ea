"""Finds the files to check."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from korrektur.cli.tally import Tally
from korrektur.markup.formats import format_of, is_known
from korrektur.patterns import Patterns, is_cut_off, is_excluded, is_left_out, read_patterns

STANDARD_INPUT = "-"


class Input(NamedTuple):
    path: str
    name: str  # in reports
    read_as: str = ""

    @property
    def is_standard(self) -> bool:
        return self.path == STANDARD_INPUT

    @property
    def file(self) -> Path | None:
        """Standard input has one only if it was given a name."""
        return None if self.name == STANDARD_INPUT else Path(self.name)


def find_inputs(named: Iterable[Input], excluded: Sequence[Patterns], tally: Tally) -> list[Input]:
    """Folders give way to their files. A file that has several names keeps the first, unless a later has a format."""
    by_target: dict[str, Input] = {}
    for given in named:
        if given.is_standard:
            by_target[given.path] = given
        elif os.path.isdir(given.path):  # noqa: PTH112 - Path.is_dir may raise
            for path in map(str, search(Path(given.path), excluded, tally)):
                by_target.setdefault(os.path.realpath(path), Input(path, path))
        elif (target := os.path.realpath(given.path)) not in by_target or given.read_as:
            by_target[target] = given
    return list(by_target.values())


def with_latex_inputs(named: Iterable[Input], excluded: Sequence[Patterns]) -> Iterator[Input]:
    """Each LaTeX file is followed by those that it reads, named from the current folder unless its own name is not."""
    for given in named:
        yield given
        if not given.is_standard and _is_latex(given):
            from korrektur.markup.latex import latex_inputs

            patterns = _sparing(Path(os.path.realpath(given.path)).parent, list(excluded))
            for file in latex_inputs(Path(given.path)):
                is_absolute = Path(given.path).is_absolute() or file.anchor != Path.cwd().anchor
                path = str(file) if is_absolute else os.path.relpath(file)
                yield from [] if is_excluded(file, patterns) else [Input(path, path)]


def as_if_found(listed: Iterable[Input], excluded: Sequence[Patterns], tally: Tally) -> Iterator[Input]:
    """Those that a search would give too, of the files that a tool has listed."""
    here = Path.cwd().resolve()
    for given in listed:
        if is_excluded(given.name, excluded):
            continue
        if given.is_standard or not os.path.islink(given.path):  # noqa: PTH114 - never raises
            yield given
        elif not (target := Path(os.path.realpath(given.path))).is_relative_to(here):
            tally.skip_link(given.path)
        elif not is_excluded(path := str(target.relative_to(here)), excluded):
            yield given._replace(path=path, name=path)  # the link's name says nothing of the format


def search(folder: Path, excluded: Sequence[Patterns], tally: Tally) -> Iterator[Path]:
    """The regular files of known formats, each folder's own before those of its subfolders. No link is followed."""
    top = folder.resolve()
    # Patterns of another project are read as if they were this folder's.
    excluded = _sparing(top, [it if _are_related(it.folder, top) else it._replace(folder=top) for it in excluded])
    waiting = [(top, _sparing(top, _ignored_above(top)))]
    while waiting:
        current, ignored = waiting.pop()
        try:
            ignored = _ignored_in(current, ignored)
            entries = sorted(os.scandir(current), key=lambda entry: entry.name)
        except OSError as error:
            tally.fail(f"{folder / current.relative_to(top)}: {error.strerror}")
            continue
        subfolders = []
        for entry in entries:
            path, is_folder = current / entry.name, entry.is_dir(follow_symlinks=False)
            if is_left_out(path, is_folder, excluded) or is_left_out(path, is_folder, ignored):
                continue
            shown, is_hidden = folder / path.relative_to(top), entry.name.startswith(".")
            is_wanted = not is_hidden if is_folder else is_known(str(path))
            if not is_wanted:
                tally.files_of_other_formats += not is_hidden and entry.is_file(follow_symlinks=False)
            elif not Path(os.path.realpath(path)).is_relative_to(top):  # Windows' junctions pass for folders
                tally.skip_link(str(shown))
            elif is_folder:
                subfolders.append((path, ignored))
            elif entry.is_file(follow_symlinks=False):
                yield shown
        waiting += reversed(subfolders)


def _is_latex(given: Input) -> bool:
    return (given.read_as or (is_known(given.path) and format_of(given.path, "", ""))) in ("latex", "sweave")


def _sparing(folder: Path, groups: list[Patterns]) -> list[Patterns]:
    """The folder was asked for, so whatever leaves it out altogether has no say."""
    return [it for it in groups if not is_cut_off(folder, [it])] if is_cut_off(folder, groups) else groups


def _are_related(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _ignored_above(folder: Path) -> list[Patterns]:
    ignored: list[Patterns] = []
    for parent in reversed(folder.parents):
        with suppress(OSError):
            ignored = _ignored_in(parent, ignored)
    return ignored


def _ignored_in(folder: Path, inherited: list[Patterns]) -> list[Patterns]:
    """A repository inherits nothing."""
    if (folder / ".git").exists():
        inherited = [*read_patterns(folder / ".git/info/exclude", folder)]
    return [*inherited, *read_patterns(folder / ".gitignore", folder)]
