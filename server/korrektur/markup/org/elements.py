"""Org's elements: headlines, paragraphs, items, tables, blocks, drawers and keywords."""

from bisect import bisect_right
from collections import defaultdict

import regex

from korrektur.markup.lightweight.scanning import alternative
from korrektur.markup.lightweight.syntax import Kind, Passage
from korrektur.markup.lines import split

_LINE = regex.compile(
    r"""
      (?P<headline> (?<![^\r\n\ufeff]) \*++ (?: \ | \Z ) )
    | (?P<comment> \# (?: \s | \Z ) )
    | (?P<begin> (?i: \#\+begin (?P<name> _\S++ | (?=:) ) | \\begin (?P<name> \{ [\w*]++ \} ) ) )
    | (?P<end> (?i: \#\+end (?P<name> _\S++ | (?= :? \Z ) ) | : (?P<name> end ) : \Z ) )
    | (?P<keyword> \#\+ (?P<name> [^\s:\[]++ ) (?: \[ .*? \] )? : \s*+ )
    | (?P<drawer> : (?P<name> [\w-]++ ) : \Z )
    | (?P<data> : (?: \s | \Z ) | -{5,}+ \Z | %%\( | \|- | \+- [-+]*+ \Z
        | (?: CLOCK | SCHEDULED | DEADLINE | CLOSED ) : \s*+ [<\[] )
    | (?P<row> \| )
    | (?P<footnote> (?<![^\r\n\ufeff]) \[fn: [\w-]++ \] )
    | (?P<item> (?: [-+*] | \d++ [.)] | [a-z] \) ) (?: \s++ | \Z ) (?: \[@ \w++ \] \s*+ )? (?: \[ [\ xX-] \] (?!\S) )? )
    """,
    regex.VERBOSE,
)
_END_OF_ENVIRONMENT = regex.compile(r"\\end(\{[\w*]++\})\Z")
_WORD = regex.compile(r"\s*+(\S*+)")
_TITLE = regex.compile(r"\s*+(?:\[#\w++\])?\s*+(?P<commented>COMMENT(?!\S))?")
_TAGS = regex.compile(r"(?<=\s):[\w@#%:]++(?<=\w:)\Z")
_TERM_END = regex.compile(r"(?<=\s)::(?!\S)")
_CELL = regex.compile(r"\|(?:\s*+(?:<[lrc]?\d*+>|[#*$!^_/])\s*+(?=\|)|([^|]*+))")
_PROSE_KEYWORDS = ("title", "subtitle", "description", "caption")
_STATE_KEYWORDS = ("todo", "seq_todo", "typ_todo")
_DATA_DRAWERS = ("properties", "logbook", "results")
# A dynamic block has no name, and a program writes it. A block of any other name holds prose.
_CODE_BLOCK = regex.compile(
    r"|\{.*|_(?:src|example|export|comment|html|latex|ascii|verbatim|(?:equation|align|gather|multline)\*?|tikzpicture)"
)


def passages(source: str) -> list[Passage]:
    return _Parser(source).parse()


