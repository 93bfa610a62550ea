"""The YAML or TOML at the top of a page."""

import regex

from korrektur.markup.prose import ProseBuilder
from korrektur.registry import LANGUAGES

# Text between two rules is not front matter. While the closing line is missing, the lines that look like data are.
_FRONT_MATTER = regex.compile(
    r"""
    \ufeff?+ (?: \s*+ (?P<fence> --- (?= \s*+ (?: \#.*+\s*+ )*+ (?: [^\n:]++ : | --- | [{-] ) ) | \+\+\+ ) [\ \t\r]*+ \n
      (?: (?s:.*?) ^ (?: (?P=fence) | \.\.\. ) [\ \t\r]*+ $ | (?: (?: [\w-]++ \ ?[:=] | [\ \t]++ \S ) .*+ \n? )*+ ) )?
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_LANGUAGE = regex.compile(
    r"""^(?:lang|language)[ \t]*+[:=][ \t]*+["']?+([\w-]++)""", regex.MULTILINE | regex.IGNORECASE
)
_COMMENT = regex.compile(r"^#(.*)", regex.MULTILINE)
_TAG = regex.compile(r"[a-z]{2,3}(?:[-_][a-z\d]++)*+")
_NAMES = {
    **{name: code for code, entry in LANGUAGES.items() for name in entry.other_names},
    "british": "en-gb",
    "american": "en-us",
    **dict.fromkeys(("danish", "dansk"), "da"),
    **dict.fromkeys(("swedish", "svenska"), "sv"),
}
# A page about a program may use the same key for its language.
_PROGRAMMING = frozenset(("js", "jsx", "ts", "tsx", "go", "py", "rb", "rs", "sh", "cpp", "css", "lua", "php", "sql"))


def language_tag(name: str) -> str:
    """Of a language that a writer names by its tag or in a word, or nothing."""
    tag = _NAMES.get(name.lower(), name.lower())
    return tag if _TAG.fullmatch(tag) and tag not in _PROGRAMMING else ""


def read_front_matter(source: str, builder: ProseBuilder) -> int:
    """Declares its language, obeys its comments, adds its title and description, and returns where the body begins."""
    match = _FRONT_MATTER.match(source)
    end = match.end() if match else 0
    if (found := _LANGUAGE.search(source, 0, end)) and (tag := language_tag(found[1])):
        builder.declare_language(tag)
    for comment in _COMMENT.finditer(source, 0, end):
        builder.add_comment(*comment.span(), comment[1])
    if match and end:
        # Imported here, since its parsers would slow the start of every check.
        from korrektur.markup.front_matter_prose import add_values

        add_values(builder, source, end, is_toml=match["fence"] == "+++")
    return end
