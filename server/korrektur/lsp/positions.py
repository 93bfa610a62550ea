"""Converts between offsets in code points and the client's positions."""

from lsprotocol import types

from korrektur.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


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
