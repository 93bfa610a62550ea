"""The attributes whose values people read: `alt` and `title`."""

from dataclasses import replace

import regex

from korrektur.markup.html import elements
from korrektur.markup.html.elements import KNOWN, Attributes
from korrektur.markup.html.entities import add_with_entities
from korrektur.markup.html.templates import TEMPLATE_TAG
from korrektur.markup.prose import Dialect, ProseBuilder

_MAY_HAVE_ONE = regex.compile(r"(?i)\s(?:alt|title)\s*+=")
_ATTRIBUTE = regex.compile(
    r"""(?P<name>[^\s"'<>/=]++)(?:\s*+=\s*+(?:"(?P<text>[^"]*+)"|'(?P<text>[^']*+)'|\{[^{}]*+\}|[^\s>]*+))?"""
)
# A lone word is mostly a file's name or an identifier. A formula's picture has its LaTeX for a text.
_PROSE = regex.compile(r"(?![^\\]*+\\|(?s:.*)\n[ \t]*+>)\s*+(?:\S++\s++\S|\p{Lu}[\p{Ll}\p{M}]++[.?!]?\s*+\Z)")
_CODE = regex.compile(r"\x00++|`[^`]++`|\{[^{}]*+\}|\$[^\s$][^$]*+\$|(?:<|&lt;)/?[a-zA-Z][^<>&]*+(?:>|&gt;)")
_SHOWN_AS_OTHER_THAN_TEXT = ("img", "input", "iframe", "video", "audio")
_TITLE_IS_A_NAME = ("link", "meta")
_ESCAPES = {'"': "&quot;", "'": "&#39;"}


def add_attributes(builder: ProseBuilder, source: str, start: int, end: int, name: str, attributes: Attributes) -> None:
    """Each is a block of its own, which leaves the sentence around the tag whole."""
    if name not in KNOWN or name in _TITLE_IS_A_NAME or not _MAY_HAVE_ONE.search(source, start, end):
        return
    is_code = elements.is_opaque("span" if name in _SHOWN_AS_OTHER_THAN_TEXT else name, attributes)
    if is_code or elements.is_translated(name, attributes) is False:
        return
    tag = TEMPLATE_TAG.sub(lambda template: "\0" * len(template[0]), source[start:end])
    for attribute in _ATTRIBUTE.finditer(tag):
        if attribute["name"].lower() in ("alt", "title") and _PROSE.match(attribute["text"] or ""):
            _add_value(builder, source, attribute, start, elements.language_of(attributes))


def _add_value(
    builder: ProseBuilder, source: str, attribute: "regex.Match[str]", offset: int, language: str | None
) -> None:
    outer_dialect, outer_language = builder.dialect, builder.language
    tag, (position, end) = attribute.string, attribute.span("text")
    builder.dialect = _dialect_within(tag[end], outer_dialect)
    builder.begin_aside()
    builder.declare_language(outer_language if language is None else language)
    for code in _CODE.finditer(tag, position, end):
        add_with_entities(builder, source, offset + position, offset + code.start())
        builder.add_stand_in(offset + code.start(), offset + code.end())
        position = code.end()
    add_with_entities(builder, source, offset + position, offset + end)
    builder.end_aside(is_fragment=True)
    builder.dialect = outer_dialect
    builder.declare_language(outer_language)


def _dialect_within(quote: str, outer: Dialect) -> Dialect:
    def escape(text: str) -> str:
        return (outer.escape(text) if outer.escape else text).replace(quote, _ESCAPES[quote])

    return replace(outer, escape=escape)
