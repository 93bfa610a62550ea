"""Finds the prose in a list of options, such as a listing's caption or a glossary entry's description."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import regex

from korrektur.edits import Span

_PROSE_KEY = regex.compile(r"(?:\s++|%[^\r\n]*+)*+(?:caption|title|description|long)\s*+=\s*+")
_TOKEN = regex.compile(r"(?s)%[^\r\n]*+|\\.|[{,]")


class Value(NamedTuple):
    start: int
    end: int
    is_braced: bool  # or else a comma would end it


def prose_values(source: str, closers: Mapping[int, Span], position: int, limit: int) -> Iterator[Value]:
    while position < limit:
        end = _end_of_option(source, closers, position, limit)
        if key := _PROSE_KEY.match(source, position, end):
            yield from _values(source, closers, key.end(), end)
        position = end + 1


def _end_of_option(source: str, closers: Mapping[int, Span], position: int, limit: int) -> int:
    while token := _TOKEN.search(source, position, limit):
        if token[0] == ",":
            return token.start()
        position = closers[token.start()].end if token[0] == "{" and token.start() in closers else token.end()
    return limit


def _values(source: str, closers: Mapping[int, Span], start: int, end: int) -> Iterator[Value]:
    """A listing's caption may open with a short one in brackets."""
    closer = closers.get(start) if source.startswith("{", start, end) else None
    if not closer or closer.end > end or source[closer.end : end].partition("%")[0].strip():
        yield Value(start, end, is_braced=False)
        return
    if source.startswith("[", start + 1) and (short := closers.get(start + 1)):
        yield Value(start + 2, short.start, is_braced=True)
        start = short.start
    yield Value(start + 1, closer.start, is_braced=True)