class _Parser:
    """Each step takes the number of a line, and gives that of the next to read."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lines = split(source)
        self._markers = [_LINE.match(source, line.start, line.end) for line in self._lines]
        self._kinds = [alternative(marker) if marker else "text" for marker in self._markers]
        self._passages: list[Passage] = []
        self._item_indent: int | None = None  # of the outermost open list
        self._quote_end = 0
        self._states = {"TODO", "DONE"}
        self._numbers: defaultdict[tuple[str, str], list[int]] = defaultdict(list)  # of lines, by kind and name
        for number, line in enumerate(self._lines):
            self._numbers[kind := self._kind(number), name := self._name(number)].append(number)
            if environment := _END_OF_ENVIRONMENT.search(source, line.start, line.end):
                self._numbers["end", environment[1].lower()].append(number)
            if kind == "keyword" and name in _STATE_KEYWORDS:
                self._states.update(word.partition("(")[0] for word in source[line.start : line.end].split()[1:])

    def parse(self) -> list[Passage]:
        number = 0
        while number < len(self._lines):
            line = self._lines[number]
            if not line.is_blank and self._item_indent is not None and line.indent <= self._item_indent:
                self._item_indent = None
                self._add(Kind.DISPLAY, line.start, line.start)
            number = number + 1 if line.is_blank else self._element(number)
        # The language is that of the whole document, wherever it is named.
        return sorted(self._passages, key=lambda passage: passage.kind is not Kind.LANGUAGE)

    def _element(self, number: int) -> int:
        line, marker, name = self._lines[number], self._markers[number], self._name(number)
        if not marker:
            return self._paragraph(number, line.start)
        match self._kind(number):
            case "headline":
                return self._headline(number, marker.end())
            case "footnote":
                return self._paragraph(number, marker.end(), is_fragment=True)
            case "item":
                return self._item(number, marker.end())
            case "begin" if name in ("_quote", "_verse"):
                self._quote_end = max(self._quote_end, self._lines[self._end_of_block(number) - 1].end)
                if name == "_verse":
                    return self._verse(number)
            case "keyword" if name == "results":
                return self._end_of_results(number + 1)
            case "keyword" if name in _PROSE_KEYWORDS:
                self._add(Kind.FRAGMENT, marker.end(), line.end)
            case "keyword" if name == "language":
                self._add(Kind.LANGUAGE, marker.end(), line.end)
            case "comment":
                self._add(Kind.COMMENT, line.start, line.end)
            case "row":
                for cell in _CELL.finditer(self._source, line.start, line.end):
                    if cell[1]:
                        self._add(Kind.FRAGMENT, *cell.span(1))
        self._add(Kind.DISPLAY, line.end, line.end)
        is_code = _CODE_BLOCK.fullmatch(name) if marker["begin"] else marker["drawer"] and name in _DATA_DRAWERS
        return self._end_of_block(number) if is_code else number + 1

    def _headline(self, number: int, start: int) -> int:
        line = self._lines[number]
        word = _WORD.match(self._source, start, line.end)
        assert word
        title = _TITLE.match(self._source, word.end() if word[1] in self._states else start, line.end)
        assert title
        if title["commented"]:
            following = self._next("headline", "", number)
            while following < len(self._lines) and self._level(following) > self._level(number):
                following = self._next("headline", "", following)
            return following
        tags = _TAGS.search(self._source, title.end(), line.end)
        self._add(Kind.HEADING, title.end(), tags.start() if tags else line.end)
        return number + 1

    def _item(self, number: int, start: int) -> int:
        line = self._lines[number]
        if self._item_indent is None:
            self._item_indent = line.indent
        if separator := _TERM_END.search(self._source, start, line.end):
            self._add(Kind.FRAGMENT, start, separator.start())
            start = separator.end()
        return self._paragraph(number, start)

    def _paragraph(self, number: int, start: int, *, is_fragment: bool = False) -> int:
        least_indent = 0 if self._item_indent is None else self._item_indent + 1
        end = number + 1
        while self._kind(end) == "text" and self._lines[end].indent >= least_indent:
            end += 1
        self._add(Kind.FRAGMENT if is_fragment or least_indent else Kind.PARAGRAPH, start, self._lines[end - 1].end)
        return end

    def _verse(self, number: int) -> int:
        end = self._end_of_block(number)
        for at in range(number + 1, end):
            if self._kind(at) != "end":
                self._add(Kind.FRAGMENT, self._lines[at].start, self._lines[at].end)
        return end

    def _end_of_results(self, number: int) -> int:
        """What a source block printed, which the next run replaces."""
        first = self._kind(number)
        if first in ("begin", "drawer"):
            return self._end_of_block(number)
        kinds = {"text": ("text",), "item": ("item",), "data": ("data", "row"), "row": ("data", "row")}.get(first, ())
        end = number
        while self._kind(end) in kinds or (kinds and self._kind(end) == "text" and self._is_under(end, number)):
            end += 1
        return end

    def _is_under(self, number: int, above: int) -> bool:
        return self._lines[number].indent > self._lines[above].indent

    def _end_of_block(self, number: int) -> int:
        """An unclosed one ends with its section. Code whose stars the writer forgot to escape is still code."""
        is_drawer, name = self._kind(number) == "drawer", self._name(number)
        end = self._next("end", "end" if is_drawer else name, number - 1)
        headline = self._next("headline", "", number)
        is_closed = end < headline or (not is_drawer and end < self._next("begin", name, number))
        return end + 1 if is_closed else headline

    def _next(self, kind: str, name: str, after: int) -> int:
        numbers = self._numbers[kind, name]
        index = bisect_right(numbers, after)
        return numbers[index] if index < len(numbers) else len(self._lines)

    def _kind(self, number: int) -> str:
        if number == len(self._lines) or self._lines[number].is_blank:
            return "blank"
        return self._kinds[number]

    def _name(self, number: int) -> str:
        return (((marker := self._markers[number]) and marker["name"]) or "").lower()

    def _level(self, number: int) -> int:
        marker = self._markers[number]
        assert marker
        return marker[0].count("*")

    def _add(self, kind: Kind, start: int, end: int) -> None:
        self._passages.append(Passage(kind, start, end, start < self._quote_end))
