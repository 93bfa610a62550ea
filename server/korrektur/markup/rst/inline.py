"""The markup inside a paragraph: emphasis, roles, references and substitutions."""

from bisect import bisect_right
from itertools import accumulate

import regex

from korrektur.markup.flow import Flow
from korrektur.markup.lines import Line

BEFORE_START = r"""(?<![^\s\ufeff:/'"<(\[{\p{Pd}\p{Pi}\p{Pf}\p{Ps}])"""
AFTER_END = r"""(?![^\s.,:;!?\\/'">\p{Pd}\p{Pi}\p{Pf}\p{Pe}…])"""

_NAME = r"[\p{L}\p{M}\p{N}]{1,80}+(?:[-_.+:][\p{L}\p{M}\p{N}]{1,80}+){0,20}+"
_MARKUP = regex.compile(
    rf"""
      (?P<escape> \\ (?s:.)? )
    | {BEFORE_START} (?:
        (?: :(?P<role>{_NAME}): (?=`) )? (?P<open> `` | _?` | \*\* | \* | \| ) (?=\S)
            (?! (?<=\(.)\) | (?<='.)' | (?<=".)" | (?<=\[.)\] )
      | (?P<footnote> \[ (?: \d++ | \#{_NAME} | [\#*] ) \]_ ) {AFTER_END}
      | (?P<citation> \[ {_NAME} \]_ ) {AFTER_END}
      | (?P<reference> {_NAME} __? ) {AFTER_END}
      | (?P<address> https?:// [^\s<>`]* [\w/] )
    )
    | (?P<dash> (?<![-]) (?: --- | --(?!\p{{L}}) | (?<=\w)-- ) (?!-) )
    """,
    regex.VERBOSE,
)
_UNESCAPED = r"(?<=\S)(?<!(?<!\\)\\)"
_ENDS = {
    "``": regex.compile(rf"(?<=\S)``{AFTER_END}"),
    "`": regex.compile(rf"{_UNESCAPED}`(?P<suffix>__?|:{_NAME}:)?{AFTER_END}"),
    "**": regex.compile(rf"{_UNESCAPED}\*\*{AFTER_END}"),
    "*": regex.compile(rf"{_UNESCAPED}\*{AFTER_END}"),
    "|": regex.compile(rf"{_UNESCAPED}\|_{{0,2}}{AFTER_END}"),
}
_TARGET = regex.compile(r"(?<=\S)\s++<[^<>]*+>\Z")
_PLAIN = regex.compile(r"(?P<space>\s++)|(?P<escape>\\(?s:.)?)|[^\s\\]++(?: [^\s\\]++)*+")
_WORD = regex.compile(r"\S*+")
_PROSE_ROLES = {"emphasis", "strong", "dfn"}
_LINK_ROLES = {"ref", "doc", "term", "download", "any", "numref", "pep", "rfc"}
_NOTE_ROLES = {"footcite", "footcite:p", "cite:p", "cite:ps"}
_SIGNATURE = regex.compile(r"::[ \t]++[^\s(]{1,100}+\(([^\r\n]*+)")
_PARAMETER = regex.compile(r"\b(\w++)=|%\((\w++)\)|:param (?:[^:\s]{1,80}+ )?(\w++):")


def parameter_names(source: str) -> set[str]:
    """Python's manuals set parameters in italics, so in emphasis these are code."""
    names = {"".join(groups) for groups in _PARAMETER.findall(source)}
    return names.union(*(regex.findall(r"\w+", signature) for signature in _SIGNATURE.findall(source)))


class Paragraph:
    """Positions are in its lines joined by line ends, since in a table they do not follow each other."""

    def __init__(self, source: str, lines: list[Line], flow: Flow, parameters: set[str]) -> None:
        self._source = source
        self._lines = lines
        self._flow = flow
        self._parameters = parameters
        self._text = "\n".join(source[line.start : line.end] for line in lines)
        self._starts = list(accumulate((line.end - line.start + 1 for line in lines), initial=0))
        self._unclosed: set[str] = set()

    def read(self) -> None:
        position = 0
        while match := _MARKUP.search(self._text, position):
            self._add_plain(position, match.start())
            position = match.end()
            if match["open"]:
                position = self._add_enclosed(match)
            elif match["escape"]:
                self._add_plain(*match.span())
            elif match["footnote"]:
                self._flow.add_note_mark()
            elif match["citation"]:
                self._flow.add_citation(*self._span(*match.span()))
            elif match["dash"]:
                self._flow.add_substitute("–" if match[0] == "--" else "—", *self._span(*match.span()))
            else:
                self._flow.add_stand_in(*self._span(*match.span()))
        self._add_plain(position, len(self._text))

    def _add_enclosed(self, opening: "regex.Match[str]") -> int:
        sign = opening["open"].lstrip("_")
        closing = None if sign in self._unclosed else _ENDS[sign].search(self._text, opening.end() + 1)
        if not closing:
            self._unclosed.add(sign)
            word = _WORD.match(self._text, opening.end())
            assert word
            self._flow.add_stand_in(*self._span(opening.start(), word.end()))
            return word.end()
        suffix = closing[0][len(sign) :]
        role = (opening["role"] or suffix.strip(":")).removeprefix("std:")
        whole = self._span(opening.start(), closing.end())
        if prose_end := self._end_of_prose(opening["open"], role, opening.end(), closing.start()):
            self._add_plain(opening.end(), prose_end)
        elif role in _NOTE_ROLES or role == "cite":
            self._flow.add_citation(*whole, is_parenthetical=role != "cite")
        else:
            self._flow.add_stand_in(*whole)
        return closing.end()

    def _end_of_prose(self, sign: str, role: str, start: int, end: int) -> int | None:
        if sign in ("*", "**") or (sign == "`" and role in _PROSE_ROLES):
            return None if self._text[start:end] in self._parameters else end
        if sign != "`" or role not in ("_", "__", *_LINK_ROLES):
            return None
        # Without a target of its own, the text is the name of one.
        target = _TARGET.search(self._text, start, end)
        return target.start() if target else end if role == "__" else None

    def _add_plain(self, start: int, end: int) -> None:
        for match in _PLAIN.finditer(self._text, start, end):
            first, last = self._span(*match.span())
            if match["space"]:
                # In a table, other cells lie between two lines.
                is_unbroken = self._source[first:last].isspace()
                self._flow.add_space(first, last if is_unbroken else first + 1)
            elif not match["escape"]:
                self._flow.add_text(first, last)
            elif match[0][1:].strip() and match[0][1].isprintable():
                self._flow.add_substitute(match[0][1], first, last)

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self._offset(start), self._offset(end)

    def _offset(self, position: int) -> int:
        number = bisect_right(self._starts, position) - 1
        return self._lines[number].start + position - self._starts[number]
