"""Puts the prose of each passage into the flow."""

from contextlib import ExitStack

import regex

from korrektur.markup.anchors import Linked
from korrektur.markup.flow import Flow
from korrektur.markup.front_matter import language_tag
from korrektur.markup.lightweight.fixes import Dialects
from korrektur.markup.lightweight.scanning import Piece, Role
from korrektur.markup.lightweight.syntax import Kind, Syntax
from korrektur.markup.prose import DEFAULT_DIALECT, Prose

_WORDS = regex.compile(r"(?P<space>\s++)|\S++(?: \S++)*+")


def read_passages(source: str, syntax: Syntax, linked: Linked, *, has_front_matter: bool = False) -> list[Prose]:
    flow, dialects = Flow(source, DEFAULT_DIALECT), Dialects(source, syntax, linked)
    body = flow.add_front_matter() if has_front_matter else 0
    for passage in syntax.passages(" " * (body - 1) + "\n" + source[body:] if body > 1 else source):
        kind, start, end, is_quote = passage
        if kind is Kind.LANGUAGE:
            flow.declare_language(language_tag(source[start:end]))
        elif kind is Kind.COMMENT:
            flow.add_comment(start, end, source[start:end])
        elif kind is Kind.DISPLAY:
            flow.may_end_block()
        else:
            flow.use_dialect(dialects.of(passage))
            with flow.block_quote(is_quote), flow.block(is_fragment=kind is not Kind.PARAGRAPH):
                _add_passage(flow, source, start, end, syntax.scanner(source[start:end]).pieces())
    return flow.finish()


def _add_passage(flow: Flow, source: str, offset: int, last: int, pieces: list[Piece]) -> None:
    notes: list[ExitStack] = []
    position = offset
    for piece in pieces:
        start, end = offset + piece.start, offset + piece.end
        _add_words(flow, source, position, start)
        position = end
        match piece.role:
            case Role.STAND_IN:
                flow.add_stand_in(start, end)
            case Role.CHARACTER if piece.character.isspace():
                flow.add_space(start, end)
            case Role.CHARACTER if piece.character:
                flow.add_substitute(piece.character, start, end)
            case Role.NOTE_MARK:
                flow.add_note_mark()
            case Role.NOTE_START:
                flow.add_note_mark()
                notes.append(ExitStack())
                notes[-1].enter_context(flow.aside(is_fragment=True))
            case Role.NOTE_END:
                notes.pop().close()
            case Role.CITATION:
                flow.add_citation(start, end, is_parenthetical=True)
            case Role.LINE_BREAK:
                flow.may_end_block()
            case Role.DISPLAY:
                flow.add_display(start, end)
            case Role.COMMENT:
                flow.add_comment(start, end, source[start:end])
    _add_words(flow, source, position, last)


def _add_words(flow: Flow, source: str, start: int, end: int) -> None:
    for match in _WORDS.finditer(source, start, end):
        (flow.add_space if match["space"] else flow.add_text)(*match.span())
