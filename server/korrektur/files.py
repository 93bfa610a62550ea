"""Reads text files, and writes files so that a crash leaves the old content or the new."""

import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from korrektur.errors import KorrekturError


def cache_folder() -> Path:
    """For what can be made again."""
    return platformdirs.user_cache_path("korrektur", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("korrektur", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` if all goes well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def decode(data: bytes, name: str | Path) -> str:
    if b"\0" in data:
        raise KorrekturError(f"{name}: a binary file, or text in UTF-16; only UTF-8 text can be read")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise KorrekturError(f"{name}: line {line} is not valid UTF-8; save the file as UTF-8") from error


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise KorrekturError(f"{path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    """The file's text, with its own line ends and without a BOM."""
    return decode(read_bytes(path), path)


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Changes a user's file that still holds `old`. Its permissions stay, and so do symbolic links to it."""
    try:
        target = path.resolve()
        status = target.stat()
        if not stat.S_ISREG(status.st_mode):
            raise KorrekturError(f"{path}: not fixed, since it is not a regular file")
        if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise KorrekturError(f"{path}: not fixed, since it is read-only")
        with _draft_like(target, new) as draft:
            if target.read_bytes() != old:
                raise KorrekturError(f"{path}: not fixed, since it changed while it was being checked")
            draft.replace(target)
    except OSError as error:
        raise KorrekturError(f"{path}: not fixed: {error.strerror}") from error


@contextmanager
def _draft_like(original: Path, content: bytes) -> Iterator[Path]:
    """Nobody else can read it until it has the original's permissions."""
    descriptor, name = tempfile.mkstemp(prefix=".korrektur-", suffix=".partial", dir=original.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if hasattr(os, "chown"):
            status = original.stat()
            for owner in ((-1, status.st_gid), (status.st_uid, -1)):
                with suppress(OSError):  # only root may give a file away
                    os.chown(draft, *owner)
        shutil.copystat(original, draft)
        draft.touch()
        yield draft
    finally:
        draft.unlink(missing_ok=True)
