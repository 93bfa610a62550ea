"""Sentences' results on disk, so that a document that is opened again needs no model."""

import hashlib
import json
import logging
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter

from korrektur.edits import Candidate
from korrektur.files import cache_folder
from korrektur.runtime.catalogue import installed_folder
from korrektur.runtime.devices import choose_device, is_thorough
from korrektur.runtime.manifests import builtin_folder
from korrektur.settings import Settings

logger = logging.getLogger(__name__)

_OFF_SWITCH = "KORREKTUR_NO_CACHE"
_MOST_SENTENCES = 200_000
_SECONDS_FOR_LOCK = 0.5
_ROW: TypeAdapter[Sequence[Candidate]] = TypeAdapter(Sequence[Candidate])


class StoredResults:
    """It holds a sentence's hash, not its text. Whatever goes wrong with it only costs time."""

    def __init__(self, language: str, settings: Settings) -> None:
        self._language = language
        self._settings = settings
        self._path = cache_folder() / "results.sqlite"
        self._is_on = os.environ.get(_OFF_SWITCH, "0") in ("", "0")

    def find(self, sentences: Sequence[str]) -> dict[str, Sequence[Candidate]]:
        found = {}
        if self._is_on and sentences:
            with self._forgiving(), self._database() as database:
                for sentence in sentences:
                    for (row,) in database.execute("SELECT choices FROM results WHERE key = ?", [self._key(sentence)]):
                        found[sentence] = _ROW.validate_json(row)
        return found

    def keep(self, results: Mapping[str, Sequence[Candidate]]) -> None:
        if self._is_on and results:
            rows = [
                (self._key(sentence), _ROW.dump_json(own, exclude_defaults=True)) for sentence, own in results.items()
            ]
            with self._forgiving(), self._database() as database:
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
                database.execute("DELETE FROM results WHERE rowid <= last_insert_rowid() - ?", [_MOST_SENTENCES])

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(self._path, os.O_CREAT, 0o600))  # a replacement may quote the writer
        with closing(sqlite3.connect(self._path, timeout=_SECONDS_FOR_LOCK)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, choices TEXT)")
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:  # locked, full or read-only
            logger.debug("%s: %s", self._path, error)
        except (sqlite3.DatabaseError, ValueError, TypeError):  # damaged
            with suppress(OSError):
                self._path.unlink()

    def _key(self, sentence: str) -> bytes:
        return hashlib.blake2b(sentence.encode(errors="surrogatepass"), digest_size=16, key=self._makers).digest()

    @cached_property
    def _makers(self) -> bytes:
        """Stands for all else that a result depends on: the code, the models, and which of them run where."""
        folders = Path(__file__).parents[1], builtin_folder(), installed_folder()
        stamps = sorted(stamp for it in folders if it.is_dir() for stamp in _stamps(str(it)))
        settings = self._settings
        makers = [self._language, choose_device(settings).name, settings.commercial, is_thorough(settings), stamps]
        return hashlib.blake2b(json.dumps(makers).encode()).digest()


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time. Every check asks, and `Path.rglob` is slow."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.path, (status := entry.stat()).st_size, status.st_mtime_ns
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _stamps(entry.path)
