"""The values in front matter that a reader of the page gets to see."""

import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import regex
import yaml

from korrektur.edits import Edit
from korrektur.markup.code_points import character_of
from korrektur.markup.prose import Dialect, ProseBuilder

_KEY = r"(?<![^\r\n])(?i:title|subtitle|description|summary|abstract)[ \t]*+"
_YAML_ENTRY = regex.compile(rf"{_KEY}:[^\r\n]*+(?:[\r\n]++[ \t][^\r\n]*+)*+")
_TOML_ENTRY = regex.compile(
    rf"""{_KEY}=[ \t]*+(?P<quotes>"{{3}}|'{{3}}|["'])(?P<text>(?s:(?:\\"|.){{0,4000}}?))(?P=quotes)(?!["'])"""
)
_TOML_TABLE = regex.compile(r"(?<![^\r\n])\[|\Z")
_REST_OF_LINE = regex.compile(r"[^\r\n]*+")
_LONGEST_ENTRY = 10_000

_MARKUP = r"""
      (?P<code> `[^`]++` | \$[^\s$][^$]*+\$ | \{\{.*?\}\} | \{[^{}]*+\} | <[^<>\s][^<>]*+>
        | &\#?\w++; | \]\([^()\s]*+\) )
    | (?P<emphasis> (?<![\w*]) \*{1,2}+ (?=\w) | (?<=[\w.?!]) \*{1,2}+ (?![\w*]) )
    | (?P<paragraph> (?: \r\n?+ | \n ) [\ \t]*+ [\r\n] \s*+ (?: [-*]\ )? | [\r\n] \s*+ [-*]\  )
"""
_MACRO = r"(?P<code> \\++ \w*+ (?: \{[^{}]*+\} )*+ )"
_ESCAPES = r"""
      \\ (?P<quote> ["/] ) | (?P<character> \\ (?: x\w{2} | u\w{4} | U\w{8} ) )
    | (?P<paragraph> (?:\\n){2,}+ ) | (?P<space> \\[nrt_\ ] | (?<=\s) \\ [\r\n] \s*+ ) | (?P<joint> \\ [\r\n] \s*+ )
"""
_BARE, _DOUBLED, _ESCAPED = (
    regex.compile(f"{own} | {_MARKUP} | {_MACRO}", regex.VERBOSE) for own in ("(?!)", "'(?P<quote>')", _ESCAPES)
)
_RESERVED = "\\`*_<>{}[]$&#"


class _Value(NamedTuple):
    entry: "regex.Match[str]"
    start: int
    end: int
    syntax: "regex.Pattern[str]"
    escapes: dict[str, str]


def add_values(builder: ProseBuilder, source: str, end: int, *, is_toml: bool) -> None:
    outer_dialect = builder.dialect
    is_text = partial(_is_text, tomllib.loads if is_toml else _yaml_entry)
    for value in _toml_values(source, end) if is_toml else _yaml_values(source, end):
        if is_text(value.entry[0]):
            spell = partial(_spelled, str.maketrans(value.escapes))
            builder.dialect = Dialect(spell, _RESERVED, allows=partial(_stays_text, value.entry, is_text))
            _add_value(builder, source, value)
    builder.dialect = outer_dialect


def _yaml_values(source: str, end: int) -> Iterator[_Value]:
    for entry in _YAML_ENTRY.finditer(source, 0, end):
        scalar = _scalar_of(entry[0])
        if not (scalar and scalar.start_mark and scalar.end_mark):
            continue
        start, stop = entry.start() + scalar.start_mark.index, entry.start() + scalar.end_mark.index
        if scalar.style == "'":
            yield _Value(entry, start + 1, stop - 1, _DOUBLED, {"'": "''"})
        elif scalar.style == '"':
            yield _Value(entry, start + 1, stop - 1, _ESCAPED, {'"': '\\"'})
        else:
            header = _REST_OF_LINE.match(source, start, stop) if scalar.style else None  # as in "|-"
            yield _Value(entry, header.end() if header else start, stop, _BARE, {})


def _scalar_of(entry: str) -> yaml.ScalarToken | None:
    """If the value is one, and has neither a tag nor an anchor."""
    try:
        tokens = list(yaml.scan(entry))[4:] if len(entry) <= _LONGEST_ENTRY else []
    except (yaml.YAMLError, ValueError, OverflowError):
        return None
    match tokens:
        case [yaml.ValueToken(), yaml.ScalarToken() as scalar, yaml.BlockEndToken(), yaml.StreamEndToken()]:
            return scalar
    return None


def _yaml_entry(entry: str) -> object:
    return yaml.safe_load(entry) if _scalar_of(entry) else None


def _toml_values(source: str, end: int) -> Iterator[_Value]:
    table = _TOML_TABLE.search(source, 0, end)
    for entry in _TOML_ENTRY.finditer(source, 0, table.start() if table else end):
        is_literal = entry["quotes"][0] == "'"
        yield _Value(entry, *entry.span("text"), *((_BARE, {}) if is_literal else (_ESCAPED, {'"': '\\"'})))


def _is_text(load: Callable[[str], object], entry: str) -> bool:
    """Unlike a date, a number, or "no"."""
    try:
        table = load(entry)
    except (yaml.YAMLError, ValueError):
        return False
    return isinstance(table, dict) and [type(value) for value in table.values()] == [str]


def _stays_text(entry: "regex.Match[str]", is_text: Callable[[str], bool], edit: Edit, source: str) -> bool:
    """A draft's source is a later one than was read, so the entry's end is found anew."""
    found = entry.re.match(source, entry.start(), entry.end() + _LONGEST_ENTRY)
    return bool(
        found and is_text(source[found.start() : edit.start] + edit.replacement + source[edit.end : found.end()])
    )


def _spelled(escapes: dict[int, str], text: str) -> str:
    return text.translate(escapes)


def _add_value(builder: ProseBuilder, source: str, value: _Value) -> None:
    position = value.start
    for match in value.syntax.finditer(source, value.start, value.end):
        builder.add_text(position, match.start())
        position = match.end()
        match match.lastgroup:
            case "code":
                builder.add_stand_in(*match.span())
            case "quote":
                builder.add_substitute(match["quote"], *match.span())
            case "character":
                builder.add_substitute(character_of(match[0]), *match.span())
            case "space":
                builder.add_space(*match.span())
            case "paragraph":
                builder.end_block(is_fragment=True)
    builder.add_text(position, value.end)
    builder.end_block(is_fragment=True)
