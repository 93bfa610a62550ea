"""Walks through a document's text, commands and environments."""

from collections import deque
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

import regex

from korrektur.edits import Span
from korrektur.markup.flow import Flow
from korrektur.markup.latex.arguments import ASSIGNMENT, Argument, ArgumentFinder
from korrektur.markup.latex.characters import LETTER, SIGNS, dialect_of, letter_of
from korrektur.markup.latex.options import prose_values
from korrektur.markup.latex.pairs import ENVIRONMENT, FALSE_CONDITION, PARAGRAPH_BREAK, Pairs, paragraph_end
from korrektur.markup.latex.sentences import reads_as_sentence
from korrektur.markup.latex.vocabulary import UNKNOWN, Usage, Vocabulary, language_named, variant_of
from korrektur.markup.nesting import Nesting
from korrektur.markup.prose import Prose

_RUN = r"""(?:[^\s\\{}$%&~^_\#|`'"<>\ufeff-]++|'(?!')|-(?!-)|"(?![-<>=])|<(?!<)|>(?!>))++"""
_TOKEN = regex.compile(
    rf"""
      (?P<text> {_RUN} (?:\ {_RUN})*+ )
    | (?P<paragraph> [^\S\r\n]*+ (?={PARAGRAPH_BREAK}) \s++ )
    | (?P<space> \s++ | ~ | \\[\ \t,;:] | \\(?=[\r\n]) )
    | (?P<letter> {LETTER} )
    | (?P<sign> ---? | ``? | '' | << | >> | "[<>=] | \\[%&$\#_{{}}] )
    | (?P<comment> % [^\r\n]*+ (?: (?!{PARAGRAPH_BREAK}) \s*+ )? )
    | (?P<math> \$\$? | \\[(\[] )
    | (?P<environment_edge> {ENVIRONMENT} )
    | (?P<command> \\ (?P<name> [a-zA-Z][a-zA-Z@]*+ | @[a-zA-Z@]++ ) )
    | (?P<row_end> \\\\ \*? (?: \[ [^\]\r\n]{{0,40}}+ \] )? )
    | (?P<group> \{{ )
    | (?P<cell_end> & )
    | (?P<nothing> \\[-/@!] | (?<=\p{{L}})"-(?=\p{{L}}) | [}}\ufeff] )
    | (?P<quote> " )
    | (?P<other> \|[^|\s]{{1,80}}+\| | \\?(?s:.) )
    """,
    regex.VERBOSE,
)
_CODE_GROUP = regex.compile(r"\{\s*+(?:\\[a-zA-Z]++\s*+){0,2}?\\(?:tt|ttfamily)(?![a-zA-Z])")
_SPACES = regex.compile(r"[ \t]*+")
_DROPPED_SPACE = regex.compile(r"[ \t]++(?=[,;:.?!)])")
_DECLARATION = Usage("silent", "")
_UNCLOSED_MATH = regex.compile(r"[^\s{}]*+")
_OWN_LINE_START = regex.compile(r"(?<=(?:\A|[\r\n\ufeff])[ \t]*)")
_OWN_LINE_END = regex.compile(r"[ \t]*+[\r\n]")
_SHOWN_IN_PREAMBLE = (
    *("title", "subtitle", "abstract", "Abstract", "shorttitle", "titlerunning", "icmltitlerunning", "dedication"),
    *("newglossaryentry", "longnewglossaryentry", "provideglossaryentry", "nomenclature"),
    *("newacronym", "newabbreviation", "DeclareAcronym", "acrodef", "newacro"),
)


