"""HTML's tags, comments and text, with their offsets."""

from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from korrektur.markup.html.elements import Attributes

Kind = Literal["start", "empty", "end", "text", "comment", "declaration"]

# Entities are left to the reader. With no line feeds, the parser's column is an offset.
_HIDDEN = str.maketrans("&\n", "_ ")
_MOST_RESTARTS = 8
_BROKEN_TAG = regex.compile(r"<(?!!--)[^<>\r\n]*+>?")


class Token(NamedTuple):
    kind: Kind
    name: str
    attributes: Attributes
    start: int
    end: int


def tokenize(source: str) -> Iterator[Token]:
    """The parser waits at a tag that never ends. Closing it would take quadratic time, so it is started anew."""
    text = source.translate(_HIDDEN).replace("<![", "<!_")  # it fails on a marked section that it does not know
    start = 0
    for _ in range(_MOST_RESTARTS):
        parser = _Parser()
        parser.feed(text[start:])
        parser.note("declaration")
        for (kind, name, attributes, first), (*_, last) in pairwise(parser.found):
            yield Token(kind, name, attributes, start + first, start + last)
        start += parser.getpos()[1]
        broken = None if parser.cdata_elem else _BROKEN_TAG.match(source, start)
        if not broken:
            return
        yield Token("empty", "", {}, *broken.span())
        start = broken.end()


class _Parser(HTMLParser):
    cdata_elem: str | None

    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.found: list[tuple[Kind, str, Attributes, int]] = []

    def note(self, kind: Kind, name: str = "", attributes: Attributes | None = None) -> None:
        self.found.append((kind, name, attributes or {}, self.getpos()[1]))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.note("start", tag, dict(attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.note("empty", tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self.note("end", tag)

    def handle_data(self, data: str) -> None:
        self.note("declaration" if len(data) > 1 and data[0] == "<" else "text")  # a malformed tag comes as data

    def handle_comment(self, data: str) -> None:
        self.note("comment")

    def handle_decl(self, decl: str) -> None:
        self.note("declaration")

    handle_pi = unknown_decl = handle_decl  # type: ignore[assignment]
