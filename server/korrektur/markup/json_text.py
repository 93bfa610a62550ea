"""Where the values of a JSON text lie, and the characters of its strings. The standard parser does the parsing."""

import json
import re
from array import array
from collections.abc import Iterable, Iterator

from korrektur.edits import Span
from korrektur.errors import KorrekturError
from korrektur.lines import LineIndex

_BETWEEN_VALUES = re.compile(r"[ \t\r\n,:]*+")
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|u....|.)", re.IGNORECASE)
# Values are dropped as they are parsed, since a notebook's outputs may be huge.
_PARSER = json.JSONDecoder(object_pairs_hook=lambda _: None, parse_int=len, parse_float=len)


class JsonText:
    def __init__(self, source: str) -> None:
        self._source = source
        has_mark = source.startswith("\ufeff")
        try:
            _PARSER.decode(" " + source[1:] if has_mark else source)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise self._error(error.pos, f"is not valid JSON: {cause[0].lower()}{cause[1:]}") from error
        except RecursionError as error:
            raise KorrekturError("the JSON is nested too deeply") from error
        self.root = Span(self._next_value(has_mark), len(source))

    def is_list(self, value: Span) -> bool:
        return self._source[value.start] == "["

    def items(self, value: Span) -> list[Span]:
        self._expect("[", "a list", value)
        return list(self._children(value))

    def members(self, value: Span) -> dict[str, Span]:
        self._expect("{", "an object", value)
        children = self._children(value)
        return {self.string(key): next(children) for key in children}

    def string(self, value: Span) -> str:
        self._expect('"', "a string", value)
        text: str = _PARSER.raw_decode(self._source, value.start)[0]
        return text

    def places(self, strings: Iterable[Span]) -> tuple["array[int]", "array[int]"]:
        """Where each of their characters starts and ends."""
        starts, ends = array("i"), array("i")
        for string in strings:
            position, end = string.start + 1, string.end - 1
            for escape in _ESCAPE.finditer(self._source, position, end):
                starts.extend(range(position, escape.start() + 1))
                ends.extend(range(position + 1, escape.start() + 1))
                ends.append(position := escape.end())
            starts.extend(range(position, end))
            ends.extend(range(position + 1, end + 1))
        return starts, ends

    def _children(self, value: Span) -> Iterator[Span]:
        start = self._next_value(value.start + 1)
        while self._source[start] not in "]}":
            end = _PARSER.raw_decode(self._source, start)[1]
            yield Span(start, end)
            start = self._next_value(end)

    def _next_value(self, position: int) -> int:
        between = _BETWEEN_VALUES.match(self._source, position)
        assert between
        return between.end()

    def _expect(self, opener: str, name: str, value: Span) -> None:
        if self._source[value.start] != opener:
            raise self._error(value.start, f"should have {name}")

    def _error(self, position: int, fault: str) -> KorrekturError:
        line, column = LineIndex(self._source).locate(position)
        return KorrekturError(f"line {line + 1}, column {column + 1} {fault}")
