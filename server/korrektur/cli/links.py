"""The links by which a repository's documents name each other's headings."""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from korrektur.cli.discovery import search
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError
from korrektur.files import MOST_BYTES, read_text
from korrektur.markup.anchors import links_to_pages, page_names
from korrektur.markup.formats import is_document


class _Untold(Tally):
    """What this search passes over is no part of the check."""

    def _tell(self, message: str) -> None:
        pass


class Links:
    """Files are read only when a heading has a fix. Outside a repository, they are those that are checked."""

    def __init__(self, checked: Sequence[Path], progress: TerminalProgress) -> None:
        self._checked = checked
        self._tally = _Untold(progress)
        self._by_repository: dict[Path | None, dict[str, set[str]]] = {}

    def keys_into(self, file: Path | None) -> set[str]:
        if not file:
            return set()
        file, home = Path(os.path.realpath(file)), Path.home().resolve()
        below_home = (it for it in file.parents if not home.is_relative_to(it))
        repository = next((it for it in below_home if os.path.lexists(it / ".git")), None)
        if repository not in self._by_repository:
            self._by_repository[repository] = self._gathered(repository)
        return {key for name in page_names(file) for key in self._by_repository[repository].get(name, ())}

    def _gathered(self, repository: Path | None) -> dict[str, set[str]]:
        keys = defaultdict(set)
        for path in search(repository, [], self._tally) if repository else self._checked:
            with suppress(KorrekturError, OSError):
                if is_document(str(path)) and path.is_file() and path.stat().st_size <= MOST_BYTES:
                    for page, key in links_to_pages(read_text(path)):
                        keys[page].add(key)
        return keys
