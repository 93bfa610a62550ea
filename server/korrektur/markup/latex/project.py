"""The files of a document: which of them is the root, and what the root and its inputs say."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.containment import require_contained
from korrektur.errors import KorrekturError
from korrektur.markup.latex.definitions import Definition
from korrektur.markup.latex.outline import Input, InputMacros, LanguageOption, Outline, input_macros, outline_of
from korrektur.settings import SETTINGS_FILE

MOST_BYTES = 2_000_000  # in a file
MOST_FILES = 1000
DEEPEST_INPUT = 16

_MOST_BYTES_IN_ALL = 20_000_000
_FOLDERS_ABOVE = 3  # that are searched for a root
_MOST_ENTRIES = 2000  # in each of them
_MOST_ROOTS = 20
_OPENING_BYTES = 20_000
_TEXT_SUFFIXES = (".tex", ".ltx", ".latex")
_SUFFIXES = (*_TEXT_SUFFIXES, ".sty", ".cls", ".def", ".cfg", ".clo")
_CLASS = regex.compile(rb"(?m)^[^%\r\n]*?\\documentclass(?!\s*+(?:\[[^\]]*+\]\s*+)?+\{subfiles\})")
_MACRO = regex.compile(r"\\(?P<name>[a-zA-Z@]++)(?:\{\}|\s*+)")
_EMPTY = Outline([], "", is_root=False)

_Outliner = Callable[[InputMacros], Outline]


class Surroundings(NamedTuple):
    """What a file's document says of it."""

    definitions: list[Definition]
    language: str
    is_preamble: bool


def surroundings_of(source: str, path: Path | None) -> Surroundings:
    """Without a path, only the text itself has a say."""
    outline = cache(partial(outline_of, source))
    walk = _walk_through(_real(path), outline) if path else _Walk(None, None, outline)
    place = walk.place or _Place(Path())
    return Surroundings([*walk.definitions.values()], place.language or walk.main_language, place.is_in_preamble)


def latex_inputs(path: Path) -> list[Path]:
    """The texts that a file reads, at any depth, in order. They are real paths of regular files in its project."""
    path = _real(path)
    return _walk_through(path, partial(_outline_at, path)).texts


class _Place(NamedTuple):
    """What holds where a file is read."""

    folder: Path  # of the innermost import
    language: str = ""
    is_in_preamble: bool = False
    is_package: bool = False
    is_within_file: bool = False  # the one that the walk is for
    depth: int = 0


class _Walk:
    """Follows the inputs from a root. One file's outline is given, since an editor's text may not be saved."""

    def __init__(self, root: Path | None, file: Path | None, outline: _Outliner, macros: InputMacros = ()) -> None:
        self._root, self._file, self._outline, self._macros = root, file, outline, macros
        self._project = _project_of(root.parent) if root else None
        self._seen = {root}
        self._bytes = 0
        self._languages: dict[str, str] = {}
        self.definitions: dict[tuple[str, bool], Definition] = {}
        self.texts: list[Path] = []
        self.place: _Place | None = None
        """That of the file, if the root reads it."""
        self.read(root, _Place(root.parent if root else Path()))

    @property
    def main_language(self) -> str:
        """A class's options count once babel is loaded. A kind of English can be meant for nothing else."""
        of_class = self._languages.get("class", "")
        counts = "babel" in self._languages or of_class.startswith("en-")
        return self._languages.get("main") or self._languages.get("babel") or (of_class if counts else "")

    def read(self, path: Path | None, place: _Place) -> None:
        if path == self._file:
            self.place = place = place._replace(is_within_file=True)
        outline = self._outline if path is None or path == self._file else partial(_outline_at, path)
        for statement in outline(self._macros).statements:
            if isinstance(statement, Definition):
                self._define(statement, place)
            elif isinstance(statement, LanguageOption):
                self._set_language(statement, place)
            elif path and place.depth < DEEPEST_INPUT:
                self._follow(statement, path, place)

    def _define(self, definition: Definition, place: _Place) -> None:
        """A class makes the standard commands, so what is new there is not new to us."""
        key = definition.name, definition.closing is None
        if not (definition.is_fallback and key in self.definitions):
            self.definitions[key] = definition._replace(is_new=False) if place.is_package else definition

    def _set_language(self, option: LanguageOption, place: _Place) -> None:
        """A class or a package may load babel in any of several languages, as its options say."""
        is_choice = place.is_package and self._languages.get(option.given_to, "") not in ("", option.tag)
        if option.tag and is_choice:
            self._languages[option.given_to] = "und"
        elif option.tag or option.given_to not in self._languages:
            self._languages[option.given_to] = option.tag

    def _follow(self, given: Input, parent: Path, place: _Place) -> None:
        assert self._root
        folders = [place.folder, self._root.parent, parent.parent]
        if given.folder is not None:
            bases = folders[1:] if given.is_from_root else folders
            folders = [base / self._expanded(given.folder) for base in bases]
        name = self._expanded(given.name)
        names = [name + given.suffix, *([name] if name.endswith(_SUFFIXES) else [])]
        options = ((folder, folder / it) for folder in dict.fromkeys(folders) for it in names)
        folder, path = next(((folder, it) for folder, it in options if os.path.isfile(it)), (None, None))  # noqa: PTH113
        if not (folder and path) or (path := _real(path)) in self._seen or not self._admits(path):
            return
        self._seen.add(path)
        is_package = place.is_package or path.suffix not in _TEXT_SUFFIXES
        if place.is_within_file and not is_package:
            self.texts.append(path)
        inner = _Place(
            place.folder if given.folder is None else folder,
            given.language or place.language,
            given.is_in_preamble or place.is_in_preamble,
            is_package,
            place.is_within_file,
            place.depth + 1,
        )
        self.read(path, inner)

    def _admits(self, path: Path) -> bool:
        assert self._project
        if len(self._seen) > MOST_FILES or self._bytes > _MOST_BYTES_IN_ALL or path.suffix not in _SUFFIXES:
            return False
        self._bytes += min(MOST_BYTES, (_version(path) or (0, 0))[1])
        return _is_inside(path, self._project)

    def _expanded(self, name: str) -> str:
        """A folder's name is often kept in a macro."""

        def meaning(macro: "regex.Match[str]") -> str:
            definition = self.definitions.get((macro["name"], True))
            return definition.body.strip() if definition and definition.parameters == "" else macro[0]

        return _MACRO.sub(meaning, name)


