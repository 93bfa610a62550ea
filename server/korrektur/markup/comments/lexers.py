"""Lexers for the languages whose comments and strings can be found without parsing.

Pygments' own lexers and tree-sitter's grammars both take the end of `#define ALL "src/*"` for a comment, and need
quadratic time for some files. Here every rule that has matched its opening succeeds, so nothing is read twice.
Groups are atomic, not possessive: before Python 3.11.5, `re` matches a possessive group wrongly.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pygments.lexer import RegexLexer
from pygments.token import Comment, Name, String

from korrektur.markup.comments.tokens import Kind, Token

_OPEN_COMMENT = Comment.Multiline.Open
_OPEN_STRING = String.Open
_KINDS = {
    Name: Kind.CODE,
    String: Kind.STRING,
    _OPEN_STRING: Kind.STRING,
    Comment.Single: Kind.LINE_COMMENT,
    Comment.Multiline: Kind.BLOCK_COMMENT,
    _OPEN_COMMENT: Kind.BLOCK_COMMENT,
}
_ESCAPE = r"\\(?:\r\n|.)"
# Since Python 3.12 a replacement field may hold the quotes of the string around it.
_FIELD = r"""\{\{ | \{ (?>(?: [^{}"'] | "[^"\n]{0,200}+" | '[^'\n]{0,200}+' | \{[^{}]{0,200}+\} ){0,200}) \}"""


def _short_string(quote: str, escape: str = _ESCAPE) -> str:
    """It ends with its line at the latest."""
    return rf"{quote} (?>(?: {escape} | [^{quote}\r\n] )*) {quote}?"


def _long_string(quotes: str, prefix: str = "") -> list[tuple[Any, ...]]:
    return [(rf"{prefix} {quotes} (?>(?: \\. | (?!{quotes}) . )*) {quotes}", String), (rf"{quotes} .*", _OPEN_STRING)]


def _code(openers: str) -> list[tuple[Any, ...]]:
    """A word before a quote is left for the next round, since it may be a string's prefix."""
    return [(rf"""(?>(?: [^\w"'{openers}]++ | \w++ (?!["'\#]) )+) | \w++ | .""", Name)]


_STRINGS = [(_short_string('"'), String), (_short_string("'"), String)]
_SLASHES = (r"// [^\r\n]*+", Comment.Single)
_STARS = [(r"/\* .*? \*/", Comment.Multiline), (r"/\* .*", _OPEN_COMMENT)]
_C = [
    (r"// (?>(?: \\ [\ \t]*+ (?:\r\n?|\n) | [^\r\n] )*)", Comment.Single),
    *_STARS,
    (r"""(?:u8|[uUL])? R" ([^\s()\\]{0,16}+) \( .*? (?: \) \1 " | \Z )""", String),
    (r"(?<=include[\ \t]<) [^>\s]++ | \d (?>(?: '? \w )*)", String),
    *_STRINGS,
    *_code("/<"),
]
_RULES: dict[str, list[tuple[Any, ...]]] = {
    "c": _C,
    "cpp": _C,
    "go": [_SLASHES, *_STARS, (r"` [^`]*+ `?", String), *_STRINGS, *_code("/`")],
    "java": [_SLASHES, *_STARS, *_long_string('"""'), *_STRINGS, *_code("/")],
    # For the files that the parser gives up on. It guesses where a regular expression may begin, and knows no JSX.
    "javascript": [
        _SLASHES,
        *_STARS,
        (r"` (?>(?: \\. | [^`] )*) `?", String),
        (r"(?: (?<=[(,=:!&|?]) | (?<=[(,=:!&|?]\ ) ) / (?>(?: \\. | \[ [^\]\r\n]*+ | [^/\r\n] )*) /?", String),
        *_STRINGS,
        *_code("/`"),
    ],
    "lua": [
        (r"-- \[ (=*+) \[ .*? \] \1 \]", Comment.Multiline),
        (r"-- \[ =*+ \[ .*", _OPEN_COMMENT),
        (r"-- [^\r\n]*+", Comment.Single),
        (r"\[ (=*+) \[ .*? (?: \] \1 \] | \Z )", String),
        *((_short_string(quote, rf"\\z\s*+ | {_ESCAPE}"), String) for quote in "\"'"),
        *_code(r"\[-"),
    ],
    "python": [
        (r"\# [^\r\n]*+", Comment.Single),
        *(rule for quote in "\"'" for rule in _long_string(quote * 3, "(?i:[rbuft]{0,2})")),
        *(
            ("(?i:r?[ft]|[ft]r) (?!'{3}|\"{3})" + _short_string(quote, rf"\\(?=\{{) | {_ESCAPE} | {_FIELD}"), String)
            for quote in "\"'"
        ),
        *(("(?i:[rbu]{0,2}) (?!'{3}|\"{3})" + _short_string(quote), String) for quote in "\"'"),
        *_code(r"\#"),
    ],
    "rust": [
        _SLASHES,
        (r"/\*", _OPEN_COMMENT, "nested"),
        (r"""[bc]? r (\#*+) " .*? (?: " \1 | \Z )""", String),
        (r""" " (?>(?: \\. | [^"] )*) "? | ' (?: \\. [^'\s]{0,12}+ | [^\\'] ) ' """, String),
        *_code("/"),
    ],
}
_NESTED = [(r"/\*", Comment, "#push"), (r"\*/", Comment, "#pop"), (r"[^*/]++ | .", Comment)]


def lex(source: str, language: str) -> Iterator[Token]:
    pieces = _lexer(language).get_tokens_unprocessed(source)
    for start, token_type, text in pieces:
        end, is_closed = start + len(text), token_type not in (_OPEN_COMMENT, _OPEN_STRING)
        if language == "rust" and not is_closed:
            depth = 1
            while depth and end < len(source):
                position, _, piece = next(pieces)
                depth += (piece == "/*") - (piece == "*/")
                end = position + len(piece)
            is_closed = not depth
        yield Token(_KINDS[token_type], start, end, is_closed)


@cache
def _lexer(language: str) -> RegexLexer:
    class Lexer(RegexLexer):
        flags = re.VERBOSE | re.DOTALL
        tokens = {"root": _RULES[language], "nested": _NESTED}

    return Lexer()
