"""Reads text files, and writes files so that a crash leaves the old content or the new."""

import codecs
import hashlib
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import platformdirs

from korrektur.errors import KorrekturError

MOST_CHARACTERS = 10_000_000  # in a document
MOST_BYTES = 4 * MOST_CHARACTERS + len(codecs.BOM_UTF8)

_DRAFT = re.compile(r"\.korrektur-(?P<process>\d{1,9})-\w+\.partial")
_SECONDS_OF_CLOCK_ERROR = 2
_BINARY = re.compile(rb"\A%PDF-|\0")


def cache_folder() -> Path:
    """For what can be made again."""
    return platformdirs.user_cache_path("korrektur", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("korrektur", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` if all goes well."""
    draft = _new_draft(path.parent)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """Those of processes that were killed while they wrote."""
    with suppress(OSError):
        for draft in folder.glob(".korrektur-*.partial"):
            if (name := _DRAFT.fullmatch(draft.name)) and not _has_run_since(int(name["process"]), draft):
                draft.unlink()


def _has_run_since(process: int, draft: Path) -> bool:
    """Its number may have gone to a later process, as it does in containers."""
    import psutil

    try:
        return psutil.Process(process).create_time() < draft.lstat().st_ctime + _SECONDS_OF_CLOCK_ERROR
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


def _new_draft(folder: Path) -> Path:
    """Nobody can foresee its name, and put a link there."""
    remove_abandoned_drafts(folder)
    return folder / f".korrektur-{os.getpid()}-{secrets.token_hex(8)}.partial"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def decode(data: bytes, name: str | Path) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise KorrekturError(f"{name}: the text is in UTF-16; save the file as UTF-8")
    if _BINARY.search(data):
        raise KorrekturError(f"{name}: a binary file, not text")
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
            if target.stat().st_size != len(old) or target.read_bytes() != old:
                raise KorrekturError(f"{path}: not fixed, since it changed while it was being checked")
            draft.replace(target)
    except OSError as error:
        raise KorrekturError(f"{path}: not fixed: {error.strerror}") from error


@contextmanager
def _draft_like(original: Path, content: bytes) -> Iterator[Path]:
    """Nobody else can read it until it has the original's permissions."""
    draft = _new_draft(original.parent)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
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
