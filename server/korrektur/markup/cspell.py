"""The directives that a document has for cspell, which obeys them wherever they stand, in a comment or not."""

import unicodedata
from sys import maxsize

import regex

from korrektur.edits import Span
from korrektur.markup.directives import IgnoredSpans, touches

_DIRECTIVE = regex.compile(
    r"""
    \b (?: (?i: (?: cspell | spell-?checker ) ::? [\ \t]*+
              (?: (?P<command> disable-next (?:-line)? | disable-line | disable | enable ) (?![\w-])
                | (?: ignore (?:-?words?)? | words? ) (?: : | (?=\s) ) (?&list) ) )
         | LocalWords: (?&list) )
    (?(DEFINE) (?P<list> (?: (?! --> | \*/ | \\n ) [^\r\n] )*+ ) )
    """,
    regex.VERBOSE,
)
_WORD = regex.compile(r"\w++(?:['’-]\w++)*+")
_LINE_START = regex.compile(r"(?r)[^\r\n]*+")
_LINE_END = regex.compile(r"[^\r\n]*+")


class CspellDirectives:
    def __init__(self, source: str) -> None:
        self.words: set[str] = set()
        """In small letters. They hold for the whole document."""
        self._own_text: list[Span] = []
        self._unspelled = IgnoredSpans(source)
        line = Span(0, 0)
        for directive in _DIRECTIVE.finditer(source):
            start, end = directive.span()
            self._own_text.append(Span(start, end))
            match (directive["command"] or "").lower():
                case "":
                    listed = unicodedata.normalize("NFC", directive.captures("list")[-1]).lower()
                    self.words.update(_WORD.findall(listed.replace("’", "'")))
                case "disable":
                    self._unspelled.turn_off(start)
                case "enable":
                    self._unspelled.turn_on(end)
                case "disable-line" if start >= line.end:
                    before, after = _LINE_START.match(source, 0, start), _LINE_END.match(source, end)
                    assert before and after
                    self._unspelled.skip(line := Span(before.start(), after.end()))
                case "disable-next" | "disable-next-line":
                    self._unspelled.skip_line_after(end)
        self._unspelled_spans = self._unspelled.within(0, maxsize)

    def hides(self, span: Span, *, is_spelling: bool) -> bool:
        """Turning cspell off says nothing of grammar. A directive itself is no prose."""
        return touches(self._own_text, *span) or (is_spelling and touches(self._unspelled_spans, *span))
