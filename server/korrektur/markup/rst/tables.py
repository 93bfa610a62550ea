"""Cuts grid tables and simple tables into cells."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import regex

from korrektur.markup.lines import BLANK, Line, width

GRID_BORDER = regex.compile(r"\+[-=]{2,}+\+")
SIMPLE_BORDER = regex.compile(r"=++(?: ++=++)++\Z")
_GRID_RULE = regex.compile(r"\G[-=]++\Z|[-=]\+|\+[-=]")
_SIMPLE_RULE = regex.compile(r"[-= ]++\Z")
_COLUMN = regex.compile(r"=+")


class Cell(NamedTuple):
    lines: list[Line]
    has_fixed_width: bool


class Table(NamedTuple):
    cells: list[Cell]
    end: int  # the number of the line after it


class _Row:
    """A line of a table, addressed by columns of the screen."""

    def __init__(self, source: str, line: Line) -> None:
        self._start = line.start
        self._text = text = source[line.start : line.end]
        self._columns: Sequence[int] = range(line.indent, line.indent + len(text) + 1)
        if not text.isascii():
            self._columns = list(accumulate(map(width, text), initial=line.indent))
        self.width = self._columns[-1] if text else 0

    def columns_of(self, signs: str) -> set[int]:
        return {self._columns[index] for index, character in enumerate(self._text) if character in signs}

    def cut(self, left: int, right: int) -> Line:
        # A combining mark has the column of the next letter, but belongs to the one before.
        first, last = (max(0, bisect_left(self._columns, column + 1) - 1) for column in (left, right))
        text = self._text[first:last]
        start = first + len(text) - len(text.lstrip())
        return Line(self._start + start, self._start + start + len(text.strip()), self._columns[start])


def grid_table(source: str, lines: list[Line], first: int) -> Table:
    end = first
    while end < len(lines) and source.startswith(("+", "|"), lines[end].start, lines[end].end):
        end += 1
    cells: list[Cell] = []
    corners: set[int] = set()
    open_cells: dict[tuple[int, int], Cell] = {}  # by their edges
    for is_border, band in groupby(lines[first:end], key=lambda line: bool(GRID_BORDER.search(source, *line[:2]))):
        rows = [_Row(source, line) for line in band]
        if is_border:
            for row in rows:
                corners = row.columns_of("+|")
                open_cells = _past_border(source, row, open_cells)
            continue
        bars = sorted(corners.intersection(*(row.columns_of("|") for row in rows)))
        open_cells = {edges: open_cells.get(edges) or Cell([], True) for edges in pairwise(bars)}
        for (left, right), cell in open_cells.items():
            if not cell.lines:
                cells.append(cell)
            cell.lines.extend(row.cut(left + 1, right) for row in rows)
    return Table(cells, end)


def _past_border(source: str, row: _Row, cells: dict[tuple[int, int], Cell]) -> dict[tuple[int, int], Cell]:
    """A cell that spans rows goes on through a line that is a border elsewhere."""
    bars, going_on = row.columns_of("+|"), {}
    for (left, right), cell in cells.items():
        part = row.cut(left + 1, right)
        if {left, right} <= bars and not _GRID_RULE.search(source, part.start, part.end):
            cell.lines.append(part)
            going_on[left, right] = cell
    return going_on


def simple_table(source: str, lines: list[Line], first: int) -> Table:
    top = lines[first]
    lefts = [top.indent + column.start() - top.start for column in _COLUMN.finditer(source, top.start, top.end)]
    end = _simple_end(source, lines, first)
    cells: list[Cell] = []
    open_cells: dict[int, tuple[Cell, int]] = {}  # by left edge, each with the number of its last line
    for number in range(first, end):
        line = lines[number]
        is_rule = _SIMPLE_RULE.match(source, line.start, line.end)
        if is_rule or (not line.is_blank and line.indent < lefts[1]):
            open_cells.clear()
        for left, part in () if is_rule else _simple_parts(_Row(source, line), lefts):
            cell, last = open_cells.get(left) or (Cell([], left != lefts[-1]), number - 1)
            if not cell.lines:
                cells.append(cell)
            cell.lines.extend([part] if last == number - 1 else [BLANK, part])
            open_cells[left] = cell, number
    return Table(cells, end)


def _simple_parts(row: _Row, lefts: list[int]) -> Iterator[tuple[int, Line]]:
    """Text that runs through the gap before a column spans that column too."""
    edges = [left for left in lefts[: bisect_left(lefts, row.width)] if row.cut(left - 1, left).is_blank]
    for left, right in pairwise([*edges, row.width]):
        if not (part := row.cut(left, right)).is_blank:
            yield left, part


def _simple_end(source: str, lines: list[Line], first: int) -> int:
    """After the bottom border, or at the first blank line while there is none."""
    top = lines[first]
    last_border, first_blank = first, None
    for number in range(first + 1, len(lines)):
        line = lines[number]
        if line.is_blank and last_border == number - 1:
            return number
        if line.is_blank:
            first_blank = first_blank or number
        elif SIMPLE_BORDER.match(source, line.start, line.end):
            if line.end - line.start != top.end - top.start or (first_blank and lines[number - 1].is_blank):
                break
            if last_border != first:
                return number + 1
            last_border = number
    return first_blank or len(lines)
