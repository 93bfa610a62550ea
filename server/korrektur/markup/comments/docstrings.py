"""Finds the strings of a Python file that are documentation: those that are whole statements."""

from collections.abc import Iterator

import regex

from korrektur.markup.comments.tokens import Kind, Token

_OPENING = regex.compile(r"""[rRuU]?(?P<quotes>"{3}|'{3}|["'])""")
_STATEMENT_END = regex.compile(r"[ \t]*+(?:[#;\r\n]|\Z)")
_DEFINITION = regex.compile(r"(?<![^\r\n\ufeff])[ \t]*+(?:async[ \t]++)?(?:def|class)[ \t]++\w++[ \t]*+[(:\[]")
_STRUCTURE = regex.compile(r"[()\[\]{}:]")
_LINE_START = regex.compile(r"(?<=(?<!\\\r?)[\r\n][ \t\f]*)")


def mark_docstrings(tokens: list[Token], source: str) -> Iterator[Token]:
    # Past a missing quote, code and strings have changed places.
    is_balanced = not tokens or tokens[-1].is_closed
    depth, is_first_statement, is_in_header = 0, True, False
    for token in tokens:
        if token.kind is Kind.CODE and (code := source[token.start : token.end].strip(" \t\f\r\n\ufeff")):
            # A definition is never within brackets, so it makes up for one that was left open.
            if headers := [*_DEFINITION.finditer(source, token.start, token.end)]:
                depth, is_in_header, code = 0, True, source[headers[-1].start() : token.end].rstrip()
            is_first_statement = False
            for sign in _STRUCTURE.finditer(code):
                depth = max(0, depth + (sign[0] in "([{") - (sign[0] in ")]}"))
                if is_in_header and not depth and sign[0] == ":":
                    is_first_statement, is_in_header = sign.end() == len(code), False
        elif token.kind is Kind.STRING:
            if not depth and _is_docstring(token, source, is_first_statement, is_balanced):
                token = token._replace(kind=Kind.DOCSTRING)
            is_first_statement = False
        yield token


def _is_docstring(token: Token, source: str, is_first_statement: bool, is_balanced: bool) -> bool:
    opening = _OPENING.match(source, token.start)
    if not opening or not _STATEMENT_END.match(source, token.end):
        return False
    if not token.is_closed:
        return is_first_statement
    if not source.endswith(opening["quotes"], opening.end(), token.end):
        return False
    if not is_balanced:
        return is_first_statement and not _DEFINITION.search(source, token.start, token.end)
    return is_first_statement or (len(opening["quotes"]) > 1 and bool(_LINE_START.match(source, token.start)))
