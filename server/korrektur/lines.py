"""Lines as editors count them. `str.splitlines` also breaks at form feeds and Unicode separators."""

import re
from bisect import bisect_right

_LINE_END = re.compile(r"\r\n?|\n")


def split_lines(text: str) -> list[str]:
    """The lines without their ends. The last line needs none."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


class LineIndex:
    def __init__(self, text: str) -> None:
        self.text = text
        ends = [match.span() for match in _LINE_END.finditer(text)]
        self._starts = [0, *(end for _, end in ends)]
        self._ends = [*(start for start, _ in ends), len(text)]

    def __len__(self) -> int:
        return len(self._starts)

    def line(self, number: int) -> str:
        return self.text[self._starts[number] : self._ends[number]]

    def start(self, number: int) -> int:
        return self._starts[number]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset, both from 0, in code points."""
        number = bisect_right(self._starts, offset) - 1
        return number, min(offset, self._ends[number]) - self._starts[number]
