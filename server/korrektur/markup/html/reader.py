"""Follows the open elements of a page, including those whose end tags are left out."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import regex

from korrektur.markup.front_matter import read_front_matter
from korrektur.markup.html import elements
from korrektur.markup.html.attributes import add_attributes
from korrektur.markup.html.elements import BLOCKS, CONTROLS, DISPLAYS, FRAGMENTS, KNOWN, VOID
from korrektur.markup.html.entities import EntitySpelling, add_with_entities
from korrektur.markup.html.templates import TEMPLATE_TAG, add_template_tag, add_unknown
from korrektur.markup.html.tokens import Token, tokenize
from korrektur.markup.prose import Dialect, Prose, ProseBuilder

_MARKUP = regex.compile(r"<[a-zA-Z/!?%]|\{[{%#]")
_MATH_OR_CODE = regex.compile(
    r"""
      \\\( (?: (?! \\[()] ) . )*+ \\\) | \\\[ (?: (?! \\[\[\]] ) . )*+ \\\] | \$\$ [^$]++ \$\$
    | ` [^`'\n]++ ` | &lt; /? [a-zA-Z] [\w:@./-]*+ &gt; | \{ [^{}\n]*+ \}
    """,
    regex.VERBOSE | regex.DOTALL,
)
_CELLS = ("td", "th")
# The open elements that a start tag closes, and those that shield them from it.
_IMPLIED_ENDS = {
    "li": (("li",), ("ul", "ol", "menu")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
    **dict.fromkeys(_CELLS, (_CELLS, ("table",))),
    "tr": (("tr", "caption", *_CELLS), ("table",)),
    **dict.fromkeys(("tbody", "tfoot"), (("thead", "tbody", "tr", "caption"), ("table",))),
    **dict.fromkeys(("rt", "rp"), (("rt", "rp"), ("ruby",))),
    "option": (("option",), ()),
    "body": (("head",), ()),
}
_PARAGRAPH_END = (("p",), ("button", "object", "svg", "template", *_CELLS))


class _Element(NamedTuple):
    name: str = ""
    language: str = ""
    is_code: bool = False
    is_translated: bool = True
    is_fragment: bool = False

    @property
    def is_prose(self) -> bool:
        return self.is_translated and not self.is_code


def read_html(source: str) -> list[Prose]:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source
        dialect = Dialect(EntitySpelling(source), reserved="<>&{}", forbidden=_MARKUP, has_flanking_marks=False)
        self._builder = ProseBuilder(source, dialect)
        self._body_start = read_front_matter(source, self._builder)
        self._template_tags = list(TEMPLATE_TAG.finditer(source, self._body_start))
        self._open = [_Element(language=self._builder.language)]
        self._depths: defaultdict[str, list[int]] = defaultdict(list)
        self._is_only_link = False

    def read(self) -> list[Prose]:
        for token in tokenize(self._without_templates()):
            if token.kind == "text":
                self._add_text(max(token.start, self._body_start), token.end)
            elif token.kind == "comment":
                text = self._source[token.start : token.end].removeprefix("<!--").removesuffix("-->")
                self._builder.add_comment(token.start, token.end, text)
            elif token.kind == "end":
                self._end(token)
            elif token.kind != "declaration":
                self._start(token)
        self._end_block()
        return sorted(self._builder.blocks, key=lambda block: block.starts[0])

    def _without_templates(self) -> str:
        pieces, position = [" " * self._body_start], self._body_start
        for tag in self._template_tags:
            pieces += [self._source[position : tag.start()], "_" * len(tag[0])]
            position = tag.end()
        return "".join(pieces) + self._source[position:]

    def _start(self, tag: Token) -> None:
        if tag.name in BLOCKS and tag.name not in CONTROLS:
            self._close_nearest(*_PARAGRAPH_END)
        if tag.name in _IMPLIED_ENDS:
            self._close_nearest(*_IMPLIED_ENDS[tag.name])
        parent = self._open[-1]
        translation = elements.is_translated(tag.name, tag.attributes)
        language = elements.language_of(tag.attributes)
        element = _Element(
            tag.name,
            parent.language if language is None else language,
            parent.is_code or elements.is_opaque(tag.name, tag.attributes),
            parent.is_translated if translation is None else translation,
            parent.is_fragment or tag.name in FRAGMENTS or tag.name in CONTROLS,
        )
        if parent.is_prose:
            self._show(tag, element)
            add_attributes(self._builder, self._source, tag.start, tag.end, tag.name, tag.attributes)
        if tag.kind == "start" and tag.name not in VOID:
            self._depths[tag.name].append(len(self._open))
            self._open.append(element)
            if element.language != parent.language:
                self._builder.declare_language(element.language)

    def _show(self, tag: Token, element: _Element) -> None:
        builder = self._builder
        if tag.name in BLOCKS or (tag.name == "a" and self._is_only_link):  # links in a row are a menu
            self._end_block()
        if tag.name == "a":
            self._is_only_link = not builder.tail
        if tag.name == "br":
            elements.add_hard_break(builder, self._source, tag.start, tag.end, is_fragment=element.is_fragment)
        elif not element.is_prose:
            elements.add_opaque(builder, tag.name, tag.attributes, tag.start, tag.end)
        elif tag.kind == "empty" and tag.name not in KNOWN:
            add_unknown(builder, self._source, tag.start, tag.end)

    def _end(self, tag: Token) -> None:
        if depths := self._depths.get(tag.name):
            self._close_from(depths[-1])
        elif tag.name in BLOCKS or tag.name == "br":
            self._end_block()

    def _close_nearest(self, names: tuple[str, ...], shields: tuple[str, ...]) -> None:
        shield = max((self._depths[name][-1] for name in shields if self._depths[name]), default=0)
        exposed = [self._depths[name][-1] for name in names if self._depths[name] and self._depths[name][-1] > shield]
        if exposed:
            self._close_from(min(exposed))

    def _close_from(self, depth: int) -> None:
        while len(self._open) > depth:
            element, parent = self._open[-1], self._open[-2]
            if element.name in BLOCKS and (element.is_prose or parent.is_prose):
                self._end_block()
                if element.name in DISPLAYS or not element.is_prose:
                    self._builder.resume_sentence()
            self._depths[self._open.pop().name].pop()
            if element.language != parent.language:
                self._builder.declare_language(parent.language)

    def _end_block(self) -> None:
        self._builder.is_block_quote = bool(self._depths["blockquote"])
        self._builder.end_block(is_fragment=self._open[-1].is_fragment)
        self._is_only_link = False

    def _add_text(self, start: int, end: int) -> None:
        if not self._open[-1].is_prose:
            return
        if not self._depths["a"] and not self._source[start:end].isspace():
            self._is_only_link = False
        first, last = (bisect_left(self._template_tags, edge, key=lambda tag: tag.start()) for edge in (start, end))
        for tag in self._template_tags[first:last]:
            self._add_characters(start, tag.start())
            add_template_tag(self._builder, tag)
            start = tag.end()
        self._add_characters(start, end)

    def _add_characters(self, start: int, end: int) -> None:
        for formula in _MATH_OR_CODE.finditer(self._source, start, end):
            add_with_entities(self._builder, self._source, start, formula.start())
            self._builder.add_stand_in(*formula.span())
            start = formula.end()
        add_with_entities(self._builder, self._source, start, end)
