"""Links that name a heading by its words, and so would be broken by a fix in it."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import PurePath
from urllib.parse import unquote

import regex

_NOT_A_LETTER = regex.compile(r"[^a-z]++")
_LINK_TO_PAGE = regex.compile(
    r"""
      \[\[ (?: [^\[\]\#|:\n]{0,300} / | file: (?: [^\[\]\#|:\n]{0,300} / )? )? (?P<page> [^\[\]\#|:/\n]{1,200}+ )
        (?: \# | :: ) (?P<name> [^\[\]|\n]{1,300}+ )
    | (?<![\w.%-]) (?P<page> [\w.%-]{1,200}+ ) /?+ \# (?P<name> [^\s()<>\[\]"',]{1,300}+ )
    """,
    regex.VERBOSE,
)

Linked = Callable[[], Iterable[str]]
"""Gives the keys by which other files name a document's headings."""


class HeadingLinks:
    def __init__(self, source: str, link: "regex.Pattern[str]", linked: Linked = tuple) -> None:
        """The pattern's group `name` has the heading's words, or the id that is made from them."""
        self._source = source
        self._link = link
        self._linked = linked

    def lead_to(self, heading: str) -> bool:
        return anchor_key(heading) in self._keys

    @cached_property
    def _keys(self) -> set[str]:
        return {*(anchor_key(link["name"]) for link in self._link.finditer(self._source)), *self._linked()} - {""}


def links_to_pages(source: str) -> Iterator[tuple[str, str]]:
    """Each link's page, as `page_names` has it, and the key of its heading."""
    for link in _LINK_TO_PAGE.finditer(source):
        yield _page_name(unquote(link["page"])), anchor_key(link["name"])


def page_names(path: PurePath) -> list[str]:
    """A site's addresses may have other folders and suffixes than its files, and a folder's stands for its index."""
    name = _page_name(path.name)
    return [name, _page_name(path.parent.name)] if name in ("index", "_index", "readme") else [name]


def _page_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).partition(".")[0].lower()


def anchor_key(name: str) -> str:
    """The same for a heading and for its id, though some programs drop accents, or add or drop numbers."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", unquote(name)).lower())
