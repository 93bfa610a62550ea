"""Finds the paragraphs of a comment.

Writers mix the conventions of Javadoc, Doxygen, JSDoc, Markdown, reST, Google and NumPy, and few follow one strictly.
So all of them are understood in every language.
"""

import unicodedata
from collections.abc import Callable, Sequence

import regex

from korrektur.markup.comments import code, shell, tags
from korrektur.markup.comments.leaders import Line

Paragraph = list[tuple[Line, bool]]
"""Each line, and whether it is prose. One that is not may still be a part of the sentence."""

_VERBATIM = [
    (regex.compile(opening), regex.compile(closing))
    for opening, closing in (
        (r"^```(?![^`]*+`)", r"^```"),
        (r"^~~~(?!~*+$)|^~~~$", r"^~~~"),
        (r"(?i)<pre\b", r"(?i)</pre>"),
        (r"(?i)<table\b", r"(?i)</table>"),
        (r"^<code>$", r"</code>"),
        (r"\{@snippet\b|^\{@code$", r"^\}$|^\}<"),
        (r"(?<!\{)[@\\](?:code|verbatim|dot|msc|startuml|\w++only)\b", r"[@\\]end"),
        (r"[@\\]f[\[{]", r"[@\\]f[\]}]"),
    )
]
_EXAMPLE_TAG = regex.compile(r"@(?:example|usage)\b")
_PROMPT = regex.compile(r">>>|In \[\d++\]:|=== |={2,}+ ++=")
_UNDERLINE = regex.compile(r"([-=~^])\1{2,}+")
_SECTION = regex.compile(
    r"""(?ix)
    (?: (?P<entries> (?:keyword\ |other\ )? (?:args|arguments|param(?:eter)?s) | attributes | returns? | yields?
                   | receives | raises | warns | methods )
      | (?P<skipped> see\ also | references )
      | notes? | warnings? | todo ) :?
    """
)
_OPEN_END = regex.compile(r"(?r)(?:,|\b(?:an?|the|of|to|in|on|by|for|with|from|and|or|is|are|as|if|see|that|than))")
_SENTENCE_END = regex.compile(r"(?r)(?<!\b(?:e\.g|i\.e|etc|vs|cf|resp))[.?!]")
_SENTENCE_START = regex.compile(r"(?:<\w++>)*+\p{Lu}(?:[\p{Ll}\p{M}']*+,? \S++ \S|\S*+(?: [\p{Ll}\p{M}]++){3})")
_OPENER = regex.compile(r"(?i)(?:th(?:e|is|ese|at|ere)|we|it|if|an?|note|please|otherwise|see|for|when|in|but) ")
_NARROWEST_WRAP = 60
_FULL_LINE_SHARE = 0.75


def paragraphs(lines: Sequence[Line], language: str) -> list[Paragraph]:
    return _Layout(lines, language).read()


