"""A block of prose, cleaned for the correctors, that knows where each character came from."""

import unicodedata
from array import array
from dataclasses import dataclass

import regex

from korrektur.words.tokens import PICTURE, STAND_IN

_SPECIAL = regex.compile(
    r"""
      (?P<space> [^\S\ ]\s* | \ \s+ | (?<=\G)\  )
    | (?P<picture> (?: (?=[\p{Extended_Pictographic}\p{Regional_Indicator}]) \X )+ | [\p{Cs}\ufffd] )
    | (?P<invisible> [\p{Cf}\p{Cc}]+? )
    | (?P<decomposed> \p{L}\p{M}+ )
    """,
    regex.VERBOSE,
)
_HYPHENATED = regex.compile(r"\p{L}-")


@dataclass(frozen=True)
class Prose:
    """`text[i]` stands for `source[starts[i]:ends[i]]`. What lies between two such spans is markup."""

    text: str
    starts: "array[int]"
    ends: "array[int]"
    is_fragment: bool  # a heading, a list item or a cell, which needs no capital


class ProseBuilder:
    """Collects a document's blocks. Their text is composed (NFC), with single plain spaces."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.blocks: list[Prose] = []
        self._begin_block()

    def add_text(self, start: int, end: int, except_for: "regex.Pattern[str] | None" = None) -> None:
        """What `except_for` matches becomes a stand-in."""
        for match in except_for.finditer(self._source, start, end) if except_for else ():
            self.add_text(start, match.start())
            self.add_stand_in(*match.span())
            start = match.end()
        for match in _SPECIAL.finditer(self._source, start, end):
            self._add_literal(start, match.start())
            start = match.end()
            if match.lastgroup == "space":
                self.add_space(*match.span())
            elif match.lastgroup == "picture":
                self.add_substitute(PICTURE, *match.span())
            elif match.lastgroup == "decomposed":
                self.add_substitute(unicodedata.normalize("NFC", match[0])[0], *match.span())
        self._add_literal(start, end)

    def add_space(self, start: int, end: int) -> None:
        if self._parts and not self._parts[-1].endswith(" "):
            self.add_substitute(" ", start, end)

    def add_line_break(self, start: int, end: int) -> None:
        # The halves of a word that is hyphenated over two lines are not words.
        if _HYPHENATED.match(self._source, max(0, start - 2), start):
            self.add_stand_in(start, end)
        else:
            self.add_space(start, end)

    def add_stand_in(self, start: int, end: int) -> None:
        self.add_substitute(STAND_IN, start, end)

    def add_substitute(self, character: str, start: int, end: int) -> None:
        self._parts.append(character)
        self._starts.append(start)
        self._ends.append(end)

    def end_block(self, *, is_fragment: bool = False) -> None:
        if text := "".join(self._parts).rstrip(" "):
            self.blocks.append(Prose(text, self._starts[: len(text)], self._ends[: len(text)], is_fragment))
        self._begin_block()

    def _begin_block(self) -> None:
        self._parts: list[str] = []
        self._starts = array("i")
        self._ends = array("i")

    def _add_literal(self, start: int, end: int) -> None:
        if start < end:
            self._parts.append(self._source[start:end])
            self._starts.extend(range(start, end))
            self._ends.extend(range(start + 1, end + 1))
