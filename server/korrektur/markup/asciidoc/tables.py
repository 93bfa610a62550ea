"""The cells of a table, each with the style that says whether it holds prose, blocks or code."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex

CELL_SPECIFIER = r"""
    (?<!\S) (?: (?P<columns> \d{1,3} )? (?: \. (?P<rows> \d{1,2} ) )? (?<=\d) [*+] )?
    [<^>]? (?: \. [<^>] )? (?P<style> [adehlms] )?
"""
_ATTRIBUTE = regex.compile(
    r"""\b(?P<name>\w++) *+= *+(?:"(?P<value>[^"]*+)"|'(?P<value>[^']*+)'|(?P<value>[^,\]]*+))"""
)
_COLUMN = regex.compile(r"\s*+(?:(?P<count>\d{1,3})\*)?[^a-z]*+(?P<style>[a-z]?)")
_HEADER = regex.compile(r"(?<!no)header")
_LINE_ALONE = regex.compile(r"[ \t]*+\R[^\r\n]++(?=\R[ \t]*+\R\s*+\S*[|!])")
_MOST_COLUMNS = 1000


class Cell(NamedTuple):
    style: str
    start: int
    end: int


def cells(source: str, start: int, end: int, attribute_lines: str, separator: str) -> Iterator[Cell]:
    """A table of comma-separated values or the like is data, and has none. What precedes the first is a cell too."""
    attributes = {it["name"]: it["value"] for it in _ATTRIBUTE.finditer(attribute_lines)}
    if attributes.get("format", "psv") != "psv":
        return
    separator = regex.escape(attributes.get("separator") or separator)
    border = regex.compile(
        rf"(?<=[\r\n]) // [^\r\n]*+ (*SKIP)(*FAIL) | (?: {CELL_SPECIFIER} )? (?<!\\) {separator}", regex.VERBOSE
    )
    grid = _Grid(attributes.get("cols", ""))
    has_header = bool(_HEADER.search(attribute_lines) or _LINE_ALONE.match(source, start, end))
    style = ""
    for match in border.finditer(source, start, end):
        yield Cell(style, start, match.start())
        row, style = grid.place(int(match["columns"] or 1), int(match["rows"] or 1))
        style, start = "" if has_header and not row else match["style"] or style, match.end()
    yield Cell(style, start, end)


class _Grid:
    """As in Asciidoctor, spans decide where a row ends, but its nth cell has the style of the nth column."""

    def __init__(self, columns: str) -> None:
        self._styles: list[str] = []
        for column in map(_COLUMN.match, regex.split("[,;]", columns)[:_MOST_COLUMNS]):
            assert column
            self._styles += [column["style"]] * int(column["count"] or 1)
        self._row = self._cell = 0
        self._filled: Counter[int] = Counter()  # columns, in each row

    def place(self, columns: int, rows: int) -> tuple[int, str]:
        """The row of the next cell, and the style of its column."""
        row, style = self._row, "".join(self._styles[self._cell : self._cell + 1])
        self._filled.update(dict.fromkeys(range(row, row + rows), columns))
        self._row, self._cell = (row + 1, 0) if self._filled[row] >= len(self._styles) else (row, self._cell + 1)
        return row, style
