"""Gathers the words of a file, and of the files that it names."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from korrektur.cli.word_lists.configurations import Reference, entries_in, parse_settings
from korrektur.cli.word_lists.entries import allowed_words, lines_of, read_list_text
from korrektur.containment import require_contained
from korrektur.errors import KorrekturError


def words_in(file: Path, report: Callable[[str], None]) -> list[str]:
    """A file that it names, and that cannot be used, is reported and skipped."""
    file = Path(os.path.abspath(file))  # noqa: PTH100 - a link's own name tells the format
    project = file.parent.parent if file.parent.name in (".vscode", ".config") else file.parent
    seen = {os.path.realpath(file)}

    def entries_of(source: Path) -> Iterator[str]:
        text = read_list_text(source)
        settings = parse_settings(source, text)
        for entry in lines_of(text) if settings is None else entries_in(settings, source):
            yield from followed(entry, source) if isinstance(entry, Reference) else [entry]

    def followed(reference: Reference, source: Path) -> list[str]:
        """Settings may be anybody's, and must not bring private files into a dictionary that gets published."""
        target = reference.folder / os.path.expanduser(reference.name)  # noqa: PTH111 - never raises
        try:
            if not os.path.isfile(target):  # noqa: PTH113 - never raises
                raise KorrekturError("there is no such file")
            if (real := os.path.realpath(target)) in seen:
                return []
            seen.add(real)
            _require_in(project, target)
            return list(entries_of(target))
        except KorrekturError as error:
            report(f"{source}: {reference.name} is skipped: {error}")
            return []

    return allowed_words(entries_of(file))


def _require_in(project: Path, file: Path) -> None:
    try:
        require_contained(file, project)
    except KorrekturError as error:
        raise KorrekturError("it lies outside the project; to import it, name it too") from error
