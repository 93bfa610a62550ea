"""Markdown, with GitHub's extensions, front matter and math."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyromark
import regex
from pyromark import Options

from korrektur.markup.prose import Prose, ProseBuilder

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_SKIPPED_BLOCKS = {"CodeBlock", "HtmlBlock"}
_FRAGMENTS = {"Heading", "Item", "TableCell"}
_STAND_INS = {"Code", "InlineMath", "DisplayMath"}
# In the other kinds of link, the text is also the address or the key to it.
_LINKS_WITH_FREE_TEXT = ("Inline", "Reference")
# The parser's own rule would take any text between two thematic breaks for front matter.
_PREAMBLE = regex.compile(r"\ufeff?(?:(---|\+\+\+)[ \t\r]*\n(?s:.*?)^(?:\1|\.\.\.)[ \t\r]*$)?", regex.MULTILINE)
_PRICES = regex.compile(r"\d[\d.,]*+ \p{L}{2,} \p{L}|\d[\d.,]*+[,.] \p{L}{2,}")
_LONE_RETURN = regex.compile(r"\r(?!\n)")
_CODE_ELEMENT = regex.compile(r"<(code|kbd|samp|var|tt|pre|script|sup|sub)[\s>].{0,500}?</\1\s*>", regex.I | regex.S)
_BREAK_TAG = regex.compile(r"<br[\s/>]", regex.IGNORECASE)
# Emoji names, template tags, citations, and references that lack a definition.
_NOT_PROSE = regex.compile(r"(?<!\w):[a-z0-9_+-]++:|\{[{%][^{}]*+[}%]\}|\[[@^!][^\[\]]*+\]|(?<=\])\[[^\[\]]*+\]")


class _Event(NamedTuple):
    kind: str
    tag: str  # of the element that starts or ends
    detail: Any
    start: int
    end: int


def read_markdown(source: str) -> list[Prose]:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._builder = ProseBuilder(source)
        self._events = _joined_text(_events(source))
        self._open_fragments = 0
        self._code_end = 0

    def read(self) -> list[Prose]:
        line_break = None
        for event in self._events:
            if line_break:
                self._add_line_break(line_break, event)
            line_break = event if _is_line_break(event) else None
            if event.tag and event.tag not in _INLINE:
                self._cross_block_edge(event)
            elif event.start >= self._code_end:
                self._add_inline(event)
        return self._builder.blocks

    def _cross_block_edge(self, event: _Event) -> None:
        self._builder.end_block(is_fragment=bool(self._open_fragments))
        self._code_end = 0
        if event.tag in _FRAGMENTS:
            self._open_fragments += 1 if event.kind == "Start" else -1
        elif event.tag in _SKIPPED_BLOCKS:
            self._skip_element()

    def _add_line_break(self, line_break: _Event, following: _Event) -> None:
        if line_break.kind == "SoftBreak" or self._source[following.start : following.start + 1].islower():
            # The next line's indent and quote marks belong to the break.
            self._builder.add_line_break(line_break.start, max(line_break.end, following.start))
        else:
            self._builder.end_block(is_fragment=bool(self._open_fragments))

    def _add_inline(self, event: _Event) -> None:
        if event.kind == "Text":
            self._add_text(event)
        elif event.kind == "InlineMath" and _PRICES.match(event.detail) and "\n" not in event.detail:
            self._builder.add_text(event.start, event.end)
        elif event.kind in _STAND_INS:
            self._builder.add_stand_in(event.start, event.end)
        elif event.kind == "Start" and _is_opaque(event):
            self._builder.add_stand_in(event.start, event.end)
            self._skip_element()
        elif event.kind == "InlineHtml" and (element := _CODE_ELEMENT.match(self._source, event.start)):
            self._builder.add_stand_in(event.start, event.end)
            self._code_end = element.end()

    def _add_text(self, event: _Event) -> None:
        builder, start = self._builder, event.start
        if _is_literal(event):
            builder.add_text(start, event.end, except_for=_NOT_PROSE)
        elif event.detail.isspace():
            builder.add_space(start, event.end)
        elif len(event.detail) > 1:
            builder.add_stand_in(start, event.end)
        elif event.detail.isprintable():
            builder.add_substitute(event.detail, start, event.end)

    def _skip_element(self) -> None:
        depth = 1
        while depth:
            depth += {"Start": 1, "End": -1}.get(next(self._events).kind, 0)


def _is_literal(event: _Event) -> bool:
    """An entity is not: its source is longer than its text."""
    return event.kind == "Text" and len(event.detail) == event.end - event.start


def _is_line_break(event: _Event) -> bool:
    return event.kind.endswith("Break") or (event.kind == "InlineHtml" and bool(_BREAK_TAG.match(event.detail)))


def _is_opaque(event: _Event) -> bool:
    return event.tag == "Image" or (event.tag == "Link" and event.detail["link_type"] not in _LINKS_WITH_FREE_TEXT)


def _events(source: str) -> Iterator[_Event]:
    """The parser's events, with offsets in code points."""
    source = _LONE_RETURN.sub("\n", source)
    preamble = _PREAMBLE.match(source)
    skipped = preamble.end() if preamble else 0
    data = source[skipped:].encode(errors="replace")
    starts_character = np.frombuffer(data + b" ", np.uint8) & 0xC0 != 0x80
    offsets = (np.cumsum(starts_character, dtype=np.int32) + (skipped - 1)).data
    for event, span in pyromark.events_with_range(data.decode(), options=_OPTIONS):
        kind, detail = _unwrapped(event)
        tag, detail = _unwrapped(detail) if kind in ("Start", "End") else ("", detail)
        yield _Event(kind, tag, detail, offsets[span["start"]], offsets[span["end"]])


def _unwrapped(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


def _joined_text(events: Iterator[_Event]) -> Iterator[_Event]:
    """The parser cuts text at every character that might have been markup."""
    run: list[_Event] = []
    for event in events:
        if run and not (_is_literal(event) and run[-1].end == event.start):
            yield run[0]._replace(detail="".join(part.detail for part in run), end=run[-1].end)
            run = []
        if _is_literal(event):
            run.append(event)
        else:
            yield event
