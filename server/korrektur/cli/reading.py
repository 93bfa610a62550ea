"""Reads a file, or standard input, for `check`."""

import os
import shutil
import sys
from pathlib import Path
from typing import BinaryIO

from korrektur.cli.discovery import Input
from korrektur.cli.terminal import write_output
from korrektur.errors import KorrekturError
from korrektur.files import MOST_BYTES, MOST_CHARACTERS, decode
from korrektur.markup.formats import format_of, most_characters
from korrektur.markup.guessing import OPENING_CHARACTERS
from korrektur.markup.prose import TooLongError


def read_input(given: Input, data: bytearray) -> tuple[str, str]:
    """Gives the text and its format. Leaves in `data` what it has read, even if it fails."""
    origin = "standard input" if given.is_standard else Path(given.path)
    try:
        if given.is_standard:
            read_as = _read(sys.stdin.buffer, given, data)
        else:
            with Path(given.path).open("rb") as file:
                read_as = _read(file, given, data)
    except OSError as error:
        raise KorrekturError(f"{origin}: {error.strerror}") from error
    if len(data) > _most_bytes(read_as):
        raise KorrekturError(f"{given.name}: {TooLongError(most_characters(read_as))}")
    return decode(bytes(data), origin), read_as


def pass_input_through() -> None:
    """What is left of it."""
    if sys.stdout.isatty():
        write_output(sys.stdin.buffer.read())
    else:
        shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)


def _read(file: BinaryIO, given: "Input", data: bytearray) -> str:
    """Gives the format. It reads only the opening of an unknown one, and of any other just past the limit."""
    data += file.read(OPENING_CHARACTERS)
    filename = os.path.abspath(given.file) if given.file else ""  # noqa: PTH100 - it follows no link
    read_as = given.read_as or format_of(filename, "", data.decode("utf-8-sig", "replace"))
    if len(data) == OPENING_CHARACTERS:  # a terminal would wait for a second end of input
        data += file.read(_most_bytes(read_as))
    return read_as


def _most_bytes(read_as: str) -> int:
    return MOST_BYTES * most_characters(read_as) // MOST_CHARACTERS
