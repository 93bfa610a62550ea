"""A language's words that have more than one right form, such as "colour" and "color", or "boka" and "boken"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

HAS_OTHER_SENSES = "*"
"""Marks a form that every style has in some sense, like "program". It says nothing about its writer's style."""
IS_TOLERATED = "?"
"""Marks a form that every style allows, like "catalogue". Only a mix of it with its own other form is a fault."""


class Variant(NamedTuple):
    """One form, as one row of a table has it."""

    table: str
    family: str  # which the word's inflections and derivations share
    forms: Mapping[str, str]  # the same word in each of the table's styles
    styles: frozenset[str]  # those that write it in this form
    is_tolerated: bool


def read_variants(folder: Path) -> dict[str, list[Variant]]:
    """By their forms. Each table of the folder has a column for the family, and one for each style."""
    variants = defaultdict(list)
    for path in sorted(folder.glob("*.tsv")):
        (_, *styles), *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
        for family, *cells in rows:
            for form, variant in _variants_of(path.stem, family, dict(zip(styles, cells, strict=True))):
                variants[form].append(variant)
    return dict(variants)


def _variants_of(table: str, family: str, cells: Mapping[str, str]) -> Iterator[tuple[str, Variant]]:
    forms = {style: cell.rstrip(HAS_OTHER_SENSES + IS_TOLERATED) for style, cell in cells.items()}
    for cell in dict.fromkeys(cells.values()):
        if not cell.endswith(HAS_OTHER_SENSES):
            styles = frozenset(style for style in cells if cells[style] == cell)
            yield cell.rstrip(IS_TOLERATED), Variant(table, family, forms, styles, cell.endswith(IS_TOLERATED))
