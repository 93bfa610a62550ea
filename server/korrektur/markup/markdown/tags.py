"""Finds HTML and JSX tags, and braces, with what closes them."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import regex

from korrektur.edits import Span

_NAME = regex.compile(r"<(?P<slash>/?)(?P<name>[A-Za-z][\w.:-]*+|(?=>))")
_ATTRIBUTES = regex.compile(
    r"""(?:[\w:@.#=%$-]++|/(?!>)|"[^"]{0,20000}+"|'[^']{0,2000}+'|[ \t\r]|\n(?![ \t\r]*+\n))*+"""
)
_ATTRIBUTE = regex.compile(
    r"""(?<![\w-])(?P<key>lang|translate|class)(?:Name)?=["']?(?P<value>(?<=["'])[^"']*+|[\w-]++)"""
)
_PANDOC_CLASS = regex.compile(r"(?<=[{\s]\.)[\w-]++")
_TAG_END = regex.compile(r"/?>")
_EDGE = regex.compile(r"<(?P<slash>/?)(?P<name>[A-Za-z][\w.:-]*+)(?:(?=[\s>])(?![^<>]*+(?<=/)>)(?:\s*+>)?)")
_BRACE = regex.compile(r"[{}]")
_RAW_TEXT = ("script", "style", "textarea")


class Tag(NamedTuple):
    name: str  # as written, since a capital makes a component
    is_end: bool
    is_empty: bool
    end: int


def attributes_in(text: str) -> dict[str, str]:
    """Those that bear on prose, from a tag or from Pandoc's braces."""
    attributes = {match["key"]: match["value"] for match in _ATTRIBUTE.finditer(text)}
    classes = _PANDOC_CLASS.findall(text)
    return {"class": " ".join(classes), **attributes} if classes else attributes


class TagFinder:
    def __init__(self, source: str) -> None:
        self._source = source

    def tag_at(self, start: int) -> Tag | None:
        opener = _NAME.match(self._source, start)
        if not opener:
            return None
        position = opener.end()
        while attributes := _ATTRIBUTES.match(self._source, position):
            position = attributes.end()
            if end := _TAG_END.match(self._source, position):
                return Tag(opener["name"], bool(opener["slash"]), end[0] == "/>", end.end())
            if not self._source.startswith("{", position) or position not in self.brace_ends:
                break
            position = self.brace_ends[position]
        return None

    @cached_property
    def brace_ends(self) -> dict[int, int]:
        """For each opening brace, the offset after its closing one."""
        ends, opened = {}, []
        for brace in _BRACE.finditer(self._source):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                ends[opened.pop()] = brace.end()
        return ends

    @cached_property
    def end_tags(self) -> dict[int, Span]:
        """For each start tag that has one."""
        ends: dict[int, Span] = {}
        opened: defaultdict[str, list[int]] = defaultdict(list)
        for tag in _EDGE.finditer(self._source):
            name = tag["name"].lower()
            starts = opened[name]
            if not tag["slash"]:
                starts.append(tag.start())
                continue
            for _ in range(len(starts) if name in _RAW_TEXT else min(1, len(starts))):
                ends[starts.pop()] = Span(*tag.span())
        return ends
