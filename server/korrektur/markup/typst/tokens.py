"""The tokens of Typst's markup and code, and the ends of what has no prose inside."""

import regex

from korrektur.edits import Edit
from korrektur.markup.flow import around
from korrektur.markup.prose import Dialect

NAME = r"[\p{L}_][\w-]*+"
KEYWORDS = "let set show import include if else for in while return context and or not as break continue"

_LINE_END = r"(?:\r\n?+|\n)"
_BLANK_LINE = rf"{_LINE_END}[\ \t]*+[\r\n]"
_LABEL = r"[\w-]++(?:[.:]++[\w-]++)*+"
_ALPHANUMERIC = r"[\p{L}\p{M}\p{N}]"
_RUN = rf"""
    (?: [^\s\\\[\]\#$`*_@<~/h\ufeff-]++ | h(?!ttps?://) | -(?![-?]) | /(?![/*])
      | (?<={_ALPHANUMERIC}) [*_] (?={_ALPHANUMERIC}) )++
"""
MARKUP = regex.compile(
    rf"""
      (?P<text> {_RUN} (?:\ {_RUN})*+ )
    | (?P<paragraph> [^\S\r\n]*+ (?={_BLANK_LINE}) \s++ )
    | (?P<line_end> [^\S\r\n]*+ {_LINE_END} [^\S\r\n]*+ )
    | (?P<space> [^\S\r\n]++ | ~ )
    | (?P<comment> /[/*] )
    | (?P<raw> `++ )
    | (?P<math> \$ )
    | (?P<code> \# (?= [\w(\[{{"$`] ) )
    | (?P<reference> @ (?P<target>{_LABEL}) )
    | (?P<label> < [\w.:-]++ > )
    | (?P<dash> ---? )
    | (?P<line_break> \\ (?!\S) )
    | (?P<escape> \\u\{{ (?P<code_point>[\da-fA-F]{{1,5}}) \}} | \\(?!u\{{)\S )
    | (?P<nothing> [*_\ufeff] | -\? )
    | (?P<open> \[ ) | (?P<close> \] )
    | (?P<sign> [@<] )
    | (?P<other> https?:// (?: [^\s<>()\[\]"`] | \([^\s()]*+\) )* (?<![!,.:;?']) | \\u\{{\w*+\}}? | (?s:.) )
    """,
    regex.VERBOSE,
)
MARKER = regex.compile(r"[ \t]*+(?:(?P<heading>=++)|(?P<term>/)|[-+]|\d++\.)(?!\S)")
_REGION = r'region \s* : \s* "(?P<region>[a-zA-Z]{2})"'
CODE = regex.compile(
    rf"""
      (?P<language> lang \s*+ : \s*+ "(?P<tag>[a-zA-Z]{{2,3}})"
        (?: (?= [^()\[\]]{{0,200}}? {_REGION} ) | (?<= {_REGION} [^()\[\]]{{0,200}} ) )? )
    | (?P<name> {NAME} )
    | (?P<line_end> [\r\n]\s*+ )
    | (?P<comment> /[/*] ) | (?P<raw> `++ ) | (?P<math> \$ ) | (?P<string> " )
    | (?P<open> [(\[{{] ) | (?P<close> [)\]}}] ) | (?P<semicolon> ; )
    | (?P<other> [^\p{{L}}_\r\n/`$"()\[\]{{}};]++ | (?s:.) )
    """,
    regex.VERBOSE,
)
_WORD = rf"(?!(?:{'|'.join(KEYWORDS.split())})\b)[\p{{L}}\p{{M}}'’]++"
# No line of code begins so. If one seems to, a bracket before it is yet to be closed.
MARKUP_LINE = regex.compile(
    rf"\#\p{{L}}|(?<=[\r\n])=++\ |(?:{_WORD},?\ (?:[\p{{L}}\p{{M}}]++\ ){{0,3}}?)?{_WORD}\ {_WORD}(?![\w(-])",
    regex.VERBOSE,
)
LABELS = regex.compile(r"<([\w.:-]++)>")

