"""Plain text: paragraphs that may be hard-wrapped, with lists, columns, code samples and quoted mail."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from korrektur.markup.directives import DIRECTIVE
from korrektur.markup.prose import Dialect, Prose, ProseBuilder

_LINE = regex.compile(
    r"""
    (?P<indent> [\ \t\xa0\ufeff>]*+ )
    (?P<marker> (?: [-*+•–] (?:\ \[[\ x]\])? | \#{1,6} | ={1,6} | \(?(?:\d{1,3}|[a-z])\) | \[\d{1,3}\]:?
        | \d{1,3}\.(?![\ \t]++\p{Ll}) | (?:\d{1,3}\.){2,}+ ) [\ \t]++ )?
    (?P<text> [^\r\n\f\v\x85\u2028\u2029]*+ ) (?: \r\n | (?s:.) | \Z )
    """,
    regex.VERBOSE,
)
_RULE = regex.compile(r"[-=~*_#^+|\s\p{Cc}\p{Block=Box_Drawing}]*+")
_FENCE = regex.compile(r"```[^`]*+")
_PROMPT = regex.compile(r"(?:\$|[\w.-]++@[\w.-]++:\S*[$#]) [a-z./]")
_STATEMENT = regex.compile(r"[{}\\]$|\);$|^[\w.\[\]*>-]++ ?[-+:]?= ?\S|^#(?:include|define|if|endif|!)|^[%#] [a-z./]")
# These are code at any indent.
_SURE_STATEMENT = regex.compile(
    r"""
      [{}] [\s{}();]*+ $ | .*+ (?<= \)\ ?\{ \}? | \ \\ )
    | (?: break | continue | return (?:\ [^\s;]++)? ) ; $
    | [-+]? (?: [\w*]++ \ ){0,2}+ [\w*.>-]++ \( .*+ (?<=\);) (?<!\(e?[srnt]\);)
    | (?: [\w*]++ \ ){1,4}+ = \ .*+ (?<=;)
    """,
    regex.VERBOSE,
)
_LOG = regex.compile(
    r"[\w./-]++(?<=\.\w++):(?:\d++:| In )|==\d++==|\[ *+\d++\.\d++\]|at \S++ ?\(\S++:\d++|Traceback \("
)
_CODE = regex.compile(
    r"""
    (?(DEFINE) (?P<place> \( [^\s(),]{1,80}+ (?: ,\s++ [^\s(),]{1,80}+ ){0,40}+ \)
        | \[ [^\[\]]{1,200}+ \] | < [^<>]{1,80}+ > ) )
      ``[^`']++`` | `[^`'\s]++' | `[^`]{1,200}+` | <[\w@.:/+-]++> | \[-[\w=-]++\]
    | (?<![\w.]) [\w.]++ \( [\w*&]++ (?: ,\ ?[\w*&]++ )*+ \) (?<! \(e?[srnt]\) )     # a call, unlike "file(s)"
    | (?<=[(<]) https?: [^\s()<>]*+ (?: [\r\n]\s*+ [^\s()<>]++ ){1,3}+ (?=[)>])     # a wrapped address
    # What an entry in GNU's ChangeLog style is about: "* src/a.c (main) [DEBUG]:", and "(usage):" below it
    | (?<= \*\ ) (?= [\w-]{0,80}+ [./] \w ) [\w./*-]++ (?: \s++ (?&place) ){1,4}+ (?=:\s)
    | (?= [(\[<] ) (?<= [\r\n] [\ \t]{0,16} ) (?&place) (?: \s++ (?&place) ){0,3}+ (?=:\s)
    | (?<! [^\s("'] ) (?:
          --? [a-z] [\w-]*+ = [^\s"')]* [^\s"').,;:]                                # an option and its value
        | [\w.]++ (?: -> \w++ )++ | (?: [\w.-]++ / )++ (?! [^\s"').,;:] )          # a member, a folder
        | \*{1,2}+ \w++ (?! [^*]{0,200}+ (?<=\S) \* ) )                             # a pointer, unlike *emphasis*
    """,
    regex.VERBOSE,
)
_COLUMN_GAP = regex.compile(r"(?<=[^\s.?!:,;])(?: *+\t| {4})[ \t]*+|(?<=\S) ++[|│] ++")
_WIDE_GAP = regex.compile(rf"(?!\t\S)(?:{_COLUMN_GAP.pattern})")
_SENTENCES = regex.compile(r"""(?s)["“«(]?\p{Lu}.*[.?!]["”»)]?""")
_SMALL_WORD = regex.compile(r"""(?<!\S)["“«(]?\p{Ll}[\p{L}\p{M}'’-]*+[,;:.?!"”»)]*+(?!\S)""")
_LONE_TAB = regex.compile(r"(?<=\S)\t(?=\S)")
_TAB_BEFORE_CELL = regex.compile(r"(?<=[^\s.?!:,;])\t(?![\p{Ll}\d])")
_ENDS_IN_SMALL_LETTER = regex.compile(r"\p{Ll}\p{M}*", regex.REVERSE)
# Below such a line, mail programs put the earlier message without quotation marks.
_EARLIER_MESSAGE = regex.compile(
    r"""
      -{2,}+ \ ?+ (?: original | forwarded | opprinnelig | videresendt | vidaresend ) \ (?: message | melding ) \b
    | (?: begin\ forwarded\ message | (?:start\ på\ )? videresendt\ melding ) : \s
    | (?: from | fra | frå ) : \ [^\r\n]++ (?:\r\n?|\n) (?: sent | sendt ) : \ [^\r\n]*? \d
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_NARROWEST_WRAP = 40
_FULL_LINE_SHARE = 0.75
_LEAST_CODE_INDENT = 2
_MOST_TABS_IN_ROW = 2  # of a table whose cells are single words and could pass for a sentence

DIALECT = Dialect(reserved="`<>")


class Line(NamedTuple):
    indent: str
    has_marker: bool
    text: str
    start: int  # of the text
    width: int
    marker_start: int
    is_code: bool
    is_quoted: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_indented(self) -> bool:
        return len(self.indent.rpartition(">")[2].expandtabs()) >= _LEAST_CODE_INDENT

    def fragment_after(self, characters: int) -> "Line":
        return self._replace(has_marker=True, text=self.text[characters:], start=self.start + characters)


def read_plain(source: str) -> list[Prose]:
    builder = ProseBuilder(source, DIALECT)
    add_lines(builder, source, split_lines(source))
    return builder.blocks


def read_lines(source: str) -> list[Prose]:
    """A paragraph for each line, whatever it holds."""
    builder = ProseBuilder(source)
    for line in regex.finditer(r"[^\r\n]+", source):
        builder.add_text(*line.span())
        builder.end_block()
    return builder.blocks


def split_lines(source: str) -> Iterator[Line]:
    is_earlier_message = False
    for match in _LINE.finditer(source):
        indent, marker, text = match["indent"].replace("\ufeff", ""), match["marker"] or "", match["text"].rstrip()
        width = len(indent) + len(marker) + len(unicodedata.normalize("NFC", text))
        is_earlier_message |= not indent and bool(_EARLIER_MESSAGE.match(source, match.end("indent")))
        is_quoted = is_earlier_message or ">" in indent
        line = Line(indent, bool(marker), text, match.start("text"), width, match.end("indent"), False, is_quoted)
        is_statement = _SURE_STATEMENT.match(text) or (line.is_indented and _STATEMENT.search(marker + text))
        is_code = is_statement or _PROMPT.match(text) or _LOG.match(text)
        yield line._replace(is_code=True) if is_code and not DIRECTIVE.match(text) else line


def add_lines(builder: ProseBuilder, source: str, lines: Iterable[Line]) -> None:
    """A directive is a line of its own, which may be written as a comment of any kind."""
    is_fenced = False
    paragraph: list[Line] = []
    for line in lines:
        is_fence = bool(_FENCE.fullmatch(line.text))
        is_fenced ^= is_fence
        is_code = is_fence or is_fenced or line.is_code
        if is_code or _RULE.fullmatch(line.text) or DIRECTIVE.match(line.text):
            _add_paragraph(builder, source, paragraph)
            paragraph = []
            if is_code or builder.add_comment(line.start, line.end, line.text):
                builder.resume_sentence()
        else:
            paragraph.append(line)
    _add_paragraph(builder, source, paragraph)


def _add_paragraph(builder: ProseBuilder, source: str, lines: Sequence[Line]) -> None:
    width = max([_NARROWEST_WRAP, *(line.width for line in lines)])
    gaps = _WIDE_GAP if _has_tabs_for_spaces(lines) else _COLUMN_GAP
    first = 0
    for index, line in enumerate(lines, 1):
        if index == len(lines) or not _wraps(line, lines[index], width, gaps):
            _add_block(builder, source, lines[first:index], gaps)
            first = index


def _has_tabs_for_spaces(lines: Sequence[Line]) -> bool:
    """Text that is copied out of a PDF may have them. It makes sentences, which a table's rows seldom do."""
    tabbed = [line.text for line in lines if "\t" in line.text]
    text = " ".join(line.text for line in lines) if tabbed else ""
    if not _SENTENCES.fullmatch(text) or 2 * len(_SMALL_WORD.findall(text)) <= len(text.split()):
        return False
    if any(len(_LONE_TAB.findall(it)) > max(_MOST_TABS_IN_ROW, 2 * it.count(" ")) for it in tabbed):
        return True
    is_table = len(tabbed) > 1 and len({it.count("\t") for it in tabbed}) == 1 and 2 * len(tabbed) > len(lines)
    return not is_table and not any(map(_TAB_BEFORE_CELL.search, tabbed))


def _add_block(builder: ProseBuilder, source: str, lines: Sequence[Line], gaps: "regex.Pattern[str]") -> None:
    builder.is_quoted = lines[0].is_quoted
    is_fragment = lines[0].has_marker
    position = lines[0].start
    sample = _CODE.search(source, position, lines[-1].end)
    for line in lines:
        if position < line.start:
            builder.add_line_break(position, line.start)
            position = line.start
        while position < line.end:
            if sample and sample.start() < position:
                sample = _CODE.search(source, position, lines[-1].end)
            end = min(line.end, sample.start()) if sample else line.end
            for gap in gaps.finditer(source, position, end):
                builder.add_text(position, gap.start())
                builder.end_block(is_fragment=True)
                position, is_fragment = gap.end(), True
            builder.add_text(position, end)
            position = end
            if sample and sample.start() == position < line.end:
                builder.add_stand_in(*sample.span())
                position = sample.end()
    builder.end_block(is_fragment=is_fragment)


def _wraps(line: Line, following: Line, width: int, gaps: "regex.Pattern[str]") -> bool:
    """Whether the line ends for lack of room, unlike a title, a greeting, a list item, a row or a quotation."""
    if following.has_marker or line.indent.count(">") != following.indent.count(">"):
        return False
    if line.is_quoted != following.is_quoted or gaps.search(following.text):
        return False
    next_word = unicodedata.normalize("NFC", following.text.split(maxsplit=1)[0])
    is_open = next_word[0].islower() or (next_word[0].isdigit() and _ENDS_IN_SMALL_LETTER.match(line.text))
    return bool(is_open) or line.width + len(next_word) >= _FULL_LINE_SHARE * width
