"""Converts between offsets in code points and the client's positions."""

from lsprotocol import types

from korrektur.lines import LineIndex

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self._lines = LineIndex(text)
        self._codec, self._unit_size = _CODECS[encoding]

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.locate(offset)
        start = self._lines.start(line)
        return types.Position(line, self._units(self._lines.text[start : start + column]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, errors="surrogatepass")) // self._unit_size
