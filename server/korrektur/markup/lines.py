"""Lines with their indents, and the widths by which titles and tables are drawn."""

import unicodedata
from typing import NamedTuple

import regex

_LINE = regex.compile(r"\ufeff?(?P<indent>[^\S\r\n]*+)(?P<text>[^\r\n]*+)(?:\r\n?|\n|\Z)")


class Line(NamedTuple):
    start: int  # of its text, which has no spaces at either end
    end: int
    indent: int

    @property
    def is_blank(self) -> bool:
        return self.start == self.end


BLANK = Line(0, 0, 0)


def split(source: str, start: int = 0, end: int | None = None) -> list[Line]:
    return [
        Line(line.start("text"), line.start("text") + len(line["text"].rstrip()), len(line["indent"].expandtabs()))
        for line in _LINE.finditer(source, start, end)
    ]


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