def _walk_from(root: Path, path: Path, outline: _Outliner) -> _Walk:
    """A first walk shows which of the document's own commands read files."""
    walk = _Walk(root, path, outline)
    macros = input_macros(walk.definitions.values())
    return _Walk(root, path, outline, macros) if macros else walk


def _walk_through(path: Path, outline: _Outliner) -> _Walk:
    """From the root that the file names, or else from a near one that reads it, or else from the file itself."""
    if root := _named_root(path, outline(()).root):
        walk = _walk_from(root, path, outline)
        if not walk.place:  # its line in the root may be commented out
            walk.read(path, _Place(root.parent))
        return walk
    roots = () if outline(()).is_root else islice(_near_roots(path), _MOST_ROOTS)
    walks = (_walk_from(root, path, outline) for root in roots)
    return next((walk for walk in walks if walk.place), None) or _walk_from(path, path, outline)


def _named_root(path: Path, name: str) -> Path | None:
    name = name.replace("\\", "/")
    options = (path.parent / it for it in (name, name + ".tex") if name and it.endswith(_TEXT_SUFFIXES))
    root = next((_real(it) for it in options if os.path.isfile(it)), None)  # noqa: PTH113 - never raises
    if not root or root.suffix not in _TEXT_SUFFIXES:
        return None
    return root if root.parent in _folders_around(path) or _is_inside(root, _project_of(path.parent)) else None


def _near_roots(path: Path) -> Iterator[Path]:
    for folder in _folders_around(path):
        with suppress(OSError), os.scandir(folder) as entries:
            names = (entry.name for entry in islice(entries, _MOST_ENTRIES) if not entry.is_symlink())
            files = sorted(folder / name for name in names if name.endswith(_TEXT_SUFFIXES))
            yield from (it for it in files if it != path and (version := _version(it)) and _has_class(it, version))


def _folders_around(path: Path) -> list[Path]:
    """Its own, and a few above it, up to the top of its project or the home folder."""
    folders, home = path.parents[: _FOLDERS_ABOVE + 1], _real(Path.home())
    tops = (index for index, it in enumerate(folders, 1) if it == home or os.path.lexists(it / ".git"))
    return list(folders[: next(tops, None)])


def _project_of(folder: Path) -> Path:
    """Outside a repository, the settings file shows where a project begins."""
    home = _real(Path.home())
    below_home = (it for it in (folder, *folder.parents) if not home.is_relative_to(it))
    return next((it for it in below_home if os.path.lexists(it / SETTINGS_FILE)), folder)


def _is_inside(path: Path, project: Path) -> bool:
    """A document in the home folder may be anybody's too, so it gets no leave to reach out of it."""
    try:
        require_contained(path, project)
    except KorrekturError:
        return False
    return project != _real(Path.home()) or path.is_relative_to(project)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _version(path: Path) -> tuple[int, int] | None:
    """The time and the size of a regular file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else None


def _outline_at(path: Path, macros: InputMacros) -> Outline:
    version = _version(path)
    return _cached_outline(path, version, macros) if version and version[1] <= MOST_BYTES else _EMPTY


@lru_cache(2 * MOST_FILES)
def _cached_outline(path: Path, version: tuple[int, int], macros: InputMacros) -> Outline:
    """Old packages are seldom in UTF-8, but their commands are in ASCII."""
    return outline_of(_first_bytes(path, version[1]).decode("utf-8-sig", "replace"), macros)


@lru_cache(2 * MOST_FILES)
def _has_class(path: Path, version: tuple[int, int]) -> bool:
    return bool(_CLASS.search(_first_bytes(path, min(version[1], _OPENING_BYTES))))


def _first_bytes(path: Path, count: int) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(count)
    return b""
