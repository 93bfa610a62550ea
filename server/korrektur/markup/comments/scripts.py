"""JavaScript and TypeScript, where only a parser can tell a comment from a regular expression or from JSX text."""

from collections.abc import Iterator

import regex
import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Point, Tree

from korrektur.markup.comments.lexers import lex
from korrektur.markup.comments.tokens import Kind, Token

_GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_NOT_ASCII = regex.compile(r"(?P<end>[\u2028\u2029]|\r(?!\n))|(?P<space>[^\S\x01-\x7f]|[\0\ufeff])|[^\0-\x7f]")
# It closes an open comment, whose end the parser would otherwise seek anew from every `/*` within it.
_LAST_COMMENT = "\n/**/"
_CHUNK = 1024
_MOST_PASSES = 100
_SPARE_CHUNKS = 100


def parse(source: str, language: str) -> Iterator[Token]:
    """The comments, and the names in the code."""
    tree = _tree(_byte_for_character(source + _LAST_COMMENT), language)
    if not tree:
        yield from lex(source, "javascript")
        return
    for node in _leaves(tree):
        start, end = node.start_byte, min(node.end_byte, len(source))
        if node.type.endswith(("identifier", "identifier_pattern")):
            yield Token(Kind.CODE, start, end)
        elif node.type == "comment" and source.startswith("/*", start):
            yield Token(Kind.BLOCK_COMMENT, start, end, is_closed=end == node.end_byte)
        elif node.type == "comment" and source.startswith("//", start):
            yield Token(Kind.LINE_COMMENT, start, end - (source[end - 1] == "\r"))


def _tree(text: bytes, language: str) -> Tree | None:
    """None if the parser goes over the text too often, as it does from every `/[` in a line of them."""
    budget = _MOST_PASSES * (len(text) // _CHUNK + _SPARE_CHUNKS)

    def read(offset: int, _: Point) -> bytes:
        nonlocal budget
        budget -= 1
        return text[offset : offset + _CHUNK] if budget > 0 else b""

    tree = Parser(Language(_GRAMMARS[language]())).parse(read)
    return tree if budget > 0 else None


def _byte_for_character(source: str) -> bytes:
    """With ASCII in place of all else, the parser's offsets count code points."""
    return _NOT_ASCII.sub(lambda match: "\n" if match["end"] else " " if match["space"] else "_", source).encode()


def _leaves(tree: Tree) -> Iterator[Node]:
    cursor = tree.walk()
    while True:
        if not cursor.goto_first_child():
            assert cursor.node
            yield cursor.node
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    return
