"""Respells the lines that other dialects add to Markdown as CommonMark of the same length and the same shape."""

import regex

from korrektur.markup.markdown.events import DROPPED

_LINE = regex.compile(
    r"""
    ^ (?P<prefix> (?: [\ \t>\x01] | (?: [-*+] | \d{1,9}[.)] ) [\ \t] )*+ )
    (?:
        (?= [^\r\n]{5} ) (?P<admonition> (?: !!! | \?\?\?\+? ) \ *+ [\w-][\w\ -]*+ | ===[!+]? \ ++ (?=") )
        (?: "(?P<title> [^"\r\n]*+ )" )? [\ \t]*+ (?= \r?$ )
      | (?P<fence> :{3,}+ (?: [a-z]++ (?: \ (?= \ *+[^\s{] ) | \[ ) )? ) (?P<title> (?<=[\ \[]) [^\]\r\n]*+ )? [^\r\n]*+
      | (?P<fence> (?<=>\ ?) \[! [\w-]++ \] [+-]? \ ++ ) (?P<title> [^\r\n]++ )
      | (?P<marker> (?: [a-h\#] | i{1,3} ) [.)] | \( (?: [a-h] | i{1,3} | @[\w-]*+ ) \) ) (?= \ ++ \S )
      | (?P<silent> /{3,}+ (?: \ [^\r\n]*+ )? | \+ [-=:+]{3,}+ (?<=\+) | \[TOC\] | \( [\w:.-]++ \)=
          | -++8<-++ \ [^\r\n]*+ | \*\[ [^\]\n]++ \]: [^\r\n]*+ | \\ (?: newpage | pagebreak | clearpage ) )
        [\ \t]*+ (?= \r?$ )
      | (?P<tag> < ) (?: /? (?! (?i: pre | script | style | textarea ) \b ) [A-Za-z][\w.-]*+ (?= [\s>] | /> | \Z )
          | !-- (?: (?!-->) . )*+ --> [\ \t]*+ (?: (?! <!-- ) \S | (?= \r?\n [\ >]{0,3}+ \p{Ll} ) ) )
    )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_SKIPPED_LINES = regex.compile(
    r"""
      \A \x01*+ (?: %[\ \r\n] .*+ \n? )++   # Pandoc's title block
    | ^ \ *+ \+ [-=:+]{3,}+ \r?\n (?: \ *+ [|+] .*+ \n? )++   # a grid table: its cells wrap side by side
    | (?<=\n\r?\n) --- \r?\n (?: (?: [a-z][\w-]*+: | \ ++[\w-] ) .*+ \n )++ --- \r?\n    # further metadata
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_LONE_RETURN = regex.compile(r"\r(?!\n)")
_INDENT = regex.compile(r"^[ \t]++", regex.MULTILINE)
ADMONITION = "-   #"
"""A list item takes in the lines that are indented by four, as an admonition does. The heading holds its title."""


def with_line_feeds(source: str) -> str:
    return _LONE_RETURN.sub("\n", source)


def as_commonmark(source: str, body_start: int, *, has_indented_code: bool) -> str:
    """No line changes its indent or becomes a fence, so a line of code stays code."""
    text = DROPPED * body_start + source[body_start:].replace(DROPPED, "\x02").replace("\0", "\x02")
    text = _SKIPPED_LINES.sub(lambda lines: DROPPED * (len(lines[0]) - 1) + "\n", text)
    if not has_indented_code:
        text = _INDENT.sub(lambda indent: DROPPED * len(indent[0]), text)
    return _LINE.sub(_respelled, text)


def _respelled(line: "regex.Match[str]") -> str:
    prefix = line["prefix"]
    if line["tag"]:
        # Markdown is read inside HTML blocks too: writers expect it, and MDX and MkDocs do it.
        return prefix + "!" + line[0][len(prefix) + 1 :]
    if line["marker"]:
        return prefix + "-".ljust(len(line["marker"]), DROPPED)
    opener = prefix + (ADMONITION if line["admonition"] else "#" if line["fence"] else "")
    column = line.start("title") - line.start()
    text = opener.ljust(column) + line["title"] if line["title"] and column > len(opener) else opener
    return text.ljust(len(line[0]))
