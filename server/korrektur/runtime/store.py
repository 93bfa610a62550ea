"""The cache of assembled models. A folder in it is whole, or it is made again."""

import json
import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from korrektur.errors import KorrekturError
from korrektur.files import cache_folder, checksum
from korrektur.progress import Progress

logger = logging.getLogger(__name__)

_SEAL_FILE = "seal.json"


class Key(NamedTuple):
    name: str
    precision: str
    digest: str


def store_folder() -> Path:
    return cache_folder() / "models"


def entry_folder(key: Key) -> Path:
    return store_folder().joinpath(*key)


def discard_entries(name: str) -> None:
    shutil.rmtree(store_folder() / name, ignore_errors=True)


def ensure_entry(key: Key, build: Callable[[Path], None], progress: Progress) -> Path:
    """The folder for this version of a model. If it is missing or damaged, one process fills it with `build`."""
    folder = entry_folder(key)
    if is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(store_folder() / f"{key.name}.lock")
        _wait_for(lock, key.name, progress)
        with lock:
            if not is_whole(folder):
                if folder.exists():
                    logger.warning("%s is damaged in %s, and is made again.", key.name, folder)
                    shutil.rmtree(folder)
                _build_entry(folder, build)
    except OSError as error:
        raise KorrekturError(f"{folder.parent}: cannot store the model: {error.strerror or error}") from error
    return folder


def is_whole(folder: Path) -> bool:
    """Reading it all takes too long for every start, so a file is trusted if its size and time are as they were."""
    with suppress(OSError, ValueError, TypeError):
        return all(
            _stamp(folder / name) == stamp or checksum(folder / name) == expected
            for name, stamp, expected in json.loads((folder / _SEAL_FILE).read_bytes())
        )
    return False


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _wait_for(lock: FileLock, name: str, progress: Progress) -> None:
    """Tell the user if another process holds the lock."""
    try:
        with lock.acquire(blocking=False):
            return
    except Timeout:
        task = f"Waiting for another process to prepare {name}"
        progress(task, 0)
        with lock:
            progress(task, 1)


def _build_entry(folder: Path, build: Callable[[Path], None]) -> None:
    draft = folder.with_name("partial")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        build(draft)
        seal = [(path.name, _stamp(path), checksum(path)) for path in draft.iterdir()]
        (draft / _SEAL_FILE).write_text(json.dumps(seal), encoding="utf-8")
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)  # a disk that is full gets its room back
    # The version before may belong to another installation, such as the editor's.
    others = sorted(set(folder.parent.iterdir()) - {folder}, key=lambda other: other.stat().st_mtime)
    for outdated in others[:-1]:
        shutil.rmtree(outdated, ignore_errors=True)
