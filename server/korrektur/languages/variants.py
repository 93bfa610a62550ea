"""A language's words that have more than one right form, such as "colour" and "color", or "boka" and "boken"."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

HAS_OTHER_SENSES = "*"
"""Marks a form that every style has in some sense, like "program". It says nothing about its writer's style."""
IS_TOLERATED = "?"
"""Marks a form that every style allows, like "catalogue". Only a mix of it with its own other form is a fault."""

_Row = tuple[str, str, list[str], list[str]]  # the table, the family, the table's styles, and a cell for each


class Variant(NamedTuple):
    """One form, as one row of a table has it."""

    table: str
    family: str  # which the word's inflections and derivations share
    forms: Mapping[str, str]  # the same word in each of the table's styles
    styles: frozenset[str]  # those that write it in this form
    is_tolerated: bool


class Variants(Mapping[str, list[Variant]]):
    """By their forms. A text has few of them, so each is only built when it is asked for."""

    def __init__(self, folder: Path) -> None:
        """Each table of the folder has a column for the family, and one for each style."""
        self._rows: dict[str, list[_Row]] = {}
        for path in sorted(folder.glob("*.tsv")):
            table = path.stem
            (_, *styles), *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
            for family, *cells in rows:
                for cell in dict.fromkeys(cells):
                    if not cell.endswith(HAS_OTHER_SENSES):
                        self._rows.setdefault(cell.rstrip(IS_TOLERATED), []).append((table, family, styles, cells))
        self._variants = cache(lambda form: [_variant(form, *row) for row in self._rows[form]])

    def __getitem__(self, form: str) -> list[Variant]:
        return self._variants(form)

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _variant(form: str, table: str, family: str, styles: list[str], cells: list[str]) -> Variant:
    forms = {style: cell.rstrip(HAS_OTHER_SENSES + IS_TOLERATED) for style, cell in zip(styles, cells, strict=True)}
    own = frozenset(style for style in styles if forms[style] == form)
    return Variant(table, family, forms, own, is_tolerated=form + IS_TOLERATED in cells)
