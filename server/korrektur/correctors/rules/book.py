"""Reads the rule files of the package and of a language into one book."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from korrektur.errors import KorrekturError, first_line

RULE_FILES = "*.rules.toml"


@dataclass(frozen=True, kw_only=True, eq=False)
class Family:
    """Rules that share a name, an error type and a message."""

    name: str
    type: str
    """With no operation, as in "PREP", each edit gets the one that it performs."""
    precision: float
    message: Mapping[str, str]
    """By the reader's language."""
    phrases: str = ""
    patterns: list[dict[str, Any]] = field(default_factory=list)
    exceptions: str = ""
    """Phrases within which the family changes nothing."""
    yields: str = ""
    """A condition on each word that its phrases put in."""
    changes_names: bool = False
    """Whether its phrases also change a word that has a capital inside a sentence."""


@dataclass
class Book:
    words: dict[str, str] = field(default_factory=dict)
    shapes: dict[str, str] = field(default_factory=dict)
    classes: dict[str, str] = field(default_factory=dict)
    changes: dict[str, dict[str, str]] = field(default_factory=dict)
    """How to tell the writer to add, remove or replace."""
    families: dict[str, Family] = field(default_factory=dict)


def read_book(folder: Path) -> Book:
    tables: dict[str, Any] = {}
    for path in (*sorted(Path(__file__).parent.glob(RULE_FILES)), *sorted(folder.glob(RULE_FILES))):
        _read(path, tables)
    try:
        families = {name: Family(name=name, **table) for name, table in tables.pop("rules").items()}
        return Book(**tables, families=families)
    except TypeError as error:
        raise KorrekturError(f"{folder}: a rule file has a wrong or missing key: {first_line(error)}") from error


def _read(path: Path, tables: dict[str, Any]) -> None:
    """The files that it names under `include` come first."""
    try:
        own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise KorrekturError(f"{path}: {first_line(error)}") from error
    for name in own.pop("include", ()):
        _read(path.parent / name, tables)
    _merge(tables, own)


def _merge(tables: dict[str, Any], later: Mapping[str, Any], *, are_words: bool = False) -> None:
    """A later file adds to lists of words, phrases and patterns, and replaces any other value."""
    for key, value in later.items():
        if isinstance(value, dict):
            _merge(tables.setdefault(key, {}), value, are_words=key == "words")
        elif key in tables and (are_words or key in ("phrases", "exceptions", "patterns")):
            tables[key] += f"\n{value}" if isinstance(value, str) else value
        else:
            tables[key] = value


def lines_of(text: str) -> list[str]:
    """Without blank lines and comments."""
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
