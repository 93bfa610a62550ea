"""Writes a table as `korrektur.languages.variants` reads it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from korrektur.files import replacing


def write_table(path: Path, styles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A row is a family, and then its form in each style."""
    lines = [("family", *styles), *sorted(set(map(tuple, rows)))]
    with replacing(path) as draft:
        draft.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
