"""What a format tells about its documents."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import regex

from korrektur.markup.lightweight.scanning import Scanner


class Kind(Enum):
    PARAGRAPH = auto()
    FRAGMENT = auto()
    HEADING = auto()  # a fragment that links may refer to by its words
    UNDERLINED_HEADING = auto()  # it is one only while it is as long as the line below
    DISPLAY = auto()  # a listing, or the end of a list: the sentence before it may go on after it
    COMMENT = auto()
    LANGUAGE = auto()

    @property
    def is_prose(self) -> bool:
        return self not in (Kind.DISPLAY, Kind.COMMENT, Kind.LANGUAGE)


class Passage(NamedTuple):
    kind: Kind
    start: int
    end: int
    is_block_quote: bool = False


class Syntax(NamedTuple):
    passages: Callable[[str], list[Passage]]
    scanner: Callable[[str], Scanner]
    reference: "regex.Pattern[str]"  # to a heading, whose words are the group "name"
    reserved: str
    forbidden: "regex.Pattern[str] | None" = None
