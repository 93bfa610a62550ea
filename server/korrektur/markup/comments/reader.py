"""Leads a source file through the steps: tokens, comments, paragraphs, prose."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial

import regex

from korrektur.markup.comments.code import is_licence
from korrektur.markup.comments.docstrings import mark_docstrings
from korrektur.markup.comments.escapes import add_unescaped
from korrektur.markup.comments.inline import copy_prose
from korrektur.markup.comments.layout import paragraphs
from korrektur.markup.comments.leaders import Comment, Line, gather
from korrektur.markup.comments.lexers import lex
from korrektur.markup.comments.names import Names
from korrektur.markup.comments.rustdoc import read_rustdoc
from korrektur.markup.comments.safety import dialect_within
from korrektur.markup.comments.scripts import parse
from korrektur.markup.comments.shell import lex_shell
from korrektur.markup.comments.tokens import Kind, Token
from korrektur.markup.directives import DIRECTIVE
from korrektur.markup.licences import licence_blocks
from korrektur.markup.prose import Prose, ProseBuilder

_RUSTDOC = ("///", "//!", "/**", "/*!")
_CGO_IMPORT = regex.compile(r'\s*+import[\s(]++"C"')
_FARTHEST_IMPORT = 200
_EXPECTED_OUTPUT = regex.compile(r"(?i)(?:unordered )?output:")
_GO_DECLARATION = regex.compile(r"\s*+(?:(?:func|type|var|const)\s++(?:\([^()]{0,200}+\)\s*+)?)?(?P<name>\w++)")


def read_comments(source: str, language: str) -> list[Prose]:
    tokens = _tokens(source, language)
    names = Names(source[token.start : token.end] for token in tokens if token.kind is Kind.CODE)
    builder = ProseBuilder(source)
    for comment in gather(tokens, source):
        if language == "go" and _is_part_of_go_program(comment, source):
            continue
        builder.dialect = dialect_within(comment.opening)
        directives = deque(line for line in comment.lines if DIRECTIVE.match(line.text))
        blocks = list(_blocks(comment, source, language))
        licence = licence_blocks([prose.text for prose in blocks])
        for index, prose in enumerate(blocks):
            _obey(directives, prose.starts[0], builder)
            builder.is_quoted = index in licence
            if not is_licence(prose.text):
                copy_prose(prose, builder, names)
        _obey(directives, comment.end, builder)
    return builder.blocks


def _tokens(source: str, language: str) -> list[Token]:
    if language in ("javascript", "typescript", "tsx"):
        return list(parse(source, language))
    if language == "shell":
        return list(lex_shell(source))
    tokens = list(lex(source, language))
    return list(mark_docstrings(tokens, source)) if language == "python" else tokens


def _is_part_of_go_program(comment: Comment, source: str) -> bool:
    """The C code of cgo, or the output that an example is tested against."""
    is_output = bool(comment.lines) and _EXPECTED_OUTPUT.match(comment.lines[0].text)
    # Without an end, a failed match would search the rest of the file for the word.
    return bool(is_output or _CGO_IMPORT.match(source, comment.end, comment.end + _FARTHEST_IMPORT))


def _obey(directives: deque[Line], position: int, builder: ProseBuilder) -> None:
    while directives and directives[0].start < position:
        line = directives.popleft()
        builder.add_comment(line.start, line.end, line.text)


def _blocks(comment: Comment, source: str, language: str) -> Iterator[Prose]:
    """They still hold inline markup, except in Rust's documentation."""
    lines: Sequence[Line] = [line._replace(text="") if DIRECTIVE.match(line.text) else line for line in comment.lines]
    if language == "rust" and comment.opening in _RUSTDOC and lines:
        yield from read_rustdoc(lines, source)
        return
    declaration = _GO_DECLARATION.match(source, comment.end) if language == "go" else None
    builder = ProseBuilder(source)
    has_escapes = comment.opening.lstrip("uU").startswith(("'", '"'))
    add_text = partial(add_unescaped, builder, source) if has_escapes else builder.add_text
    for paragraph in paragraphs(lines, language):
        end = 0
        for line, is_prose in paragraph:
            if end:
                builder.add_line_break(end, line.start)
            start = line.start
            # Go's documentation opens with the name of what it describes, which is often a word.
            if is_prose and not end and declaration and line.text.startswith(declaration["name"] + " "):
                start += len(declaration["name"])
                builder.add_stand_in(line.start, start)
            (add_text if is_prose else builder.add_stand_in)(start, line.end)
            end = line.end
        builder.end_block()
    yield from builder.blocks
