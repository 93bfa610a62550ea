"""The markup within a paragraph: formatting, macros, references and replacements."""

from html import unescape

import regex

from korrektur.markup.lightweight.scanning import Role, Scanner, alternative

DIRECTIVE = r"(?: ifn?def | ifeval | endif | include ) :: [^\[\r\n]*+ \[ [^\r\n]*+"
"""A line for the preprocessor. Nothing is included, and every branch is read."""

_CLOSERS = {
    **{sign: regex.compile(regex.escape(sign)) for sign in ("**", "__", "##", "``", "+++", "++", "$$")},
    **{sign: regex.compile(rf"(?<=\S){regex.escape(sign)}(?!\w)") for sign in "*_#+"},
    "`": regex.compile(r"(?<=\S)`(?![\w`])"),
    '"`': regex.compile(r'(?<=\S)`"(?!\w)'),
    "'`": regex.compile(r"(?<=\S)`'(?!\w)"),
}
_QUOTES = {'"`': "“”", "'`": "‘’"}
_OLD_CLOSING_QUOTE = regex.compile(r"(?<=\S)''(?!\w)")
_BRACKET = regex.compile(r"(?<!\\)\]")
_END_OF_REFERENCE = regex.compile(r">>")
_END_OF_TERM = regex.compile(r"\)\)(?!\))")
_EQUALS = regex.compile(r"=")
_FIRST_ATTRIBUTE = regex.compile(r'\s*+(?:alt=)?(?:"(?P<text>[^"\[]*+)"|(?P<text>[^,="\[]*+)(?=,|\Z))')
_LINKS = ("link", "xref", "mailto", "http", "https", "ftp", "irc", "file")
_CHARACTERS = {"{nbsp}": " ", "{sp}": " ", "{empty}": "", "{zwsp}": "", "{wj}": "", "`'": "’", "--": "—"}
_ROLES = {
    "comment": Role.COMMENT,
    "directive": Role.DISPLAY,
    "break": Role.LINE_BREAK,
    "mark": Role.NOTE_MARK,
    "quoted_line": Role.HIDDEN,
}


