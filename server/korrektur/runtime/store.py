"""The cache of assembled models. A folder in it is whole, or it is not there."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from korrektur.errors import KorrekturError
from korrektur.files import cache_folder
from korrektur.progress import Progress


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
    """The folder for this version of a model. If it is missing, one process fills it with `build`."""
    folder = entry_folder(key)
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(store_folder() / f"{key.name}.lock")
        _wait_for(lock, key.name, progress)
        with lock:
            if not folder.is_dir():
                _build_entry(folder, build)
    except OSError as error:
        raise KorrekturError(f"{folder.parent}: cannot store the model: {error.strerror or error}") from error
    return folder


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
    build(draft)
    draft.rename(folder)
    # The version before may belong to another installation, such as the editor's.
    others = sorted(set(folder.parent.iterdir()) - {folder}, key=lambda other: other.stat().st_mtime)
    for outdated in others[:-1]:
        shutil.rmtree(outdated, ignore_errors=True)
