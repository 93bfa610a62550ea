"""Typst's markup mode: the text of a document or of a content block."""

from typing import Protocol

import regex

from korrektur.markup.flow import Flow
from korrektur.markup.typst.tokens import MARKER, MARKUP, Skipper

_LABEL_PREFIX = regex.compile(r"(?:sec|ch|chap|app|fig|tab|tbl|eq|eqn|lst|alg|thm|def|lem)[:_-]")
_SUPPLEMENT = regex.compile(r"\[[^\[\]\r\n]{0,200}+\]")
_FENCE = "```"


class Document(Protocol):
    source: str
    flow: Flow
    skip: Skipper
    labels: set[str]

    def embedded_code(self, start: int) -> int: ...

    def comment(self, start: int) -> int: ...


class Markup:
    def __init__(self, document: Document, *, is_enclosed: bool) -> None:
        self._document = document
        self._source = document.source
        self._flow = document.flow
        self._is_enclosed = is_enclosed
        self._was_fragment = document.flow.is_fragment
        self._brackets = 0
        self._is_heading = False
        self._is_term = False
        self._item_indents: list[int] = []

    def read(self, position: int) -> int:
        """Gives the position after the closing bracket."""
        position = self._begin_line(position, 0)
        while token := MARKUP.match(self._source, position):
            if token["close"] and self._is_enclosed and not self._brackets:
                position = token.end()
                break
            if token["paragraph"] and self._flow.is_muted:
                break  # the bracket is yet to be closed
            position = self._step(token)
        if self._is_heading or self._item_indents:
            self._flow.end_block()
        self._flow.is_fragment = self._was_fragment
        return position

    def _step(self, token: "regex.Match[str]") -> int:
        flow, skip, (start, end) = self._flow, self._document.skip, token.span()
        match token.lastgroup:
            case "text" if self._is_term and ":" in token[0]:
                term = token[0].partition(":")[0]
                flow.add_text(start, start + len(term.rstrip()))
                flow.end_block()
                self._is_term = False
                return start + len(term) + 1
            case "text" | "sign":
                flow.add_text(start, end)
            case "open" | "close":
                self._brackets = max(0, self._brackets + (1 if token["open"] else -1))
                flow.add_text(start, end)
            case "space":
                flow.add_space(start, end)
            case "line_end" | "paragraph":
                return self._end_line(token)
            case "line_break":
                flow.add_space(start, end)
                flow.may_end_block()
            case "dash":
                flow.add_substitute("–" if token[0] == "--" else "—", start, end)
            case "escape":
                self._escape(chr(int(token["code_point"], 16)) if token["code_point"] else token[0][1], start, end)
            case "label":
                flow.add_note_mark()
            case "reference":
                return self._reference(token["target"], start, end)
            case "comment":
                return self._document.comment(start)
            case "code":
                return self._document.embedded_code(start)
            case "raw":
                end = skip.raw(start, end)
                is_block = token[0].startswith(_FENCE) and self._source.find("\n", start, end) >= 0
                (flow.add_display if is_block else flow.add_stand_in)(start, end)
            case "math":
                end = skip.math(start)
                (flow.add_display if skip.is_display(start, end) else flow.add_stand_in)(start, end)
            case "other":
                flow.add_stand_in(start, end)
        return end

    def _end_line(self, token: "regex.Match[str]") -> int:
        if token["paragraph"] or self._is_heading:
            self._flow.end_block()
        else:
            self._flow.add_space(*token.span())
        self._is_heading = self._is_term = False
        return self._begin_line(token.end(), len(token[0]) - 1 - max(map(token[0].rfind, "\r\n")))

    def _begin_line(self, position: int, indent: int) -> int:
        is_comment = self._source.startswith(("//", "/*"), position)
        while self._item_indents and indent <= self._item_indents[-1] and not is_comment:
            self._item_indents.pop()
            self._flow.end_block()
            self._flow.may_end_block()
        while marker := MARKER.match(self._source, position):
            self._flow.end_block()
            position = marker.end()
            if marker["heading"]:
                self._is_heading = True
                break
            self._item_indents.append(indent)
            self._is_term = bool(marker["term"])
            indent += len(marker[0])
        self._flow.is_fragment = self._was_fragment or self._is_heading or bool(self._item_indents)
        return position

    def _escape(self, character: str, start: int, end: int) -> None:
        if character.isspace():
            self._flow.add_space(start, end)
        elif character.isprintable() and ord(character) < ord("☀"):
            self._flow.add_substitute(character, start, end)
        elif character.isprintable():
            self._flow.add_stand_in(start, end)

    def _reference(self, target: str, start: int, end: int) -> int:
        if supplement := _SUPPLEMENT.match(self._source, end):
            end = supplement.end()
        is_label = target in self._document.labels or _LABEL_PREFIX.match(target)
        is_address = self._source[start - 1 : start].isalnum() and "." in target
        (self._flow.add_stand_in if is_label or is_address else self._flow.add_citation)(start, end)
        return end