class _Layout:
    def __init__(self, lines: Sequence[Line], language: str) -> None:
        self._lines = lines
        self._language = language
        self._next = 0
        self._width = max([_NARROWEST_WRAP, *map(_width, lines)])
        self._paragraphs: list[Paragraph] = [[]]
        # Text that is indented beyond the margin is set off, as code is.
        self._margin = next((line.indent for line in lines if line.text), 0)
        self._is_hanging = False  # further lines of a tag or an item may be indented at will
        self._section: regex.Match[str] | None = None
        self._is_numpy = False
        self._section_indent = 0
        self._entry_indent: int | None = None

    def read(self) -> list[Paragraph]:
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            if self._skip_verbatim(line):
                continue
            if line.text and self._last and code.ends_within_markup(self._last.text):
                self._paragraphs[-1].append((line, True))
            elif code.is_rule(line.text):
                self._end_paragraph()
            elif code.is_pragma(line.text):
                self._begin_item(line, code.pragma_length(line.text))
                self._end_paragraph()
            elif not (self._read_heading(line) or self._read_tag(line) or self._read_in_section(line)):
                self._read_text(line)
        return [paragraph for paragraph in self._paragraphs if any(is_prose for _, is_prose in paragraph)]

    @property
    def _last(self) -> Line | None:
        """Of the paragraph that is open."""
        return self._paragraphs[-1][-1][0] if self._paragraphs[-1] else None

    def _skip_verbatim(self, line: Line) -> bool:
        if _EXAMPLE_TAG.match(line.text):
            self._skip_while(lambda other: not (other.indent <= line.indent and other.text.startswith("@")))
        elif _PROMPT.match(line.text):
            self._skip_while(lambda other: bool(other.text))
        elif line.text.startswith("~~~") and self._paragraphs[-1] and _UNDERLINE.fullmatch(line.text):
            return False
        else:
            for opening, closing in _VERBATIM:
                if match := opening.search(line.text):
                    self._skip_to(closing, line, match)
                    return True
            return False
        self._end_paragraph()
        return True

    def _skip_to(self, closing: "regex.Pattern[str]", line: Line, opening: "regex.Match[str]") -> None:
        if before := line.text[: opening.start()].rstrip():
            self._add(line._replace(text=before).after(tags.tag_length(before, self._language)))
        if not closing.search(line.text, opening.end()):
            self._skip_while(lambda other: not closing.search(other.text))
            self._next += 1
        self._end_paragraph()

    def _read_heading(self, line: Line) -> bool:
        following = self._lines[self._next].text if self._next < len(self._lines) else ""
        is_underlined = not self._paragraphs[-1] and bool(_UNDERLINE.fullmatch(following))
        section = _SECTION.fullmatch(line.text) if is_underlined or line.text.endswith(":") else None
        if not (section or is_underlined):
            return False
        self._end_paragraph()
        if not section:
            self._add(line)
            self._end_paragraph()
        self._next += is_underlined
        self._section, self._is_numpy, self._section_indent = section, is_underlined, line.indent
        self._margin, self._entry_indent = line.indent, None
        return True

    def _read_tag(self, line: Line) -> bool:
        if length := tags.tag_length(line.text, self._language):
            self._begin_item(line, length)
        elif tags.is_tag(line.text) and not self._continues_with_mention(line):
            self._end_paragraph()
            if line.text.startswith(".."):
                self._skip_indented(line.indent)
            else:
                self._skip_while(lambda other: bool(other.text) and other.indent > line.indent + 1)
        else:
            return False
        return True

    def _continues_with_mention(self, line: Line) -> bool:
        """Kernel-doc writes parameters as "@size" in running text. So does prose about decorators."""
        return line.text.startswith(("@", "..")) and bool(self._last and _OPEN_END.match(self._last.text))

    def _read_in_section(self, line: Line) -> bool:
        if not self._section:
            return False
        if self._entry_indent is None:
            self._entry_indent = line.indent
            self._margin = line.indent
        elif line.indent < self._entry_indent and not self._is_numpy:
            self._section = None
            self._end_paragraph()
            return False
        if self._section["skipped"]:
            return True
        if not self._section["entries"] or line.indent > self._entry_indent:
            return False
        if self._is_numpy and (" : " in line.text or not _SENTENCE_START.match(line.text)):
            self._begin_item(line, len(line.text))
        elif length := tags.entry_length(line.text):
            self._begin_item(line, length)
        else:
            return False
        return True

    def _read_text(self, line: Line) -> None:
        last = self._last
        is_mid_sentence = last is not None and last.indent == line.indent and _OPEN_END.match(last.text)
        if (length := tags.bullet_length(line.text)) and not is_mid_sentence:
            item = line.after(length)
            self._begin_item(line, item.start - line.start + tags.entry_length(item.text))
        elif length := tags.label_length(line.text):
            self._begin_item(line, length)
        elif self._is_set_off(line, last):
            self._end_paragraph()
            self._skip_while(lambda other: bool(other.text) and other.indent >= line.indent)
        elif (length := tags.entry_length(line.text)) and not (last and self._is_full(last, line)):
            self._begin_item(line, length)
        else:
            if last and not self._wraps(last, line):
                self._end_paragraph()
            if not self._paragraphs[-1]:
                self._margin = line.indent
            self._add(line)

    def _is_set_off(self, line: Line, last: Line | None) -> bool:
        if last and (line.indent <= last.indent or (self._is_hanging and not last.text.endswith(":"))):
            return False
        if line.indent <= self._margin + 1 or (not last and self._is_hanging):
            return False
        if last and not last.text.endswith((":", ".")) and (self._is_full(last, line) or _OPEN_END.match(last.text)):
            return False
        return self._language == "go" or not _SENTENCE_START.match(line.text) or code.is_code(line.text)

    def _wraps(self, last: Line, line: Line) -> bool:
        """Whether a line ends for lack of room. Notes that follow each other often lack capitals and full stops."""
        if _SENTENCE_END.match(last.text):
            return not line.text[0].islower()
        if _OPEN_END.match(last.text):
            return True
        is_full = self._is_full(last, line) and not last.text.endswith(":")
        if line.text[0].isupper():
            return is_full and not _OPENER.match(line.text)
        return True

    def _is_full(self, last: Line, line: Line) -> bool:
        return _width(last) + len(_composed(line.text.split(maxsplit=1)[0])) >= _FULL_LINE_SHARE * self._width

    def _begin_item(self, line: Line, prefix_length: int) -> None:
        self._end_paragraph()
        self._margin = line.indent + min(4, prefix_length + 1)
        self._is_hanging = True
        if (rest := line.after(prefix_length)).text:
            self._add(rest, column=rest.start - line.start)

    def _add(self, line: Line, column: int = 0) -> None:
        line = line._replace(text=code.without_later_pragma(line.text))
        if code.is_table_row(line.text):
            self._end_paragraph()
            self._skip_while(lambda other: bool(other.text) and other.indent > line.indent)
        elif line.text:
            is_code = code.is_code(line.text) or (self._language == "shell" and shell.is_command(line.text))
            self._paragraphs[-1].append((line, not is_code))
        if line.text.endswith("::"):
            self._end_paragraph()
            self._skip_indented(line.indent + min(4, column))

    def _end_paragraph(self) -> None:
        self._is_hanging = False
        if self._paragraphs[-1]:
            self._paragraphs.append([])

    def _skip_indented(self, margin: int) -> None:
        self._skip_while(lambda line: not line.text or line.indent > margin)

    def _skip_while(self, is_skipped: Callable[[Line], bool]) -> None:
        while self._next < len(self._lines) and is_skipped(self._lines[self._next]):
            self._next += 1


def _width(line: Line) -> int:
    return line.indent + len(_composed(line.text))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
