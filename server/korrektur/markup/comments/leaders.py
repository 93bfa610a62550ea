"""Gathers comments into runs of lines without their delimiters and leaders."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from korrektur.markup.comments.tokens import Kind, Token

_LINE = regex.compile(r"(?<![^\r\n])(?!(?<=\r)\n)[^\r\n]*+|\G[^\r\n]++")
_LEADER = regex.compile(r"/{2,}+(?:!<?|<)?|#++:?|-{2,}+")
_OPENING = regex.compile(r"""/\*(?:\*+(?!/)|!)?<?|--\[=*+\[-*+|[rRuU]?(?:"{3}|'{3}|["'])""")
_CLOSING = regex.compile(r"""(?r)\*+/|-*\]=*\]""")
_STAR = regex.compile(r"[ \t]*+\*(?:\*(?!\*?\w))*")
_BOX_EDGE = regex.compile(r"(?r)[ \t](?:[-=*#/]{3,}|[*#]+|//|\\)|\\")
_MARGIN = regex.compile(r"\s*+(?:>(?!\S)\s*+)?")  # with the mark of a Markdown quote
_NEXT_LINE = regex.compile(r"[ \t]*+(?:\r\n?|\n)[ \t]*+")
_CODE_BEFORE = regex.compile(r"(?<=[^\s\ufeff][ \t]*)")
_TAB = 4


class Line(NamedTuple):
    text: str  # without space at either end
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, characters: int) -> "Line":
        text = self.text[characters:].lstrip()
        return Line(text, self.end - len(text), self.indent)


class Comment(NamedTuple):
    opening: str  # such as "///" or "/**"
    lines: list[Line]
    end: int


def gather(tokens: Iterable[Token], source: str) -> Iterator[Comment]:
    run = Comment("", [], 0)
    column = 0
    for token in tokens:
        if token.kind in (Kind.CODE, Kind.STRING):
            continue
        leader = _LEADER.match(source, token.start) if token.kind is Kind.LINE_COMMENT else None
        is_next = leader and leader[0][:2] == run.opening[:2] and _NEXT_LINE.fullmatch(source, run.end, token.start)
        if not (leader and is_next and _continues(run, leader, column, source)):
            if run.lines:
                yield _dedented(run)
            run = Comment(leader[0] if leader else "", [], 0)
            column = _trailing_column(token, source) if leader else 0
        if leader:
            first_line = _LINE.match(source, leader.end(), token.end)
            run.lines.append(_line(source, leader.end(), first_line.end() if first_line else leader.end()))
            run = run._replace(end=token.end)
        else:
            yield _block(token, source)
    if run.lines:
        yield _dedented(run)


def _continues(run: Comment, leader: "regex.Match[str]", column: int, source: str) -> bool:
    """A comment that follows code goes on only straight below itself. Lua's `---` goes on with `--`."""
    is_alike = leader[0] == run.opening or (run.opening[0] == "-" and leader[0] == "--")
    return is_alike and (not column or abs(_column(source, leader.start()) - column) <= _TAB)


def _trailing_column(token: Token, source: str) -> int:
    return _column(source, token.start) if _CODE_BEFORE.match(source, token.start) else 0


def _column(source: str, position: int) -> int:
    before = source[max(0, position - 400) : position]
    return len(before[max(map(before.rfind, "\r\n\ufeff")) + 1 :].expandtabs(_TAB))


def _block(token: Token, source: str) -> Comment:
    opening = _OPENING.match(source, token.start, token.end)
    assert opening
    start, end = opening.end(), token.end
    if token.is_closed and token.kind is Kind.DOCSTRING:
        end -= len(opening[0].lstrip("rRuU"))
    elif closing := token.is_closed and _CLOSING.match(source, start, end):
        end = closing.start()
    spans = [match.span() for match in _LINE.finditer(source, start, end)]
    first = [_line(source, *spans.pop(0))._replace(indent=0)] if spans and spans[0][0] == start else []
    stars = [_STAR.match(source, *span) if opening[0][0] == "/" else None for span in spans]
    if not token.is_closed:  # the rest is code that it has swallowed
        spans = spans[: [*stars, None].index(None)]
    filled = [star for star, span in zip(stars, spans, strict=False) if source[span[0] : span[1]].strip()]
    if 2 * sum(map(bool, filled)) > len(filled):  # fewer are bullets
        spans = [(star.end() if star else left, right) for star, (left, right) in zip(stars, spans, strict=False)]
    rest = _dedented(Comment(opening[0], [_line(source, *span) for span in spans], token.end))
    return rest._replace(lines=first + rest.lines)


def _line(source: str, start: int, end: int) -> Line:
    whole = source[start:end].rstrip()
    if edge := _BOX_EDGE.match(whole):
        whole = whole[: edge.start()].rstrip() if any(map(str.isalnum, whole)) else whole
    text = _MARGIN.sub("", whole, count=1)
    margin = whole[: len(whole) - len(text)]
    return Line(text, start + len(margin), len(margin.replace("> ", "").expandtabs(_TAB)))


def _dedented(comment: Comment) -> Comment:
    margin = min((line.indent for line in comment.lines if line.text), default=0)
    return comment._replace(lines=[line._replace(indent=max(0, line.indent - margin)) for line in comment.lines])
