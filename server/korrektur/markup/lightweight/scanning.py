"""Finds the markup within a passage, in linear time and without recursion."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple

import regex

_BRACKET = regex.compile(r"\\[\[\]]|[\[\]]")


class Role(Enum):
    HIDDEN = auto()  # such as the signs of emphasis, or a link's address
    STAND_IN = auto()
    CHARACTER = auto()
    NOTE_MARK = auto()
    NOTE_START = auto()
    NOTE_END = auto()
    CITATION = auto()
    LINE_BREAK = auto()
    DISPLAY = auto()
    COMMENT = auto()


class Piece(NamedTuple):
    """Of markup. What lies between two pieces is prose."""

    role: Role
    start: int
    end: int
    character: str = ""


def alternative(match: "regex.Match[str]") -> str:
    """The name of the group that is the whole match. `lastgroup` may give an inner one, if its name is used twice."""
    return next(name for name in match.re.groupindex if match.span(name) == match.span())


class Scanner(ABC):
    MARKUP: ClassVar["regex.Pattern[str]"]
    """Matches wherever a piece may begin."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._pieces: list[Piece] = []
        self._closers: list[Piece] = []  # of the open elements
        self._found: dict[regex.Pattern[str], tuple[int, regex.Match[str] | None]] = {}

    def pieces(self) -> list[Piece]:
        position = 0
        while (match := self.MARKUP.search(self.text, min(position, self.limit), self.limit)) or self._closers:
            if match:
                position = self.take(match) or match.start() + 1
            else:  # code may have run past the closer
                role, start, end, character = self._closers.pop()
                if start < position:
                    start, end, character = position, max(end, position), ""
                position = self.add(role, start, end, character)
        return self._pieces

    @abstractmethod
    def take(self, match: "regex.Match[str]") -> int | None:
        """Adds what begins here, and gives where to go on, or None if it is only text."""

    @property
    def limit(self) -> int:
        """The end of the innermost element's content."""
        return self._closers[-1].start if self._closers else len(self.text)

    def follows_opener(self, position: int) -> bool:
        return bool(self._closers) and self._pieces[-1].end == position

    def add(self, role: Role, start: int, end: int, character: str = "") -> int:
        self._pieces.append(Piece(role, start, end, character))
        return end

    def enclose(self, start: int, content: tuple[int, int], end: int, characters: str = "") -> int:
        """An element whose content is prose. Its two signs are read as the `characters`, if any."""
        role = Role.CHARACTER if characters else Role.HIDDEN
        self._closers.append(Piece(role, content[1], end, characters[1:]))
        return self.add(role, start, content[0], characters[:1])

    def enclose_note(self, start: int, content: tuple[int, int], end: int) -> int:
        self._closers.append(Piece(Role.NOTE_END, content[1], end))
        return self.add(Role.NOTE_START, start, content[0])

    def find(self, pattern: "regex.Pattern[str]", position: int) -> "regex.Match[str] | None":
        """The last result is kept, so that many openers do not each search the rest of the text."""
        since, match = self._found.get(pattern, (position + 1, None))
        if position < since or (match and match.start() < position):
            self._found[pattern] = position, (match := pattern.search(self.text, position))
        return match

    @cached_property
    def closing_brackets(self) -> dict[int, int]:
        """Where each square bracket is closed."""
        opened, pairs = [], {}
        for bracket in _BRACKET.finditer(self.text):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif bracket[0] == "]" and opened:
                pairs[opened.pop()] = bracket.start()
        return pairs
