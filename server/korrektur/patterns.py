"""Patterns as .gitignore files have them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from korrektur.errors import KorrekturError

_PARTS = re.compile(r"(?P<negation>!?)(?P<glob>(?:\\.|[^\\])*?\\?)(?P<slash>/?) *")
_STARS_AT_THE_END = re.compile(r"(?<![^/])(\*+)$")


class _Pattern(NamedTuple):
    expression: re.Pattern[str]
    is_negated: bool
    is_for_folders: bool


class Patterns(NamedTuple):
    """Those of a file in `folder`."""

    folder: Path
    patterns: Sequence[_Pattern]

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """Whether they leave the path out, if any of them matches the path itself, and not just a folder above it."""
        if self.folder not in path.parents:
            return None
        name = path.relative_to(self.folder).as_posix()
        matching = (it for it in reversed(self.patterns) if it.expression.fullmatch(name))
        return next((not it.is_negated for it in matching if is_folder or not it.is_for_folders), None)


def exclusions(lines: Iterable[str], folder: Path, origin: str) -> Patterns:
    try:
        return Patterns(folder.resolve(), [pattern for line in lines for pattern in _parsed(line)])
    except (ValueError, re.error) as error:
        raise KorrekturError(f"{origin}: {error}") from error


def read_patterns(file: Path, folder: Path) -> Iterator[Patterns]:
    """Like Git, this follows no link, and passes over a malformed pattern."""
    if file.is_file() and not file.is_symlink():
        patterns: list[_Pattern] = []
        for line in file.read_text(encoding="utf-8-sig", errors="surrogateescape").split("\n"):
            with suppress(ValueError, re.error):
                patterns += _parsed(line)
        yield Patterns(folder, patterns)


def is_left_out(path: Path, is_folder: bool, groups: Sequence[Patterns]) -> bool:
    """The last to have a match decides. Nothing within a folder that is left out can be brought back."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in reversed(groups))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def is_cut_off(folder: Path, groups: Sequence[Patterns]) -> bool:
    """Whether it, or a folder above it, is left out."""
    return any(is_left_out(it, True, groups) for it in (folder, *folder.parents))


def is_excluded(name: str | Path, groups: Sequence[Patterns]) -> bool:
    """Whether a search would pass over what was named. A link is judged by its own name."""
    path = Path(os.path.realpath(Path(name).parent), Path(name).name)
    is_folder = os.path.isdir(name)  # noqa: PTH112 - Path.is_dir may raise
    return is_left_out(path, is_folder, groups) or is_cut_off(path.parent, groups)


def _parsed(line: str) -> Iterator[_Pattern]:
    """Only pathspec's syntax is used. Its matching takes in all that lies below a match, and so undoes negations."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    parts = _PARTS.fullmatch(line)
    if not parts or not parts["glob"].strip("/") or line.startswith("#"):
        return
    # For stars alone it gives a shortcut that matches only a part of the name.
    glob = _STARS_AT_THE_END.sub(lambda stars: "?*" if stars[0] == "*" else "**/?*", parts["glob"])
    expression, _ = GitIgnoreSpecPattern.pattern_to_regex(f"!{glob}")
    if expression:
        yield _Pattern(re.compile(expression, re.DOTALL), bool(parts["negation"]), bool(parts["slash"]))
