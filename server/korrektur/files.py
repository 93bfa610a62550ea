"""Reads text files, and writes files so that a crash leaves the old content or the new."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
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


def read_text(path: Path) -> str:
    """The file's text, with its own line ends and without a BOM."""
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise KorrekturError(f"{path}: {error.strerror}") from error
