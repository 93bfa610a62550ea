"""The blocks of a document. Indents tell where each ends, so only tables need recursion."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.markup.flow import Flow
from korrektur.markup.lines import BLANK, Line, split, width
from korrektur.markup.nesting import Nesting
from korrektur.markup.prose import Dialect, Prose
from korrektur.markup.rst import tables
from korrektur.markup.rst.fixes import Dialects
from korrektur.markup.rst.inline import Paragraph, parameter_names

_FIRST_LINES = {
    name: kind
    for kind, names in tomllib.loads(Path(__file__).with_name("directives.toml").read_text("utf-8")).items()
    for name in names.split()
}
_OPTION = r"(?:--?|/)\w[\w-]*+(?:[\ =](?:<[^<>]*+>|[\w-]++))?"
_MARKER = regex.compile(
    rf"""
    (?: (?P<bullet> [-*+•‣⁃] )
      | (?P<number> \( (?&ordinal) \) | (?P<ordinal> \d++ | [a-zA-Z\#] | [ivxIVX]++ ) [.)] )
      | (?P<verse> \| )
      | (?P<footnote> \.\. \ ++ \[ [^\]\s]++ \] )
      | (?P<directive> \.\. \ ++ (?P<substitution> \| [^|]++ \| \ ++ )? (?P<name> \w++ (?:[-.+:]\w++)*+ ) \ ? :: )
      | (?P<comment> \.\. | __ )
      | (?P<doctest> >>> )
      | : (?P<field> (?![:\ ]) (?: [^:\\`] | \\. | :(?![\ `]|\Z) )++ ) :
      | (?P<options> {_OPTION} (?:,\ {_OPTION})*+ ) (?=\ \ |\Z)
    ) (?: \s++ | \Z )
    """,
    regex.VERBOSE,
)
_DATA_FIELD = regex.compile(
    r"(?:[ry]|var|kw)?type|meta|authors?|date|version|revision|status|contact|address|organization|copyright|license"
    r"|class|name|id|tags|slug|category|template|url|keywords|platform|orphan|tocdepth|nosearch|nocomments",
    regex.IGNORECASE,
)
_PROSE_OPTIONS = ("caption", "alt", "synopsis")
_ADORNMENT = regex.compile(r"([!-/:-@\[-`{-~])\1*+\Z")
_SIGN = regex.compile(r"[!-/:-@\[-`{-~]")
_VERSION = regex.compile(r"\S*+\s*+")
_ATTRIBUTION = regex.compile(r"(?:---?|—)(?!-)")
_LEAST_SURE_ADORNMENT = 4
_USUAL_INDENT = 3


class _Document(NamedTuple):
    source: str
    flow: Flow
    dialects: Dialects
    parameters: set[str]
    tables: Nesting


def read_rst(source: str) -> list[Prose]:
    dialects = Dialects(source)
    flow = Flow(source, dialects.text)
    document = _Document(source, flow, dialects, parameter_names(source), Nesting(source))
    _Reader(document, split(source), dialects.text).read()
    return flow.finish()


class _Reader:
    """Reads a document or a cell. Each step takes the number of a line, and gives that of the next to read."""

    def __init__(self, document: _Document, lines: list[Line], dialect: Dialect) -> None:
        self._document = document
        self._source, self._flow, self._dialects, self._parameters, self._tables = document
        self._lines = lines
        self._dialect = dialect
        self._item_indent: int | None = None  # of the outermost open list item
        self._directive_indent: int | None = None  # of the outermost open one, whose body is no block quote
        self._term_indent: int | None = None  # in a glossary, where terms are the names of targets

    def read(self) -> None:
        number = 0
        while number < len(self._lines):
            line = self._lines[number]
            if line.is_blank:
                number += 1
                continue
            if self._item_indent is not None and line.indent <= self._item_indent:
                self._item_indent = None
                self._flow.may_end_block()
            if self._directive_indent is not None and line.indent <= self._directive_indent:
                self._directive_indent = None
            if self._term_indent is not None and line.indent < self._term_indent:
                self._term_indent = None
            number = self._block(number)

    def _block(self, number: int) -> int:
        line = self._lines[number]
        if self._match(tables.GRID_BORDER, line):
            return self._table(tables.grid_table(self._source, self._lines, number))
        if self._match(tables.SIMPLE_BORDER, line):
            return self._table(tables.simple_table(self._source, self._lines, number))
        marker = self._match(_MARKER, line)
        if marker and not (marker["number"] and self._only_looks_numbered(number)):
            return self._marked(number, marker)
        if line.indent == self._term_indent:
            return number + 1
        if self._match(_ADORNMENT, line) and self._source[line.start : line.end] != "::":
            return number + 1
        return self._title(number) if self._is_underlined(number) else self._paragraph(number)

    def _marked(self, number: int, marker: "regex.Match[str]") -> int:
        line = self._lines[number]
        if marker["directive"]:
            return self._directive(number, marker)
        if marker["comment"]:
            is_empty = marker.end() == line.end and self._line(number + 1).is_blank
            end = number + 1 if is_empty else self._end_of_indented(number + 1, line.indent)
            first = line._replace(start=marker.end()) if marker.end() < line.end or is_empty else self._line(number + 1)
            self._flow.add_comment(line.start, max(line.end, first.end), self._source[first.start : first.end])
            return end
        if marker["doctest"]:
            self._flow.may_end_block()
            return self._end_of_run(number)
        if marker["field"] and _DATA_FIELD.fullmatch(marker["field"].split(" ")[0]):
            return self._end_of_indented(number + 1, line.indent)
        if self._item_indent is None:
            self._item_indent = line.indent
        self._take_marker(number, marker.end(), hangs=not (marker["bullet"] or marker["number"]))
        return number

    def _directive(self, number: int, marker: "regex.Match[str]") -> int:
        line, name = self._lines[number], marker["name"].lower()
        kind = _FIRST_LINES.get(name, "code" if ":" in name else None)
        if marker["substitution"]:
            kind = "title" if name == "replace" else None
        if self._directive_indent is None and name != "epigraph":
            self._directive_indent = line.indent
        if name == "glossary" and (body := self._line(self._next_filled(number + 1))).indent > line.indent:
            self._term_indent = body.indent
        options = number + 1
        while self._is_under(options, line) and not self._match(_MARKER, self._lines[options]):
            options += 1
        start = marker.end()
        if kind == "version" and (version := _VERSION.match(self._source, start, line.end)):
            start = version.end()
        if kind in ("text", "version") and (start < line.end or options > number + 1):
            if kind == "version":
                self._flow.start_fragment()
            self._take_marker(number, start, hangs=True)
            return number
        if kind == "title":
            self._add([line._replace(start=start), *self._lines[number + 1 : options]], is_fragment=True)
        body_start = self._options(options, line, is_strict=kind in ("text", "version"))
        if kind:
            return body_start
        self._flow.may_end_block()
        return self._end_of_indented(body_start, line.indent)

    def _options(self, number: int, directive: Line, *, is_strict: bool) -> int:
        """Unless `is_strict`, they reach to the next blank line."""
        while self._is_under(number, directive):
            line = self._lines[number]
            marker = self._match(_MARKER, line)
            if is_strict and not (marker and marker["field"]):
                break
            end = number + 1
            while self._is_under(end, line):
                end += 1
            if marker and marker["field"] in _PROSE_OPTIONS:
                self._add([line._replace(start=marker.end()), *self._lines[number + 1 : end]], is_fragment=True)
            number = end
        return number

    def _table(self, table: tables.Table) -> int:
        for lines, has_fixed_width in table.cells:
            dialect = self._dialects.fixed_width if has_fixed_width else self._dialect
            with self._tables.level(lines[0].start):
                _Reader(self._document, lines, dialect).read()
        self._flow.may_end_block()
        return table.end

    def _title(self, number: int) -> int:
        line, underline = self._lines[number : number + 2]
        text = self._source[line.start : line.end]
        room = underline.end - underline.start - width(text) - (line.indent - underline.indent)
        self._add([line], is_fragment=True, dialect=None if self._tables.depth else self._dialects.title(text, room))
        return number + 2

    def _paragraph(self, number: int) -> int:
        first, end = self._lines[number], number + 1
        while self._is_beside(end, first) and not self._interrupts(end):
            end += 1
        lines = self._lines[number:end]
        has_literal = self._source.endswith("::", lines[-1].start, lines[-1].end)
        is_term = len(lines) == 1 and self._is_under(end, first) and not has_literal
        if has_literal:
            last = self._source[lines[-1].start : lines[-1].end]
            kept = last[:-1] if last[-3:-2].strip() else last[:-2].rstrip()
            lines[-1] = lines[-1]._replace(end=lines[-1].start + len(kept))
        elif is_term and (classifier := self._source.find(" : ", first.start, first.end)) >= 0:
            lines = [first._replace(end=classifier)]
        if is_term and self._item_indent is None:
            self._item_indent = first.indent
        self._add(lines, is_fragment=bool(self._match(_ATTRIBUTION, first)))
        return self._literal_block(end, first.indent) if has_literal else end

    def _literal_block(self, number: int, indent: int) -> int:
        self._flow.may_end_block()
        first = self._next_filled(number)
        line = self._line(first)
        if line.indent == indent and self._match(_SIGN, line) and not self._is_underlined(first):
            return self._end_of_run(first)
        return self._end_of_indented(number, indent)

    def _add(self, lines: list[Line], *, is_fragment: bool, dialect: Dialect | None = None) -> None:
        self._flow.use_dialect(dialect or self._dialect)
        is_nested = self._tables.depth > 0 or self._item_indent is not None
        is_quote = lines[0].indent > 0 and not (is_nested or is_fragment) and self._directive_indent is None
        with self._flow.block_quote(is_quote), self._flow.block(is_fragment=is_fragment or is_nested):
            Paragraph(self._source, [line for line in lines if not line.is_blank], self._flow, self._parameters).read()

    def _take_marker(self, number: int, end: int, *, hangs: bool) -> None:
        """Leaves the rest of the line. If it `hangs`, the next line goes on from it at any deeper indent."""
        line = self._lines[number]
        indent = line.indent + end - line.start
        if self._is_under(number + 1, line):
            following = self._lines[number + 1].indent
            indent = following if hangs else min(indent, following)
        elif hangs:
            indent = min(indent, line.indent + _USUAL_INDENT)
        self._lines[number] = Line(end, line.end, indent)

    def _only_looks_numbered(self, number: int) -> bool:
        """As does a paragraph that begins "A. Einstein", or a numbered title."""
        return self._is_beside(number + 1, self._lines[number]) and not self._match(_MARKER, self._lines[number + 1])

    def _interrupts(self, number: int) -> bool:
        """Writers forget the blank line before code, and leave it out around an ignore comment."""
        marker = self._match(_MARKER, self._lines[number])
        return bool(marker and (marker["directive"] or marker["comment"] or marker["doctest"] or marker["field"]))

    def _is_underlined(self, number: int) -> bool:
        line, under = self._lines[number], self._line(number + 1)
        if under.indent > line.indent or not self._match(_ADORNMENT, under):
            return False
        return under.end - under.start >= min(_LEAST_SURE_ADORNMENT, width(self._source[line.start : line.end]))

    def _is_under(self, number: int, above: Line) -> bool:
        line = self._line(number)
        return not line.is_blank and line.indent > above.indent

    def _is_beside(self, number: int, other: Line) -> bool:
        line = self._line(number)
        return not line.is_blank and line.indent == other.indent

    def _end_of_indented(self, number: int, indent: int) -> int:
        while number < len(self._lines) and (self._lines[number].is_blank or self._lines[number].indent > indent):
            number += 1
        return number

    def _end_of_run(self, number: int) -> int:
        while not self._line(number).is_blank:
            number += 1
        return number

    def _next_filled(self, number: int) -> int:
        while number < len(self._lines) and self._lines[number].is_blank:
            number += 1
        return number

    def _line(self, number: int) -> Line:
        return self._lines[number] if number < len(self._lines) else BLANK

    def _match(self, pattern: "regex.Pattern[str]", line: Line) -> "regex.Match[str] | None":
        return pattern.match(self._source, line.start, line.end)
