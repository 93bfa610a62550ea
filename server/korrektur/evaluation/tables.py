"""Reads sentences and their corrections from tab-separated tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from korrektur.errors import KorrekturError

_COLUMNS = ("SOURCE", "TARGET", "ERROR")


class Row(NamedTuple):
    line: int
    source: str
    target: str
    code: str = ""  # the corpus's own name for the row's one error


def read_table(lines: Iterable[str], path: Path, *, needs_header: bool = True) -> Iterator[Row]:
    """The columns that the first line names. Without such a line, they are the first two."""
    header: list[str] | None = None
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if not line.strip():
            continue
        if header is None:
            names = [cell.strip().upper() for cell in cells]
            header = names if set(_COLUMNS[:2]) <= set(names) else []
            if header:
                continue
            if needs_header:
                raise KorrekturError(f"{path}: line {number} must name the columns SOURCE and TARGET, between tabs")
        if len(cells) < 2:
            raise KorrekturError(f"{path}: line {number} needs a sentence and its correction, with a tab between")
        if header and len(cells) != len(header):
            raise KorrekturError(f"{path}: line {number} has {len(cells)} columns, not {len(header)}")
        yield Row(number, *([cells[header.index(name)] for name in _COLUMNS if name in header] or cells[:2]))