class Reader:
    """Each step takes a token and the end of what encloses it, and gives where to go on."""

    def __init__(self, source: str, vocabulary: Vocabulary) -> None:
        self._source = source
        self._vocabulary = vocabulary
        self._pairs = Pairs(source, vocabulary)
        self._arguments = ArgumentFinder(source, self._pairs)
        self._comments = deque(self._pairs.comments)
        self._dialect = dialect_of(source)
        self._flow = Flow(source, self._dialect)
        self._nesting = Nesting(source)
        self._has_cells = False  # in this row

    def read(self, language: str = "", *, is_preamble: bool = False) -> list[Prose]:
        self._flow.declare_language(language)
        body = len(self._source) if is_preamble and self._pairs.document is None else self._pairs.document
        with self._flow.muted():
            self._read_tokens(0, body or 0)
        closer = None if body is None else self._pairs.closers.get(body)
        self._read_tokens(body or 0, closer.end if closer else len(self._source))
        return self._flow.finish()

    def _read(self, position: int, limit: int) -> None:
        with self._nesting.level(position):
            self._read_tokens(position, limit)

    def _read_tokens(self, position: int, limit: int) -> None:
        while token := _TOKEN.match(self._source, position, limit):
            while self._comments and self._comments[0].start <= position:
                start, end = self._comments.popleft()
                self._flow.add_comment(start, end, self._source[start + 1 : end])
            position = self._step(token, limit)

    def _step(self, token: "regex.Match[str]", limit: int) -> int:
        flow, (start, end) = self._flow, token.span()
        if (closer := self._pairs.opaque.get(start)) and closer.end <= limit:
            (flow.add_stand_in if closer.start == start else flow.add_display)(start, closer.end)
            return closer.end
        match token.lastgroup:
            case "text" | "quote":
                flow.add_text(start, end)
            case "space":
                flow.add_space(start, end)
            case "paragraph":
                flow.end_block()
            case "letter":
                flow.add_substitute(letter_of(token), start, end)
            case "sign":
                flow.add_substitute(SIGNS[token[0]], start, end)
            case "row_end" if not self._has_cells:
                self._break_line(start, end)
            case "row_end" | "cell_end":
                flow.start_fragment()
                self._has_cells = token.lastgroup == "cell_end"
            case "other":
                flow.add_stand_in(start, end)
            case "math":
                return self._math(token, limit)
            case "group":
                return self._group(start, limit)
            case "command":
                return self._command(token["name"], start, end, limit)
            case "environment_edge" if token["edge"] == "begin":
                return self._environment(token["environment"], start, end, limit)
            case "environment_edge":
                flow.end_block()
        return end

    def _closer(self, opener: int, limit: int) -> Span | None:
        closer = self._pairs.closers.get(opener)
        return closer if closer and closer.end <= limit else None

    def _break_line(self, start: int, end: int) -> None:
        self._flow.add_space(start, end)
        self._flow.may_end_block()

    def _math(self, token: "regex.Match[str]", limit: int) -> int:
        start, is_display = token.start(), token[0] in ("$$", "\\[")
        closer = self._closer(start, limit)
        if is_display:
            end = (closer or paragraph_end(self._source, start, limit)).end
            self._flow.add_display(start, end)
        else:
            end = closer.end if closer else _end_of(_UNCLOSED_MATH, self._source, token.end(), limit)
            self._flow.add_stand_in(start, end)
        return end

    def _group(self, start: int, limit: int) -> int:
        if not (closer := self._closer(start, limit)):
            return start + 1
        if _CODE_GROUP.match(self._source, start, closer.start):
            self._flow.add_stand_in(start, closer.end)
        else:
            with self._flow.language_scope():
                self._read(start + 1, closer.start)
        return closer.end

    def _command(self, name: str, start: int, end: int, limit: int) -> int:
        usage = self._vocabulary.command(name)
        if usage.effect == "definition":
            return self._arguments.end_of_definition(name, end, limit)
        if usage.effect in ("opens", "toggles"):  # and is not closed
            end = paragraph_end(self._source, end, limit).end
            self._flow.add_display(start, end)
            return end
        if usage.effect == "unknown" and (after := self._primitive(start, end, limit)):
            return after
        arguments, end = self._arguments.find(usage.arguments, end, limit)
        if usage == _DECLARATION:
            # The spaces after it vanish, which matters only within a word, as in "un{\em like}ly".
            return _end_of(_SPACES, self._source, end, limit) if self._source.endswith("{", 0, start) else end
        self._apply(usage.effect, arguments, start, end)
        if usage.effect == "unknown" and not arguments and (space := _DROPPED_SPACE.match(self._source, end, limit)):
            return space.end()
        if usage.effect == "language":
            self._declare_language(arguments)
            return end
        # Of the preamble, only what is printed is read.
        is_shown = name in _SHOWN_IN_PREAMBLE and not self._nesting.depth
        with self._flow.language_scope(), self._flow.muted(self._flow.is_muted and not is_shown):
            self._read_arguments(usage, arguments)
        if usage.effect == "prose" and self._has_own_lines(start, end):  # it may be a heading
            self._flow.may_end_block()
        return end

    def _has_own_lines(self, start: int, end: int) -> bool:
        return bool(_OWN_LINE_START.match(self._source, start) and _OWN_LINE_END.match(self._source, end))

    def _primitive(self, start: int, end: int, limit: int) -> int | None:
        """Takes a sign, a false condition or an assignment, if that is what the command is."""
        if sign := SIGNS.get(self._source[start:end]):
            end += 2 * self._source.startswith("{}", end, limit)
            self._flow.add_substitute(sign, start, end)
            return end
        if FALSE_CONDITION.match(self._source, start, limit):
            return (self._closer(start, limit) or paragraph_end(self._source, start, limit)).end
        assignment = ASSIGNMENT.match(self._source, end, limit)
        return assignment.end() if assignment else None

    def _apply(self, effect: str, arguments: list[Argument], start: int, end: int) -> None:
        flow = self._flow
        match effect:
            case "unknown" | "stand_in" | "verbatim":
                flow.add_stand_in(start, end)
            case "figure":
                flow.add_display(start, end)
            case "citation" | "parenthetical":
                flow.add_citation(start, end, is_parenthetical=effect == "parenthetical")
            case "note":
                flow.add_note_mark()
            case "space":
                flow.add_space(start, end)
            case "line_break":
                self._break_line(start, end)
            case "block":
                flow.end_block()
            case "item":
                flow.start_fragment()

    def _read_arguments(self, usage: Usage, arguments: list[Argument]) -> None:
        flow = self._flow
        if usage.language:
            flow.declare_language(variant_of(usage.language, self._options(arguments)))
        self._declare_language(arguments)
        for kind, opener, start, stop, end in arguments:
            if kind == "q":
                flow.add_substitute("“", opener, start)
            if kind in "tq":
                self._read(start, stop)
            elif kind in "kK":
                self._read_options(start, stop)
            elif kind in "hHpPafb" or (
                (kind == "u" or usage == UNKNOWN) and reads_as_sentence(self._source, start, stop)
            ):
                with flow.block_quote(kind == "b"), flow.aside(is_fragment=kind not in "pPab"):
                    self._read(start, stop)
            if kind == "q" and stop < end:
                flow.add_substitute("”", stop, end)

    def _read_options(self, position: int, limit: int) -> None:
        for start, end, is_braced in prose_values(self._source, self._pairs.closers, position, limit):
            self._flow.use_dialect(
                replace(self._dialect, reserved=self._dialect.reserved + ("" if is_braced else ",="))
            )
            with self._flow.aside(is_fragment=True):
                self._read(start, end)
            self._flow.use_dialect(self._dialect)

    def _environment(self, name: str, start: int, end: int, limit: int) -> int:
        flow, usage, closer = self._flow, self._vocabulary.environment(name), self._closer(start, limit)
        has_options = usage.effect == "verbatim" or usage.arguments.startswith(("o", "*"))
        if has_options and self._source.startswith("[", end) and (options := self._closer(end, limit)):
            self._read_options(end + 1, options.start)
        if usage.is_opaque:
            end = (closer or paragraph_end(self._source, end, limit)).end
            if usage.effect != "comment":
                flow.add_display(start, end)
            return end
        arguments, end = self._arguments.find(usage.arguments, end, closer.start if closer else limit)
        if not closer:
            flow.end_block()
            self._read_arguments(usage, arguments)
            return end
        is_fragment, had_cells = usage.effect not in ("text", "quotation"), self._has_cells
        if usage.effect == "quotation":
            flow.end_block()
        language_scope = flow.language_scope() if name != "document" else nullcontext()
        with language_scope, flow.block_quote(usage.effect == "quotation"), self._scope(usage, is_fragment):
            self._read_arguments(usage, arguments)
            if usage.effect != "text":
                flow.may_end_block()
            self._read(end, closer.start)
        self._has_cells = had_cells
        if usage.effect != "float":
            flow.may_end_block()
        return closer.end

    def _scope(self, usage: Usage, is_fragment: bool) -> AbstractContextManager[None]:
        scope = self._flow.aside if usage.effect == "float" else self._flow.block
        return scope(is_fragment=is_fragment or self._flow.is_fragment)

    def _declare_language(self, arguments: list[Argument]) -> None:
        for kind, _, start, stop, _ in arguments:
            if kind == "l":
                self._flow.declare_language(language_named(self._source[start:stop], self._options(arguments)))

    def _options(self, arguments: list[Argument]) -> str:
        return ",".join(self._source[start:stop] for kind, _, start, stop, _ in arguments if kind == "o")


def _end_of(pattern: "regex.Pattern[str]", source: str, position: int, limit: int) -> int:
    match = pattern.match(source, position, limit)
    return match.end() if match else position
