"""What a lexer tells apart in source code."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    CODE = auto()
    STRING = auto()
    LINE_COMMENT = auto()
    BLOCK_COMMENT = auto()
    DOCSTRING = auto()


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    is_closed: bool = True
