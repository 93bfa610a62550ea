"""Typst's code mode, which is read only for its content blocks and the language that it sets."""

from contextlib import nullcontext

import regex

from korrektur.markup.flow import Flow
from korrektur.markup.nesting import Nesting
from korrektur.markup.prose import Prose
from korrektur.markup.typst.functions import Effect, effect_of
from korrektur.markup.typst.markup import Markup
from korrektur.markup.typst.tokens import CODE, DIALECT, LABELS, MARKUP_LINE, NAME, Skipper

_PATH = regex.compile(rf"{NAME}(?:\.{NAME})*+")
_FIELD = regex.compile(rf"\.{NAME}")
_NUMBER = regex.compile(r"\d[\w%]*+(?:\.\d[\w%]*+)?")
_ELSE = regex.compile(r"[ \t]*+else(?![\w-])")
_SPACES = regex.compile(r"[ \t]*+")
_SET_TEXT = regex.compile(r"set\s++text\(")
_AFTER_COLON = regex.compile(r"(?<=:\s{0,20})")
_IS_BLOCK = regex.compile(r"block\s*+:\s*+true")
_STATEMENTS = ("let", "set", "show", "import", "include", "return")
_CONTROL = ("if", "for", "while")


def read_typst(source: str) -> list[Prose]:
    reader = _Reader(source)
    Markup(reader, is_enclosed=False).read(int(source.startswith("\ufeff")))
    return reader.flow.finish()


class _Reader:
    """Each step takes a position, and gives where to go on."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.flow = Flow(source, DIALECT)
        self.skip = Skipper(source)
        self.labels = set(LABELS.findall(source))
        self._nesting = Nesting(source)

    def comment(self, start: int) -> int:
        end = self.skip.comment(start)
        self.flow.add_comment(start, end, self.source[start + 2 : end].removesuffix("*/"))
        return end

    def embedded_code(self, start: int) -> int:
        """An expression after a hash."""
        path = _PATH.match(self.source, start + 1)
        if path and path[0] in _STATEMENTS:
            end = self._statement(start + 1)
        elif path and (effect := effect_of(path[0])) is not Effect.UNKNOWN:
            end = self._call(effect, start, path.end())
        elif self.source.startswith("[", start + 1):
            end = self._content(start + 1)
        else:
            end = self._expression(start + 1)
            self.flow.add_stand_in(start, end)
            if self.source.find("\n", start, end) >= 0:
                self.flow.may_end_block()
        return end + self.source.startswith(";", end)

    def _statement(self, start: int) -> int:
        if rule := _SET_TEXT.match(self.source, start):
            start = self._code(rule.end(), takes_language=True)
        return self._code(start, ends_with_line=True)

    def _expression(self, start: int) -> int:
        path = _PATH.match(self.source, start)
        if path and path[0] == "context":
            spaces = _SPACES.match(self.source, path.end())
            assert spaces
            start = spaces.end()
            path = _PATH.match(self.source, start)
        if path and path[0] in _CONTROL:
            return self._code(path.end(), ends_with_line=True, ends_with_block=True)
        if path:
            return self._suffixes(path.end(), effect_of(path[0]))
        if number := _NUMBER.match(self.source, start):
            return number.end()
        token = CODE.match(self.source, start)
        is_operand = token and token.lastgroup in ("open", "string", "raw", "math")
        return self._suffixes(self._token(token), Effect.UNKNOWN) if token and is_operand else start

    def _call(self, effect: Effect, start: int, position: int) -> int:
        """One of Typst's own functions, called in the text."""
        flow = self.flow
        if effect in (Effect.BLOCK, Effect.PARAGRAPHS):
            flow.end_block()
        if effect is Effect.INLINE:
            return self._inline_call(start, position)
        end = self._suffixes(position, effect)
        if effect is Effect.OPAQUE or (effect is Effect.CITATION and '"prose"' in self.source[start:end]):
            flow.add_stand_in(start, end)
        elif effect is Effect.CITATION:
            flow.add_citation(start, end, is_parenthetical=True)
        elif effect in (Effect.SPACE, Effect.LINE_BREAK):
            flow.add_space(start, end)
        else:
            flow.add_note_mark()
        if effect in (Effect.LINE_BREAK, Effect.FLOAT, Effect.BLOCK, Effect.PARAGRAPHS):
            flow.may_end_block()
        return end

    def _inline_call(self, start: int, position: int) -> int:
        with self.flow.language_scope():
            end = self._code(position + 1, takes_language=True) if self.source.startswith("(", position) else position
            if not self.source.startswith("[", end):
                self.flow.add_stand_in(start, end)
                return end
            if not _IS_BLOCK.search(self.source, position, end):
                return self._content(end)
            self.flow.end_block()
            is_quote = self.source.endswith("quote", start, position)
            with self.flow.block_quote(is_quote), self.flow.block(is_fragment=self.flow.is_fragment):
                self.flow.may_end_block()
                end = self._content(end)
        self.flow.may_end_block()
        return end

    def _suffixes(self, position: int, effect: Effect) -> int:
        """Arguments and fields. Their content is checked apart."""
        is_hidden = effect in (Effect.OPAQUE, Effect.CITATION, Effect.SILENT)
        is_fragment = effect not in (Effect.NOTE, Effect.PARAGRAPHS)
        with self.flow.language_scope(), self.flow.muted() if is_hidden else nullcontext():
            while True:
                if self.source.startswith("(", position):
                    position = self._code(position + 1, takes_language=effect is Effect.INLINE)
                elif self.source.startswith("[", position):
                    position = self._aside(position, is_fragment=is_fragment)
                elif field := _FIELD.match(self.source, position):
                    position = field.end()
                else:
                    break
        return position

    def _aside(self, opener: int, *, is_fragment: bool = True) -> int:
        with self.flow.aside(is_fragment=is_fragment):
            return self._content(opener)

    def _content(self, opener: int) -> int:
        with self._nesting.level(opener), self.flow.language_scope():
            return Markup(self, is_enclosed=True).read(opener + 1)

    def _code(
        self,
        position: int,
        *,
        ends_with_line: bool = False,
        ends_with_block: bool = False,
        takes_language: bool = False,
    ) -> int:
        """Reads to the closing bracket and past it, unless the code `ends_with_line`."""
        with self._nesting.level(position):
            while token := CODE.match(self.source, position):
                kind = token.lastgroup
                if kind == "line_end" and (ends_with_line or MARKUP_LINE.match(self.source, token.end())):
                    break
                if kind == "close" or (kind == "semicolon" and ends_with_line):
                    position += not (ends_with_line or token[0] == "]")
                    break
                if kind == "language" and takes_language:
                    self.flow.declare_language("-".join(filter(None, token.group("tag", "region"))))
                # After "show …:", a set rule holds only for what is shown.
                is_rule = token[0] == "set" and not (ends_with_line or _AFTER_COLON.match(self.source, position))
                position = self._statement(position) if is_rule else self._token(token)
                if ends_with_block and token[0] in "[{" and not _ELSE.match(self.source, position):
                    break
        return position

    def _token(self, token: "regex.Match[str]") -> int:
        start, end = token.span()
        match token.lastgroup:
            case "name" if self.source.startswith(("(", "[", "."), end):
                return self._suffixes(end, effect_of(token[0]))
            case "comment":
                return self.comment(start)
            case "raw":
                return self.skip.raw(start, end)
            case "math":
                return self.skip.math(start)
            case "string":
                return self.skip.string(start)
            case "open" if token[0] == "[":
                return self._aside(start)
            case "open":
                with self.flow.language_scope():
                    return self._code(end)
        return end
