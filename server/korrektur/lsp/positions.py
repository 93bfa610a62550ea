"""Converts between offsets in code points and the client's positions, and makes the client's changes."""

import re
from collections.abc import Iterable

from lsprotocol import types

from korrektur.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self._lines = LineIndex(text)
        self._codec, self._unit_size = _CODECS[encoding]
        self._last = 0, 0, 0  # line, offset and units: counting on from there keeps one huge line linear

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.locate(offset)
        start, text = self._lines.start(line), self._lines.text
        _, known, units = self._last if self._last[0] == line else (line, start, 0)
        units += self._units(text[known : start + column]) - self._units(text[start + column : known])
        self._last = line, start + column, units
        return types.Position(line, units)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, errors="surrogatepass")) // self._unit_size


def changed(text: str, changes: Iterable[types.TextDocumentContentChangeEvent], encoding: str) -> str:
    """Each change is to the text that the one before it left. A position past its line's end means that end."""
    codec, unit_size = _CODECS[encoding]
    lines = _LINE.findall(text)

    def halves(position: types.Position) -> tuple[int, bytes, bytes]:
        """Its line's number, and that line before and after it. In bytes, since an emoji may be typed in two parts."""
        number = min(position.line, len(lines) - 1)
        line = lines[number] if lines else ""
        encoded, content = (it.encode(codec, "surrogatepass") for it in (line, line.rstrip("\r\n")))
        cut = len(encoded) if position.line > number else min(position.character * unit_size, len(content))
        return max(number, 0), encoded[:cut], encoded[cut:]

    for change in changes:
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            lines = _LINE.findall(change.text)
            continue
        (first, before, _), (last, _, after) = halves(change.range.start), halves(change.range.end)
        new = (before + change.text.encode(codec, "surrogatepass") + after).decode(codec, "surrogatepass")
        above = max(first - 1, 0)  # its CR may now be followed by an LF
        lines[above : last + 1] = _LINE.findall("".join(lines[above:first]) + new)
    return "".join(lines)
