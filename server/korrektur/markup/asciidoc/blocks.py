"""The blocks of a document. A block that holds others only parts them, so only tables need recursion."""

import regex

from korrektur.markup.asciidoc.inline import DIRECTIVE
from korrektur.markup.asciidoc.tables import cells
from korrektur.markup.lightweight.scanning import alternative
from korrektur.markup.lightweight.syntax import Kind, Passage
from korrektur.markup.lines import BLANK, Line, split, width
from korrektur.markup.nesting import Nesting

_UNINDENTED = regex.compile(
    rf"""
      (?P<delimiter> (?: -- | (?P<sign> [-.=*_+/] ) (?P=sign){{3,}}+ | [|,:!] ={{3,}}+ ) \Z | ``` (?!`) )
    | (?P<comment> // (?!/) )
    | (?P<directive> {DIRECTIVE} )
    | (?P<attributes> \[ (?= [\w.\#%{{,"'\]] | \[ [^\]]*+ \]\] \Z ) (?P<name> [\w-]*+ ) .*+ (?<=\]) )
    | (?P<entry> : !? (?P<name> \w [^:]*+ ) : (?: \s++ | \Z ) )
    | (?P<continuation> \+ \Z )
    | (?P<rule> (?: '{{3,}}+ | <{{3,}}+ | (?P<sign> [-*_] ) \ *+ (?P=sign) \ *+ (?P=sign) ) \Z )
    | (?P<heading> (?: ={{1,6}}+ | \#{{1,6}}+ ) \s++ )
    | (?P<title> \. (?= \.? [^\s.] ) )
    | (?P<macro> (?P<name> \w [\w-]*+ ) :: (?!\s) [^\[]*+ \[ .*+ (?<=\]) )
    """,
    regex.VERBOSE,
)
_ITEM = regex.compile(
    r"""
      (?P<item> (?: [-•] | \*++ | \.++ | \d++ \. | [a-zA-Z] \. | [IVXivx]++ \) | < (?: \d++ | \. ) > ) \s++
        (?: \[ [\ x*] \] \s++ )? )
    | (?P<term> (?P<name> .+? ) (?: :{2,4} | ;; ) (?: \s++ | \Z ) )
    """,
    regex.VERBOSE,
)
_LABEL = regex.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s++|>(?!\S)")
_CLOSING_SIGNS = regex.compile(r"(?<=\s)[=#]++\Z")
_UNDERLINE = regex.compile(r"([-=~^+])\1*+\Z")
_MAY_BE_TITLE = regex.compile(r"(?!\.).*?[\p{L}\p{N}]")
_DIAGRAMS = ("plantuml", "graphviz", "ditaa", "mermaid")
# Verse is set as it is typed, and is most often the synopsis of a command.
_CODE_STYLES = (
    "source",
    "listing",
    "literal",
    "pass",
    "comment",
    "stem",
    "latexmath",
    "asciimath",
    "verse",
    *_DIAGRAMS,
)
_CODE_DELIMITERS = ("----", "....", "++++", "////", "```", ",===", ":===")
_HEADER_LINES = 2  # the authors, and the revision


def passages(source: str) -> list[Passage]:
    return _Parser(source, split(source), Nesting(source)).parse()


