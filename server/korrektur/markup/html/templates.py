"""The tags of template engines (Jinja, Liquid, Hugo, Handlebars, ERB, PHP), and shortcodes."""

import regex

from korrektur.markup.prose import ProseBuilder

# Each search for a closer stops at the next opener, which keeps the time linear, and at the end of a code sample.
TEMPLATE_TAG = regex.compile(
    r"""
    (?(DEFINE) (?P<inside> (?! </(?:script|style|pre|code)> | ``` ) . ) )
      (?P<listing> \{ (?:%-?|\{[<%]) \s*+ (?P<name> comment|highlight|code(?:block)?|mermaid|math|katex ) \b
          (?: (?! \{ (?:%-?|\{[<%]) \s*+ (?:end|/)?+ \s*+ (?P=name) \b ) . )*+
          \{ (?:%-?|\{[<%]) \s*+ (?:end|/) \s*+ (?P=name) [^{}]*+ \}{1,2} )
    | \{\# (?P<comment> (?: (?! \{\# | \#\} ) (?&inside) )*+ ) \#\}
    | \{\{ (?:!(?:--)?|-?\ ?/\*) (?P<comment> (?: (?! \{\{ | \}\} ) (?&inside) )*+ ) \}\}
    | (?P<statement>
          \{% (?: (?! \{% | %\} ) (?&inside) )*+ %\}
        | \{\{ [<%\#/] (?: (?! \{\{ | \}\} ) (?&inside) )*+ \}\}
        | <% (?!=) (?: (?! <% | %> ) (?&inside) )*+ %>
        | <\?php (?: (?! <\?php | \?> ) . )*+ (?: \?> | \Z ) )
    | \{\{ \{? (?: (?! \{\{ | \}\} ) (?&inside) )*+ \}\}\}?
    | <%= (?: (?! <% | %> ) (?&inside) )*+ %>
    | <\?= (?: (?! <\? | \?> ) (?&inside) )*+ \?>
    """,
    regex.VERBOSE | regex.DOTALL,
)
_SENTENCE_GOES_ON = regex.compile(r"(?:\s|<[^<>]{1,200}+>|[>*_\[]){0,40}+[\p{Ll},.;:'’]")


def add_template_tag(builder: ProseBuilder, tag: "regex.Match[str]") -> None:
    if tag["comment"] is not None:
        builder.add_comment(*tag.span(), tag["comment"])
    elif tag["name"] == "comment":
        builder.add_comment(*tag.span(), tag[0].partition("}")[2])
    elif tag["statement"] or tag["listing"]:
        add_unknown(builder, tag.string, *tag.span())
    else:
        builder.add_stand_in(*tag.span())


def add_unknown(builder: ProseBuilder, source: str, start: int, end: int) -> None:
    """Something that may or may not print a word: a stand-in within a sentence, and nothing between two."""
    if builder.is_within_sentence or _SENTENCE_GOES_ON.match(source, end):
        builder.add_stand_in(start, end)
