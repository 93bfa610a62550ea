"""A first pass, which finds where each group, formula and environment ends, so that an unclosed one costs nothing."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

import regex

from korrektur.edits import Span
from korrektur.markup.latex.vocabulary import Usage, Vocabulary

PARAGRAPH_BREAK = r"(?:\r\n?+|\n)[\ \t]*+[\r\n]"
ENVIRONMENT = r"\\(?P<edge>begin|end)[\ \t]*+\{(?P<environment>[^{}\\\s%]{1,80}+)\}"
FALSE_CONDITION = regex.compile(r"\\if(?:false|\s?0)(?!\w)")

_BRACED = r"\{(?:[^{}\r\n]|\{[^{}\r\n]{0,200}+\}){0,1000}+\}"
_TOKEN = regex.compile(
    rf"""
      (?P<comment> %[^\r\n]*+ )
    | \\href \s*+ (?P<address> {_BRACED} )
    | (?P<short_verbatim> (?<![^\s(`~]) \| (?=\S) [^|\r\n]{{1,200}}+ (?<=\S) \| )
    | {ENVIRONMENT}
    | \\twocolumn \s*+ (?P<long_bracket> \[ )
    | \\ (?: newif | let ) \s*+ \\ [a-zA-Z@]++ (?: \s*+ =? \s*+ \\if[a-zA-Z@]*+ )?
    | \\ (?P<word> [a-zA-Z]++ )
    | (?P<math> \$\$? | \\[()\[\]] )
    | \\ [^\r\n]
    | (?P<bracket> [{{}}\[\]] )
    | (?P<paragraph> (?={PARAGRAPH_BREAK}) \s++ )
    """,
    regex.VERBOSE,
)
_VERBATIM = regex.compile(
    rf"""
    (?: (?<=[vV]erb) \* )?+ (?: (?<!\\verb\*?) \[ [^\]\r\n]{{0,200}}+ \] )?+
    (?: (?<=\\mint[^{{]{{0,210}}) \{{ [\w+\#-]*+ \}} )?+
    (?: {_BRACED} | (?P<sign>[^\s{{}}]) [^\r\n]{{0,1000}}? (?P=sign) )
    """,
    regex.VERBOSE,
)
_BEING_DEFINED = regex.compile(
    r"(?r)\\(?:[a-zA-Z]*(?:[cC]ommand|cmd)\*?\s*\{?|[gex]?def|let(?:\s*\\[a-zA-Z@]+\s*=?)?)\s*|\#1\s*"
)
_LONGEST_DEFINER = 60
_PARAGRAPH_BREAK = regex.compile(rf"{PARAGRAPH_BREAK}|\Z")
_ENVIRONMENT = regex.compile(ENVIRONMENT)
_OPTIONS = regex.compile(rf"\[(?:[^\[\]{{}}]|{_BRACED}){{0,1000}}+\]")
_TAKES_ARGUMENTS = regex.compile(r"\s{0,20}+\{")
_OPENING = regex.compile(r"(?<=\s)\$[\w\\]")
_MATH_OPENERS = {"\\)": "\\(", "\\]": "\\["}


class Pairs:
    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source = source
        self._vocabulary = vocabulary
        self.closers: dict[int, Span] = {}
        """By the position of the opener."""
        self.opaque: dict[int, Span] = {}
        """The same for verbatim text, and for formulas between commands that the document defines."""
        self.comments: list[Span] = []
        self.document: int | None = None
        self._braces: list[int] = []
        # These two end with their group or paragraph, so each has the number of braces around it.
        self._brackets: list[tuple[int, int]] = []
        self._formulas: list[tuple[int, int, str]] = []
        self._environments: dict[str, list[int]] = defaultdict(list)
        self._conditions: list[int] = []
        self._long_brackets: set[int] = set()  # these may hold several paragraphs
        self._scan(0, len(source))

    def _scan(self, position: int, limit: int) -> None:
        while token := _TOKEN.search(self._source, position, limit):
            position = self._take(token) or token.end()

    def _take(self, token: "regex.Match[str]") -> int | None:
        """Gives where to go on, if not after the token."""
        span = Span(*token.span())
        if token["long_bracket"]:
            self._long_brackets = {span.end - 1}
            return span.end - 1
        if token["bracket"]:
            self._bracket(token[0], span)
        elif token["word"]:
            return self._word(token["word"], span)
        elif token["math"]:
            return self._math(token[0], span)
        elif token["paragraph"]:
            self._brackets = [it for it in self._brackets if it[0] in self._long_brackets]
            self._formulas.clear()
        elif token["comment"]:
            self.comments.append(span)
        elif token["short_verbatim"] and self._formulas:
            return span.start + 1
        elif token["short_verbatim"]:
            self.opaque[span.start] = span
        elif token["address"]:
            self.closers[token.start("address")] = Span(span.end - 1, span.end)
        elif token["edge"]:
            return self._environment(token["edge"], token["environment"], span)
        return None

    def _bracket(self, sign: str, span: Span) -> None:
        depth = len(self._braces)
        if sign == "{":
            self._braces.append(span.start)
        elif sign == "[":
            self._brackets.append((span.start, depth))
        elif sign == "]":
            if self._brackets and self._brackets[-1][1] == depth:
                self.closers[self._brackets.pop()[0]] = span
        elif self._braces:
            self.closers[self._braces.pop()] = span
            for stack in (self._brackets, self._formulas):
                while stack and stack[-1][1] >= depth:
                    stack.pop()

    def _math(self, sign: str, span: Span) -> int:
        depth = len(self._braces)
        innermost = self._formulas[-1][2] if self._formulas and self._formulas[-1][1] == depth else ""
        if (innermost, sign) == ("$", "$$"):
            sign, span = "$", Span(span.start, span.start + 1)
        if innermost == sign == "$" and self._opens_anew(span.start):
            self._formulas[-1] = span.start, depth, sign
        elif sign not in _MATH_OPENERS.values() and innermost == _MATH_OPENERS.get(sign, sign):
            self.closers[self._formulas.pop()[0]] = span
        elif sign not in _MATH_OPENERS:
            self._formulas.append((span.start, depth, sign))
        return span.end

    def _opens_anew(self, dollar: int) -> bool:
        """If the open formula lacks its closer, as in "$5 for $x$", the others must not turn inside out."""
        return bool(_OPENING.match(self._source, dollar)) and not self._source[self._formulas[-1][0] + 1].isspace()

    def _word(self, word: str, span: Span) -> int | None:
        usage = self._vocabulary.command(word)
        if usage.effect == "verbatim" or usage.environment:
            if _BEING_DEFINED.match(self._source, max(0, span.start - _LONGEST_DEFINER), span.start):
                return None
            if usage.environment:
                self._edge_command(usage, span)
            elif text := _VERBATIM.match(self._source, span.end):
                self.opaque[span.start] = Span(span.start, text.end())
                return text.end()
        elif word.startswith("if") and word != "iff":
            if word == "iffalse" or not _TAKES_ARGUMENTS.match(self._source, span.end):
                self._conditions.append(span.start)
        elif word in ("else", "fi") and self._conditions:
            self.closers.setdefault(self._conditions[-1], span)
            if word == "fi":
                self._conditions.pop()
        return None

    def _edge_command(self, usage: Usage, span: Span) -> None:
        opened = self._environments[usage.environment]
        if usage.effect == "opens" or (usage.effect == "toggles" and not opened):
            opened.append(span.start)
        elif opened:
            self._close(opened.pop(), span)

    def _close(self, opener: int, closer: Span) -> None:
        """A document's own command may stand for either edge of an environment."""
        (self.closers if _ENVIRONMENT.match(self._source, opener) else self.opaque)[opener] = closer

    def _environment(self, edge: str, name: str, span: Span) -> int | None:
        if edge == "end":
            if self._environments[name]:
                self._close(self._environments[name].pop(), span)
            return None
        if name == "document" and self.document is None:
            self.document = span.start
        if self._vocabulary.environment(name).effect not in ("verbatim", "comment"):
            self._environments[name].append(span.start)
            return None
        ends = self._ends.get(name, [])
        index = bisect_left(ends, span)
        self.closers[span.start] = ends[index] if index < len(ends) else paragraph_end(self._source, span.end)
        options = _OPTIONS.match(self._source, span.end, self.closers[span.start].start)
        if options and not _ENVIRONMENT.search(options[0]):
            self._scan(*options.span())
        return self.closers[span.start].end

    @cached_property
    def _ends(self) -> dict[str, list[Span]]:
        ends = defaultdict(list)
        for match in _ENVIRONMENT.finditer(self._source):
            if match["edge"] == "end":
                ends[match["environment"]].append(Span(*match.span()))
        return ends


def paragraph_end(source: str, start: int, end: int | None = None) -> Span:
    """An empty span, which does for a closer that is yet to be typed."""
    match = _PARAGRAPH_BREAK.search(source, start, end)
    assert match
    return Span(match.start(), match.start())