_STRING = regex.compile(r'"(?:[^"\\]++|\\(?s:.))*+"')
_AFTER_STRING = regex.compile(r"\s*+(?:[,;.+)\]}]|\Z)|[ \t]*+[\r\n]")
_MATH = regex.compile(r'\$(?:[^$\\"/]++|\\(?s:.)|"[^"\r\n]{0,200}+"|//[^\r\n]*+|["/])*+\$')
_OPENING = regex.compile(r"(?<=\s)\$\w")
_PARAGRAPH_END = regex.compile(rf"{_BLANK_LINE}|\Z")
_REST_OF_LINE = regex.compile(r"[^\r\n]*+")
_REST_OF_WORD = regex.compile(r"[^\s\]]*+")
_COMMENT_EDGE = regex.compile(r"/\*|\*/")
_BACKTICKS = regex.compile(r"`*+")
_FENCE = 3
_LONGEST_FENCE = 20

# What text could run into or become: code, references, comments, markers and blank lines.
_STRUCTURE = regex.compile(
    rf"""
      [\#@] {_LABEL} [(\[]? | [)\]] (?: [(\[;] | \.\p{{L}} ) | //[^\r\n]*+ | /\* | \\(?:\S|(?=\s)) | -[-?]
    | (?<!{_ALPHANUMERIC}) [*_] | [*_] (?!{_ALPHANUMERIC})
    | (?<=[\r\n\[][\ \t]*) (?: =++ | [-+/] | \d++\. ) (?!\S) | \n[\ \t\r]*+(?=\n)
    """,
    regex.VERBOSE,
)


def _keeps_markup(edit: Edit, source: str) -> bool:
    old, new = around(edit, source)
    return _STRUCTURE.findall(old) == _STRUCTURE.findall(new)


DIALECT = Dialect(reserved="\\#$*_`<@[]~", allows=_keeps_markup)


class Skipper:
    """Gives the end of what begins at a position. What is unclosed ends soon, so that the rest is still checked."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._unclosed_fences: set[int] = set()

    def comment(self, start: int) -> int:
        if self._source.startswith("//", start):
            return self._end_of(_REST_OF_LINE, start)
        depth = 0
        for edge in _COMMENT_EDGE.finditer(self._source, start):
            depth += 1 if edge[0] == "/*" else -1
            if not depth:
                return edge.end()
        return len(self._source)

    def string(self, start: int) -> int:
        string = _STRING.match(self._source, start)
        if string and ("\n" not in string[0] or _AFTER_STRING.match(self._source, string.end())):
            return string.end()
        return self._end_of(_REST_OF_LINE, start)

    def raw(self, start: int, end: int) -> int:
        length = min(end - start, _LONGEST_FENCE)
        if length == _FENCE - 1:
            return end
        closer = -1 if length in self._unclosed_fences else self._source.find("`" * length, end)
        if closer < 0:
            self._unclosed_fences.add(length)
        if length >= _FENCE:
            return self._paragraph_end(end) if closer < 0 else self._end_of(_BACKTICKS, closer)
        return closer + 1 if closer >= 0 and self._is_one_paragraph(end, closer) else self._end_of(_REST_OF_WORD, end)

    def math(self, start: int) -> int:
        math = _MATH.match(self._source, start)
        if math and _OPENING.match(self._source, math.end() - 1) and not self._source[start + 1].isspace():
            math = None  # that dollar opens the next formula
        if math and (self._is_one_paragraph(*math.span()) or self.is_display(*math.span())):
            return math.end()
        is_display = self._source[start + 1 : start + 2].isspace()
        return self._end_of(_REST_OF_LINE if is_display else _REST_OF_WORD, start)

    def is_display(self, start: int, end: int) -> bool:
        following = self._source[end : end + 1]
        return (
            self._source[start + 1 : start + 2].isspace()
            and self._source[end - 2].isspace()
            and not following.isalnum()
        )

    def _is_one_paragraph(self, start: int, end: int) -> bool:
        return self._paragraph_end(start, end) == end

    def _paragraph_end(self, start: int, end: int | None = None) -> int:
        match = _PARAGRAPH_END.search(self._source, start, end)
        assert match
        return match.start()

    def _end_of(self, pattern: "regex.Pattern[str]", start: int) -> int:
        match = pattern.match(self._source, start)
        assert match
        return match.end()
