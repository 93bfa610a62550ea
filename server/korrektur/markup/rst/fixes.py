"""What a fix may not do to reStructuredText."""

from dataclasses import replace
from functools import cached_property, partial

import regex

from korrektur.edits import Edit
from korrektur.lines import split_lines
from korrektur.markup.flow import around
from korrektur.markup.lines import width
from korrektur.markup.prose import Dialect
from korrektur.markup.rst.inline import AFTER_END, BEFORE_START

# Signs with whatever makes them markup, the openings of blocks, and blank lines.
_STRUCTURE = regex.compile(
    rf"""
      (?P<opens> {BEFORE_START} (?: [*`|\[]++ | _` | :[\w:.+-]++` ) (?=\S) )
    | (?P<closes> (?<=\S) [*`|_]++ (?: :[\w.+-]++: )? {AFTER_END} )
    | (?P<literal> :: (?=[\ \t]*+(?:[\r\n]|\Z)) )
    | (?P<escape> \\ (?s:.) )
    | (?P<block> (?<=[\r\n][\ \t]*) (?: [-+•] | \.\. | >>> | :\w[^:\r\n]*+: | \(?(?:\d++|[a-zA-Z\#])[.)] ) (?!\S) )
    | (?P<blank> \n[\ \t\r]*+(?=\n) )
    """,
    regex.VERBOSE,
)
_REFERENCE = regex.compile(
    r"`(?P<name>[^`<]{1,300}+)`_(?!_) | :ref:`(?P<name>[^`<]{1,300}+)` | <(?P<name>[^`<>]{1,300}?)_?>`"
    r"| (?<![\w.-]) (?P<name>[\w.-]{1,100}?)_(?!\w)",
    regex.VERBOSE,
)
_LINK = regex.compile(r"`(?P<name>[^`<]++)<[^`<>]*+>`_(?!_)")


class Dialects:
    """A document's dialects for running text, cells and titles."""

    def __init__(self, source: str) -> None:
        self._source = source
        self.text = Dialect(reserved="\\*`|_", allows=self._keeps_markup)
        self.fixed_width = replace(self.text, allows=self._keeps_columns)

    def title(self, text: str, room: int) -> Dialect:
        return replace(self.text, allows=partial(self._keeps_title, text, room))

    def _keeps_markup(self, edit: Edit, source: str) -> bool:
        old, new = around(edit, source)
        renamed = {link["name"] for link in _LINK.finditer(old)} - {link["name"] for link in _LINK.finditer(new)}
        return _structure(old) == _structure(new) and not any(map(self._is_referred_to, renamed))

    def _keeps_columns(self, edit: Edit, source: str) -> bool:
        old, new = (split_lines(text + ".") for text in (source[edit.start : edit.end], edit.replacement))
        return list(map(width, old)) == list(map(width, new)) and self._keeps_markup(edit, source)

    def _keeps_title(self, title: str, room: int, edit: Edit, source: str) -> bool:
        growth = width(edit.replacement) - width(source[edit.start : edit.end])
        return growth <= max(0, room) and not self._is_referred_to(title) and self._keeps_markup(edit, source)

    def _is_referred_to(self, name: str) -> bool:
        """Titles and named links are targets too."""
        return _normalized(name) in self._referred_names

    @cached_property
    def _referred_names(self) -> set[str]:
        return {_normalized(reference["name"]) for reference in _REFERENCE.finditer(self._source)}


def _normalized(name: str) -> str:
    return " ".join(name.lower().split())


def _structure(text: str) -> list[tuple[str | None, str]]:
    return [(match.lastgroup, match[0]) for match in _STRUCTURE.finditer(text)]
