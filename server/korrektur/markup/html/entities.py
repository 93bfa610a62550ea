"""Character references, as HTML and Markdown have them."""

from functools import cached_property
from html import unescape
from html.entities import codepoint2name, html5

import regex

from korrektur.markup.prose import ProseBuilder

ENTITY = regex.compile(r"&(?:#\d{1,7}+|#[xX][\da-fA-F]{1,6}+|(?P<name>[a-zA-Z][a-zA-Z\d]{1,31}+))(?P<closed>;)?")


def is_entity(match: "regex.Match[str]") -> bool:
    """Only a few old names work without their semicolon; "R&D" and "AT&T" are text."""
    return bool(match["closed"]) or not match["name"] or match["name"] in html5


def add_entity(builder: ProseBuilder, text: str, start: int, end: int) -> None:
    if text.isspace():
        builder.add_space(start, end)
    elif len(text) > 1:
        builder.add_stand_in(start, end)
    elif text and text.isprintable():
        builder.add_substitute(text, start, end)


def add_with_entities(builder: ProseBuilder, source: str, start: int, end: int) -> None:
    for entity in filter(is_entity, ENTITY.finditer(source, start, end)):
        builder.add_text(start, entity.start())
        add_entity(builder, unescape(entity[0]), *entity.span())
        start = entity.end()
    builder.add_text(start, end)


class EntitySpelling:
    """Writes new characters as entities where the document does."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __call__(self, text: str) -> str:
        return "".join(character if character.isascii() else self._spelled(character) for character in text)

    def _spelled(self, character: str) -> str:
        if character in self._source:
            return character
        if character in self._used:
            return self._used[character]
        model = next((entity for text, entity in self._used.items() if text.isalpha()), None)
        if not model or not self._source.removeprefix("\ufeff").isascii():
            return character
        name = None if "#" in model else codepoint2name.get(ord(character))
        return f"&{name};" if name else f"&#{ord(character)};"

    @cached_property
    def _used(self) -> dict[str, str]:
        entities = dict.fromkeys(match[0] for match in ENTITY.finditer(self._source) if match["closed"])
        return {text: entity for entity in entities if not (text := unescape(entity)).isascii()}
