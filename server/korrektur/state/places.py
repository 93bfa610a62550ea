"""Where the lists are: in the user's configuration folder, and in a project's `.korrektur`."""

import os
from collections.abc import Callable
from pathlib import Path

import regex

from korrektur.errors import KorrekturError
from korrektur.settings import user_settings_file
from korrektur.state.lists import StoredList
from korrektur.state.rejections import Rejection
from korrektur.words.tokens import plain

PROJECT_FOLDER = ".korrektur"

_WORD = regex.compile(r"[^\s\p{C}<=>|]+")


class Place:
    def __init__(self, folder: Path, *, is_project: bool = False) -> None:
        """Rejections quote the text, so the user's are private."""
        project = folder.parent if is_project else None
        self.words = StoredList(folder / "dictionary.txt", _word, str, project)
        self.rejections = StoredList(
            folder / "rejections.txt", Rejection.parse, Rejection.line, project, is_private=not is_project
        )
        self.disabled_types = StoredList(folder / "disabled-types.txt", _word, str, project)
        self.paths = self.words.path, self.rejections.path, self.disabled_types.path


class Places:
    def __init__(self, folder: Path | None) -> None:
        """The project's is the nearest at or above `folder`, or else a new one in it."""
        self.user = Place(user_settings_file().parent)
        nearest = (it / PROJECT_FOLDER for it in (folder, *folder.parents)) if folder else ()
        found = next(filter(os.path.isdir, nearest), folder / PROJECT_FOLDER) if folder else None
        self.project = Place(found, is_project=True) if found else None
        self.all = [self.user, *filter(None, [self.project])]

    @property
    def for_rejections(self) -> Place:
        """A rejection quotes the text, so a project gets it only if it has a file for them."""
        return self.project if self.project and self.project.rejections.exists else self.user

    def reject(self, rejection: Rejection) -> None:
        self.for_rejections.rejections.add(rejection)

    def rejections(self, report: Callable[[str], None]) -> list[Rejection]:
        return list(dict.fromkeys(it for place in self.all for it in place.rejections.read(report)))

    def undo(self, rejection_id: str, report: Callable[[str], None]) -> None:
        found = [(at, it) for at in self.all for it in at.rejections.read(report) if it.id == rejection_id]
        if not found:
            raise KorrekturError(f"no rejection has the id {rejection_id}")
        for place, rejection in found:
            place.rejections.remove(rejection)


def _word(line: str) -> str:
    if not _WORD.fullmatch(line):
        raise ValueError(line)
    return plain(line)