class _Parser:
    """Parses a document or a cell. Each step takes the number of a line, and gives that of the next to read."""

    def __init__(self, source: str, lines: list[Line], tables: Nesting) -> None:
        self._source = source
        self._lines = lines
        self._tables = tables
        self._markers = [self._marker_of(line) for line in lines]
        self._kinds = [alternative(marker) if marker else "text" for marker in self._markers]
        self._passages: list[Passage] = []
        self._header_languages: list[Passage] = []
        self._open: dict[str, bool] = {}  # each open block's delimiter, and whether it is in a list
        self._quote_delimiter = ""  # of the outermost open quotation
        self._attributes: list[str] = []  # the lines above the next block
        self._style = ""
        self._is_in_list = False
        self._is_attached = False  # to the block above, by a plus or for lack of a blank line
        self._awaits_text = False  # a term's, which may be indented
        self._has_body = bool(tables.depth)

    def parse(self) -> list[Passage]:
        number = 0
        while number < len(self._lines):
            if self._lines[number].is_blank:
                self._is_attached = False
            number = number + 1 if self._lines[number].is_blank else self._preface(number) or self._block(number)
        return self._header_languages + self._passages

    def _marker_of(self, line: Line) -> "regex.Match[str] | None":
        marker = None if line.indent else _UNINDENTED.match(self._source, line.start, line.end)
        return marker or _ITEM.match(self._source, line.start, line.end)

    def _preface(self, number: int) -> int | None:
        """A line that may stand above a block."""
        line, marker = self._lines[number], self._markers[number]
        if not marker:
            return None
        match self._kind(number):
            case "comment":
                self._add(Kind.COMMENT, line.start, line.end)
            case "continuation":
                self._is_attached, self._awaits_text = True, False
            case "attributes":
                self._attributes.append(marker[0])
                if not marker[0].startswith("[" + marker["name"] + "="):
                    self._style = marker["name"] or ("source" if marker[0].startswith("[,") else self._style)
            case "title":
                self._add(Kind.FRAGMENT, marker.end(), line.end)
            case "entry":
                return self._entry(number, marker)
            case kind if kind != "directive":
                return None
        return number + 1

    def _entry(self, number: int, marker: "regex.Match[str]") -> int:
        first = number
        while self._text(number).endswith((" \\", " +")) and not self._line(number + 1).is_blank:
            number += 1
        if marker["name"] == "lang":  # in the header, it is the title's too
            language = Passage(Kind.LANGUAGE, marker.end(), self._lines[first].end)
            (self._passages if self._has_body else self._header_languages).append(language)
        elif marker["name"] == "description" and number == first:
            self._add(Kind.FRAGMENT, marker.end(), self._lines[first].end)
        return number + 1

    def _block(self, number: int) -> int:
        line, marker, kind = self._lines[number], self._markers[number], self._kind(number)
        style, attributes, awaits_text = self._style, "".join(self._attributes), self._awaits_text
        self._style, self._attributes, self._awaits_text = "", [], False
        is_attached, self._is_attached = self._is_attached, True
        if self._is_in_list and not (is_attached or awaits_text or line.indent or kind in ("item", "term")):
            self._is_in_list = False
            self._add_display(number)
        if kind == "delimiter":
            return self._delimited(number, style, attributes)
        if kind == "heading" or self._is_underlined(number):
            return self._heading(number)
        self._has_body = True
        if style in _CODE_STYLES:
            self._add_display(number)
            return self._end_of_styled_code(number)
        if marker and kind in ("item", "term"):
            return self._item(number, marker)
        if marker and kind in ("rule", "macro"):
            if marker["name"] == "image":
                self._add(Kind.FRAGMENT, line.start, line.end)
            self._add_display(number)
            return number + 1
        if line.indent and not style and not awaits_text:
            self._add_display(number)
            return self._end_of_paragraph(number, is_code=True)
        label = _LABEL.match(self._source, line.start, line.end)
        is_fragment = awaits_text or bool(label and label[0] != ">")
        return self._paragraph(number, label.end() if label else line.start, is_fragment=is_fragment, style=style)

    def _heading(self, number: int) -> int:
        line, marker = self._lines[number], self._markers[number]
        if marker and self._kind(number) == "heading":
            signs = _CLOSING_SIGNS.search(self._source, marker.end(), line.end)
            self._add(Kind.HEADING, marker.end(), signs.start() if signs else line.end)
            is_top, number = len(marker[0].strip()) == 1, number + 1
        else:
            self._add(Kind.UNDERLINED_HEADING, line.start, line.end)
            is_top, number = self._text(number + 1).startswith("="), number + 2
        names = _HEADER_LINES if is_top and not self._has_body else 0
        while names and self._kind(number) not in ("blank", "delimiter", "heading"):
            following = self._preface(number)
            number, names = following or number + 1, names - (not following)
        self._has_body = self._has_body or not is_top
        self._is_in_list = False
        return number

    def _delimited(self, number: int, style: str, attributes: str) -> int:
        delimiter = "```" if self._text(number).startswith("`") else self._text(number)
        self._add_display(number)
        if delimiter in self._open:
            while delimiter in self._open:
                self._is_in_list = self._open.popitem()[1]
            if self._quote_delimiter not in self._open:
                self._quote_delimiter = ""
            return number + 1
        is_table = delimiter[0] in "|!"
        if not (is_table or delimiter.startswith(_CODE_DELIMITERS) or style in _CODE_STYLES):
            self._open[delimiter], self._is_in_list = self._is_in_list, False
            if not self._quote_delimiter and (delimiter[0] == "_" or style == "quote"):
                self._quote_delimiter = delimiter
            return number + 1
        end = number + 1
        while end < len(self._lines) and (self._lines[end].indent or self._text(end) != delimiter):
            end += 1
        if is_table:
            self._table(self._lines[number].end, self._lines[end - 1].end, attributes, delimiter[0])
            self._add_display(end - 1)
        return end + 1

    def _table(self, start: int, end: int, attributes: str, separator: str) -> None:
        with self._tables.level(start):
            for cell in cells(self._source, start, end, attributes, separator):
                lines = split(self._source, cell.start, cell.end)
                parser = _Parser(self._source, [lines[0]._replace(indent=0), *lines[1:]], self._tables)
                if cell.style not in ("l", "m"):
                    self._passages += parser.parse() if cell.style == "a" else parser._plain_cell()

    def _plain_cell(self) -> list[Passage]:
        number = 0
        while number < len(self._lines):
            line, end = self._lines[number], number + 1
            if self._kind(number) == "comment":
                self._add(Kind.COMMENT, line.start, line.end)
            elif self._kind(number) not in ("blank", "directive"):
                while self._kind(end) != "blank":
                    end += 1
                self._add(Kind.FRAGMENT, line.start, self._lines[end - 1].end)
            number = end
        return self._passages

    def _item(self, number: int, marker: "regex.Match[str]") -> int:
        self._is_in_list = True
        if marker["term"]:
            self._add(Kind.FRAGMENT, *marker.span("name"))
            if marker.end() == self._lines[number].end:
                self._awaits_text = True
                return number + 1
        return self._paragraph(number, marker.end(), is_fragment=True)

    def _paragraph(self, number: int, start: int, *, is_fragment: bool, style: str = "") -> int:
        end = self._end_of_paragraph(number)
        while end > number + 1 and self._kind(end - 1) in ("comment", "directive"):
            end -= 1
        opener = self._source[self._lines[number].start]
        names_author = opener in '">' and end > number + 1 and self._text(end - 1).startswith(("-- ", "> -- "))
        kind = Kind.FRAGMENT if is_fragment or self._tables.depth else Kind.PARAGRAPH
        is_quote = names_author or opener == ">" or style == "quote"
        self._add(kind, start, self._lines[end - 1 - names_author].end, is_quote=is_quote)
        return end

    def _end_of_paragraph(self, number: int, *, is_code: bool = False) -> int:
        """Writers forget the blank line between a colon and a list."""
        end = number + 1
        while (kind := self._kind(end)) not in ("blank", "delimiter", "attributes", "continuation"):
            if is_code and kind in ("item", "term"):
                if self._is_in_list and not self._lines[end].indent:
                    break
            elif kind in ("item", "term") and (self._is_in_list or (kind == "item" and self._text(end - 1)[-1] == ":")):
                break
            end += 1
        return end

    def _end_of_styled_code(self, number: int) -> int:
        """Lines that look like markup, as the sections of an INI file do, are part of it."""
        end = number + 1
        while self._kind(end) not in ("blank", "continuation") and self._text(end) not in self._open:
            if self._is_in_list and self._kind(end) == "item" and not self._lines[end].indent:
                break
            end += 1
        return end

    def _is_underlined(self, number: int) -> bool:
        line, under = self._lines[number], self._line(number + 1)
        if self._open or self._is_in_list or under.indent or not _UNDERLINE.match(self._source, *under[:2]):
            return False
        text = self._text(number)
        return bool(_MAY_BE_TITLE.match(text)) and abs(line.indent + width(text) - (under.end - under.start)) <= 1

    def _kind(self, number: int) -> str:
        return "blank" if self._line(number).is_blank else self._kinds[number]

    def _line(self, number: int) -> Line:
        return self._lines[number] if number < len(self._lines) else BLANK

    def _text(self, number: int) -> str:
        return self._source[self._lines[number].start : self._lines[number].end]

    def _add(self, kind: Kind, start: int, end: int, *, is_quote: bool = False) -> None:
        self._passages.append(Passage(kind, start, end, is_quote or bool(self._quote_delimiter)))

    def _add_display(self, number: int) -> None:
        self._add(Kind.DISPLAY, self._lines[number].start, self._lines[number].start)
