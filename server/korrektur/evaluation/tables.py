"""Reads sentences and their corrections from tab-separated tables, as programs or spreadsheets write them."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.errors import KorrekturError

_NEEDED = {"SOURCE", "TARGET"}
_CELL = regex.compile(r'(?: " (?P<quoted> (?: [^"]++ | "" )*+ ) " | (?P<bare> [^"\t\n]*+ ) ) [\t\n]', regex.VERBOSE)
_NEEDS_QUOTES = regex.compile(r'["\t\n,;]')  # Excel quotes commas and semicolons even between tabs


class Row(NamedTuple):
    line: int
    source: str
    target: str
    columns: Mapping[str, str]  # every cell, by the name of its column in capitals, such as KIND

    @property
    def code(self) -> str:
        """The corpus's own name for the row's one error."""
        return self.columns.get("ERROR", "")


def read_table(lines: Iterable[str], path: Path, *, needs_header: bool = True) -> Iterator[Row]:
    """The columns that the header names, which may have a title above it. Without a header, they are the first two."""
    records = [(number, cells) for number, cells in _records(list(lines), path) if any(map(str.strip, cells))]
    first = next((at for at, (_, cells) in enumerate(records) if sum(bool(it.strip()) for it in cells) > 1), 0)
    header = [cell.strip().upper() for cell in records[first][1]] if records else []
    if set(header) >= _NEEDED:
        del records[: first + 1]
    elif needs_header and records:
        raise KorrekturError(f"{path}: line {records[first][0]} must name the columns SOURCE and TARGET, between tabs")
    else:
        header = []
    for number, cells in records:
        if len(cells) < 2:
            raise KorrekturError(f"{path}: line {number} needs a sentence and its correction, with a tab between")
        if header and len(cells) != len(header):
            raise KorrekturError(f"{path}: line {number} has {len(cells)} columns, not {len(header)}")
        columns = dict(zip(header or ("SOURCE", "TARGET"), cells, strict=False))
        yield Row(number, columns["SOURCE"], columns["TARGET"], columns)


def _records(lines: Sequence[str], path: Path) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, with the number of its first line."""
    text = "".join(line + "\n" for line in lines)
    if not _is_quoted(text):
        yield from enumerate((line.split("\t") for line in lines), 1)
        return
    reader, number = csv.reader((line + "\n" for line in lines), "excel-tab"), 1
    try:
        for cells in reader:
            yield number, [cell.replace("\n", " ").replace("\t", " ") for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise KorrekturError(f"{path}: line {number}: {error}") from error


def _is_quoted(text: str) -> bool:
    """Whether a spreadsheet wrote the quotation marks. In other tables they are the sentences' own.

    A spreadsheet leaves no mark outside a quoted cell, and quotes either all text or only the cells that need it.
    """
    if '"' not in text:
        return False
    position, has_bare_text, has_needless_quotes = 0, False, False
    while cell := _CELL.match(text, position):
        position = cell.end()
        if (quoted := cell["quoted"]) is None:
            has_bare_text |= " " in cell["bare"].strip() or cell["bare"].upper() in _NEEDED
        elif "\t" in quoted and "\n" in quoted:
            return False  # a quotation that opens in one row and closes in another
        elif quoted and quoted == quoted.strip():
            has_needless_quotes |= not _NEEDS_QUOTES.search(quoted)
    return position == len(text) and not (has_bare_text and has_needless_quotes)
