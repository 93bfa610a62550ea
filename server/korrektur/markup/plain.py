"""Plain text: paragraphs that may be hard-wrapped, with lists and quoted mail."""

from itertools import groupby, pairwise

import regex

from korrektur.markup.prose import Prose, ProseBuilder

_LINE = regex.compile(
    r"""
    (?P<indent> [\ \t\ufeff>]*+ )
    (?P<marker> (?: [-*+•–] | \#{1,6} | \(?(?:\d{1,3}|[a-z])\) | \d{1,3}\.(?!\s+\p{Ll}) ) [\ \t]++ )?
    (?P<text> [^\r\n\f\v\x85\u2028\u2029]*+ ) (?: \r\n | (?s:.) | \Z )
    """,
    regex.VERBOSE,
)
_RULE = regex.compile(r"[-=~*_#\s\p{Cc}]*")
_CODE = regex.compile(r"`[^`]++`")
_NARROWEST_WRAP = 40
_FULL_LINE_SHARE = 0.75


def read_plain(source: str) -> list[Prose]:
    builder = ProseBuilder(source)
    for is_blank, group in groupby(_LINE.finditer(source), key=lambda line: bool(_RULE.fullmatch(line["text"]))):
        if is_blank:
            continue
        lines = list(group)
        width = max(_NARROWEST_WRAP, *map(_length, lines))
        is_item = False
        for line, following in pairwise([*lines, None]):
            assert line is not None
            is_item |= bool(line["marker"])
            end = line.start("text") + len(line["text"].rstrip())
            builder.add_text(line.start("text"), end, except_for=_CODE)
            if following and _wraps(line, following, width):
                builder.add_line_break(end, following.start("text"))
            else:
                builder.end_block(is_fragment=is_item)
                is_item = False
    return builder.blocks


def read_lines(source: str) -> list[Prose]:
    """A paragraph for each line, whatever it holds."""
    builder = ProseBuilder(source)
    for line in regex.finditer(r"[^\r\n]+", source):
        builder.add_text(*line.span())
        builder.end_block()
    return builder.blocks


def _length(line: "regex.Match[str]") -> int:
    return line.end("text") - line.start()


def _wraps(line: "regex.Match[str]", following: "regex.Match[str]", width: int) -> bool:
    """Whether the line ends for lack of room, unlike a title, a greeting, a list item or a quotation."""
    if following["marker"] or line["indent"].count(">") != following["indent"].count(">"):
        return False
    next_word = following["text"].split(maxsplit=1)[0]
    is_open = next_word[0].islower() or (next_word[0].isdigit() and line["text"].rstrip()[-1].islower())
    return is_open or _length(line) + len(next_word) >= _FULL_LINE_SHARE * width
