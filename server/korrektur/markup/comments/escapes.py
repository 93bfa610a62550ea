"""The escapes in a docstring that is not raw."""

import regex

from korrektur.markup.code_points import character_of
from korrektur.markup.prose import ProseBuilder

_ESCAPE = regex.compile(
    r"""(?P<gap>(?:\\[nrt])++)|\\(?P<quote>['"])|(?P<character>\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|N\{[\w -]++\}))|\\."""
)
_CHUNK = regex.compile(rf"(?:{_ESCAPE.pattern}|\S)++")
# Unlike a path, a formula, a pattern, or an escape that is itself the subject.
_WORDS = regex.compile(
    r"""(?! [A-Za-z]:\\ | ['"] | \\[nrt]\p{Ll} ) (?= (?:\\.|[^\w\\])*+ \p{L} )
    (?: [\p{L}\p{M}\d.,;:?!()'"’-] | \\[nrt'"] | \\x\w\w | \\u\w{4} | \\N\{[\w\ -]++\} )++""",
    regex.VERBOSE,
)


def add_unescaped(builder: ProseBuilder, source: str, start: int, end: int) -> None:
    """What stays escaped is later taken for code."""
    chunks = _CHUNK.finditer(source, start, end) if source.find("\\", start, end) >= 0 else ()
    for chunk in (it for it in chunks if "\\" in it[0] and _WORDS.fullmatch(it[0])):
        for escape in _ESCAPE.finditer(source, *chunk.span()):
            builder.add_text(start, escape.start())
            start = escape.end()
            if not escape["gap"]:
                builder.add_substitute(escape["quote"] or character_of(escape[0]), *escape.span())
            elif escape[0].count("n") > 1 or ("n" in escape[0] and source[start:end].lstrip()[:1].isupper()):
                builder.end_block()
            else:
                builder.add_space(*escape.span())
    builder.add_text(start, end)
