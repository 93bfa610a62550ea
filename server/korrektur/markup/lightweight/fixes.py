"""A fix is allowed if the text around it is parsed as it was."""

from functools import partial

import regex

from korrektur.edits import Edit
from korrektur.markup.anchors import HeadingLinks, Linked
from korrektur.markup.lightweight.syntax import Kind, Passage, Syntax
from korrektur.markup.prose import Dialect

_FARTHEST_CONTEXT = 2000
_REST_OF_LINE_BEFORE = regex.compile(r"[^\r\n]*+", regex.REVERSE)
_TWO_LINES = regex.compile(r"[^\r\n]*+(?:\R[^\r\n]*+)?")
_INDENT = regex.compile(r"(?<![^\r\n])[ \t]++")


class Dialects:
    def __init__(self, source: str, syntax: Syntax, linked: Linked) -> None:
        self._source = source
        self._syntax = syntax
        self._links = HeadingLinks(source, syntax.reference, linked)

    def of(self, passage: Passage) -> Dialect:
        return Dialect(None, self._syntax.reserved, self._syntax.forbidden, partial(self._allows, passage))

    def _allows(self, passage: Passage, edit: Edit, source: str) -> bool:
        kind, start, end, _ = passage
        if kind in (Kind.HEADING, Kind.UNDERLINED_HEADING) and self._links.lead_to(self._source[start:end]):
            return False
        if kind is Kind.UNDERLINED_HEADING and edit.growth:
            return False
        end += len(source) - len(self._source)  # a draft has changed this passage alone
        first, last = max(0, edit.start - _FARTHEST_CONTEXT), edit.end + _FARTHEST_CONTEXT
        start, end = max(first, start), min(last, end)
        above, below = _REST_OF_LINE_BEFORE.match(source, first, start), _TWO_LINES.match(source, end, last)
        assert above and below
        old, new = source[start:end], source[start : edit.start] + edit.replacement + source[edit.end : end]
        old_lines, new_lines = (above[0] + text + below[0] for text in (old, new))
        return self._markup(old) == self._markup(new) and self._layout(old_lines) == self._layout(new_lines)

    def _markup(self, text: str) -> list[object]:
        return [(piece.role, text[piece.start : piece.end]) for piece in self._syntax.scanner(text).pieces()]

    def _layout(self, lines: str) -> list[object]:
        """The kinds of passage, and all that is not in one. Out of its list, an indented line might be code."""
        lines = _INDENT.sub("", lines)
        layout: list[object] = []
        position = 0
        for kind, start, end, _ in self._syntax.passages(lines):
            if kind.is_prose:
                layout += (lines[position:start].split(), kind)
                position = end
        return [*layout, lines[position:].split()]
