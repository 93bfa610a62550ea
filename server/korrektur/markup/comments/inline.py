"""Takes the markup and the code out of a paragraph of a comment."""

import html
from collections.abc import Iterator

import regex

from korrektur.markup.comments.names import Names
from korrektur.markup.prose import Prose, ProseBuilder
from korrektur.words.tokens import STAND_IN

# Repeats are bounded, since an opening that is never closed is followed to the bound.
_MARKUP = regex.compile(
    r"""
      (?<!\S) \{@(?:return|summary) \s (?P<shown> (?: [^{}] | \{ [^{}]{0,200}+ \} ){1,400}+ ) \}
    | (?P<code>
        \[ ` [^`]{1,200}+ ` \] (?! [(\[] )
      | (?: (?<![\w:]) :[\w:.+-]{1,40}+ )? (?P<ticks>`{1,3}+) (?: [^`] | (?!(?P=ticks))` ){1,300}+
        (?: (?<![\s(]) (?P=ticks) | (?P=ticks) (?!\w) ) _{0,2}+
      | ` [^`']{1,80}+ '
      | @? \{ (?: [^{}] | \{ [^{}]{0,200}+ \} ){0,400}+ \}
      | < (?P<element> (?i: code | tt | kbd | samp | var | sup | sub | c ) ) > .{0,400}? </ (?P=element) >
      | (?<!\w) [@\\] (?: [acp] | ref ) \s [^\s,;]{0,200} [^\s,;.:)] (?: (?<=\() \) )?
      | [@\\]f\$ .{1,300}? [@\\]f\$ | [@\\]link \s .{1,300}? [@\\]endlink
      | (?<!\w) (?: " [^"\s]{0,80}+ " | ' [^'\s]{0,80}+ ' | \| [^|\s][^|]{0,80}+ (?<!\s) \| ) (?!\w)
      | (?<!\w) \$ [^$\d\s] [^$]{0,80}+ (?<!\s) \$ (?!\w)
      | (?<![\w<]) <? (?: [a-z]{2,15}+:// | www\. ) [^\s<>"]* [^\s<>".,;:!?)\]'] >?
      )
    | (?P<block> </? (?i: p | br | hr | li | [uod]l | d[dt] | h[1-6] | div | blockquote | t[rdh] | summary | para
                        | caption | remarks | returns | param ) (?: \s [^<>]{0,300}+ )? /?> )
    | </? (?i: a | b | i | u | em | strong | span | cite | dfn | q | small ) (?: \s [^<>]{0,400}+ )? >
    | (?<!\w) [@\\] (?: b | e | em ) \s | (?<=:) :$ | \\\s
    | (?<![\w\]]) \[ (?P<shown> [^\[\]]{1,200}+ ) \]
      (?: \( (?: [^()\s] | \([^()\s]{0,99}+\) ){1,400}+ \) | \[ [^\[\]]{0,80}+ \] | \ufffc )
    | (?<![\w*]) (?P<stars> \*{1,3}+ ) (?P<shown> \w [^*]{0,200}+ ) (?<=[\w.:!?]) (?P=stars) (?![\w*])
    | (?P<entity> & \#? \w{1,30}+ ; )
    """,
    regex.VERBOSE,
)
_BRACKETS = r"(?: \( (?: [^()] | \( [^()]{0,80}+ \) ){0,160}+ \) | \[ [^\[\]]{0,80}+ \] | < [\w\s,.:*&?<]{0,80}+ >++ )"
_NAME = r"[\w$\ufffc]++ (?: (?: \. | -> | ::? | \# ) [\w$]++ )*+"
_OPERAND = rf"[-*&!~]{{0,2}}+ {_NAME} (?: {_BRACKETS} | \. [\w$]++ )*+"
_OPERATOR = r"(?: [=!<>~:+-]?==? | [<>+*/%^|] | && | \|\| | << | >> | [-=]> )"
_CODE_OR_WORD = regex.compile(
    rf"""
      (?<![^\s(]) (?: {_OPERAND} (?: \s {_OPERATOR} \s {_OPERAND} | \s - \s \d++ (?!\w) )++
                    | {_NAME} !? {_BRACKETS} (?: {_BRACKETS} | \. [\w$]++ )*+
                    | \[ [^\[\],]{{0,80}}+ , [^\[\]]{{1,80}}+ \] | < [^<>\s] [^<>]{{0,80}}+ >
                    | \[ \ufffc \] | (?: --? | [%\#$.] ) [\p{{L}}_] (?: [\w-]++ | \.\w )*+
                    | (?! \[ \p{{L}}++ \s | \p{{L}}++ \] ) (?= [^\s()]{{0,200}}? [\[\]{{}}<>=|\\@*&^`] )
                      (?= [^\s()]{{0,200}}? [\w\ufffc] ) [^\s()]* [^\s().,;:!?] )
    | (?P<word> [\w$]++ (?: (?: ['’.\#\\] | :: ) [\w$]++ )*+ (?: \+\+ \d*+ )? )
    """,
    regex.VERBOSE,
)


def copy_prose(prose: Prose, builder: ProseBuilder, names: Names) -> None:
    position = 0
    for start, end, substitute in _changes(prose.text, 0, len(prose.text), names):
        _copy(prose, position, start, builder)
        position = end
        if substitute == "\n":
            builder.end_block(is_fragment=True)
        elif substitute == " ":
            builder.add_space(prose.starts[start], prose.ends[end - 1])
        elif substitute:
            builder.add_substitute(substitute, prose.starts[start], prose.ends[end - 1])
    _copy(prose, position, len(prose.text), builder)
    builder.end_block(is_fragment=True)


def _changes(text: str, start: int, end: int, names: Names) -> Iterator[tuple[int, int, str]]:
    """Spans, each with the character that it reads as: none for markup, and a line end where a block ends."""
    for match in _MARKUP.finditer(text, start, end):
        yield from _bare_code(text, start, match.start(), names)
        start = match.end()
        if match["code"] or (match["stars"] == "*" and match["shown"] in names):
            yield *match.span(), STAND_IN
        elif match["shown"]:
            yield match.start(), match.start("shown"), ""
            yield from _changes(text, *match.span("shown"), names)  # no kind can hold itself
            yield match.end("shown"), match.end(), ""
        elif match["entity"]:
            yield *match.span(), _character(html.unescape(match[0]))
        else:
            yield *match.span(), "\n" if match["block"] else ""
    yield from _bare_code(text, start, end, names)


def _bare_code(text: str, start: int, end: int, names: Names) -> Iterator[tuple[int, int, str]]:
    for match in _CODE_OR_WORD.finditer(text[start:end]):
        if not match["word"] or names.is_code(match[0], text, start + match.start()):
            yield start + match.start(), start + match.end(), STAND_IN


def _character(decoded: str) -> str:
    if decoded.isspace():
        return " "
    return decoded if len(decoded) == 1 and decoded.isprintable() and decoded not in "<>" else STAND_IN


def _copy(prose: Prose, start: int, end: int, builder: ProseBuilder) -> None:
    for character, first, last in zip(
        prose.text[start:end], prose.starts[start:end], prose.ends[start:end], strict=True
    ):
        if character == " ":
            builder.add_space(first, last)
        else:
            builder.add_substitute(character, first, last)