class AsciidocScanner(Scanner):
    MARKUP = regex.compile(
        rf"""
          (?<=[\r\n]) (?: (?P<comment> // (?!/) [^\r\n]*+ )
            | (?P<directive> {DIRECTIVE} (?: \R {DIRECTIVE} )*+ )
            | (?P<quoted_line> >(?!\S) ) )
        | (?P<break> (?<=\ ) \+ (?= [\ \t]*+ (?: [\r\n] | \Z ) ) )
        | (?P<escape> \\ [*_`\#+^~|\[\]<{{&'] )
        | (?P<mark> \[\[\[ [\w:] [^\[\]]*+ \]\]\] | \[\[ [\w:] [^\[\]]*+ \]\] | \(\(\( [^()]++ \)\)\) )
        | (?P<term> \(\( (?=\w) )
        | (?P<macro> (?P<name> footnote (?:ref)? | indexterm | image | (?<!\w) [a-z] [a-z\d-]{{1,30}}+ ) :
            (?: (?<= (?: image | menu ) : ) [^\s\[] [^\[\r\n]{{0,200}}+ | [^\s\[]{{0,500}}+ ) \[ )
        | (?P<link_by_attribute> \{{ \w [\w-]*+ \}} [^\s\[]{{0,500}}+ \[ (?!\[) )
        | (?P<reference> << [\w\#/.:{{] [^,<>]*+ (?: >> | (?P<has_text> , \s*+ ) ) )
        | (?P<formatting> (?: \[ [^\[\]\r\n]{{1,100}}+ \] )? (?P<sign> \*\* | __ | \#\# | `` | \+\+\+? | \$\$ )
            | (?<! [\p{{L}}\p{{M}}\p{{N}};:}}] )
              (?: \[ [^\[\]\r\n]{{1,100}}+ \] )? (?P<sign> ["']` | [*_\#`+] ) (?=\S) )
        | (?P<character> \{{ (?: nbsp | sp | empty | zwsp | wj ) \}} | `' | (?<=\w) -- (?=\w) | (?<!\S) -- (?!\S)
            | & (?: [a-zA-Z]{{2,30}}+ \d{{0,2}} | \# \d{{2,6}} | \#x [\da-fA-F]{{2,5}} ) ; )
        | (?P<code> \{{ \w [\w:-]*+ \}} (?: / [^\s\[\]]* [\w/] )?
            | \^ [^\s^]++ \^ | ~ [^\s~]++ ~ | \( (?: C | R | TM ) \)
            | (?<!\w) (?: https? | ftp | irc | file ) :// [^\s\[\]<>]* [^\s\[\]<>.,;:?!)]
            | < [\w:/@.-]++ > | \b [Ccg] \+\+ )
        """,
        regex.VERBOSE,
    )

    def take(self, match: "regex.Match[str]") -> int | None:
        start, end = match.span()
        match kind := alternative(match):
            case "escape":
                return self.add(Role.CHARACTER, start, end, match[0][1])
            case "character":
                character = _CHARACTERS.get(match[0], unescape(match[0]))
                if len(character) <= 1 and (character.isprintable() or character.isspace()):
                    return self.add(Role.CHARACTER, start, end, character)
            case "formatting":
                return self._formatting(match["sign"], start, end)
            case "macro":
                return self._macro(match["name"], start, end)
            case "link_by_attribute":  # its value is nearly always an address
                return self._macro("link", start, end)
            case "term":
                return self._until(_END_OF_TERM, start, end)
            case "reference" if match["has_text"]:
                return self._until(_END_OF_REFERENCE, start, end)
        return self.add(_ROLES.get(kind, Role.STAND_IN), start, end)

    def _formatting(self, sign: str, start: int, content: int) -> int | None:
        if sign in "*_#`+" and self.text[start - 1 : start] == "_" and not self.follows_opener(start):
            return None
        closer = self.find(_CLOSERS[sign], content + 1)
        quote = sign == "``" and self.find(_OLD_CLOSING_QUOTE, content + 1)  # as the Python processor had it
        if quote and quote.end() <= (min(self.limit, closer.start()) if closer else self.limit):
            return self.enclose(start, (content, quote.start()), quote.end(), "“”")
        if sign[0] in "`+$":
            return self.add(Role.STAND_IN, start, closer.end()) if closer else None
        if closer and closer.end() <= self.limit:
            return self.enclose(start, (content, closer.start()), closer.end(), _QUOTES.get(sign, ""))
        if len(sign) == 1 and self.limit > content + 1 and self.text[self.limit - 1] == sign:  # as in _*both*_
            return self.enclose(start, (content, self.limit - 1), self.limit)
        return None

    def _macro(self, name: str, start: int, content: int) -> int | None:
        first = self.find(_BRACKET, content)
        if not first:
            return None
        end = self.closing_brackets.get(content - 1, first.start())
        if name in ("indexterm", "anchor") or (name.startswith("footnote") and end == content):
            return self.add(Role.NOTE_MARK, start, end + 1)
        if end < self.limit and name == "footnote":
            return self.enclose_note(start, (content, end), end + 1)
        text = self._text_of(name, content, end) if end < self.limit else None
        if text and name == "image":
            self.add(Role.STAND_IN, start, content)
            return self.enclose_note(content, text, end + 1)
        return self.enclose(start, text, end + 1) if text else self.add(Role.STAND_IN, start, end + 1)

    def _text_of(self, macro: str, start: int, end: int) -> tuple[int, int] | None:
        """A link's text, or what describes an image in more than a word."""
        if macro not in (*_LINKS, "image"):
            return None
        equals = self.find(_EQUALS, start)
        if macro in ("image", "mailto") or (equals and equals.start() < end):
            first = _FIRST_ATTRIBUTE.match(self.text, start, end)
            if not first or (macro == "image" and " " not in first["text"]):
                return None
            start, end = first.span("text")
        end -= self.text[end - 1] == "^"  # it opens in a new window
        return (start, end) if start < end else None

    def _until(self, pattern: "regex.Pattern[str]", start: int, content: int) -> int | None:
        closer = self.find(pattern, content)
        if closer and closer.end() <= self.limit:
            return self.enclose(start, (content, closer.start()), closer.end())
        return None
