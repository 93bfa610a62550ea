"""Shell scripts: where their comments are, and which lines of those are commands."""

from collections import deque
from collections.abc import Iterator

import regex

from korrektur.markup.comments.tokens import Kind, Token

_EXPANSION = r"\\ (?s:.) | (?P<opener> \$\(\( | \$\( | \$\{ )"
_BACKTICKS = r"` (?: [^`\\] | \\(?s:.) )*+ `?"
_SINGLE_QUOTES = r"""(?P<string> \$' (?: [^'\\] | \\(?s:.) )*+ '? | ' [^']*+ '? )"""
_QUOTES_IN_BRACES = r"""' [^'\r\n]{0,200}+ ' (?= [^"}\r\n]{0,200}+ \} )"""  # a lone one is an apostrophe
_COMMANDS = rf"""
      (?P<comment> (?: (?<! [^\s;&|\ufeff] ) | (?<=[()]) (?=\#\s) ) (?<! \\[^\r\n] ) \# [^\r\n]*+ )
    | <<< | << (?P<dash> - )?+ [\ \t]*+ (?P<delimiter> (?: [^\s;&|<>()'"`] | '[^'\r\n]*+' | "[^"\r\n]*+" )++ )
    | {_EXPANSION} | {_BACKTICKS} | {_SINGLE_QUOTES}
    | (?P<opener> \(\( | [("] | (?<! [^\s;&|(] ) case (?= [\ \t]++ \S{{1,200}}+ \s++ in \b ) )
    | (?P<line_end> \r\n?+ | \n )
"""
# What matters within each kind of opener.
_WITHIN = {
    opener: regex.compile(pattern, regex.VERBOSE)
    for openers, pattern in (
        (("",), _COMMANDS),
        (("(", "$("), rf"{_COMMANDS} | (?P<closer> \) )"),
        (("case",), rf"{_COMMANDS} | (?P<closer> (?<! [^\s;] ) esac \b )"),
        (('"',), rf"""{_EXPANSION} | {_BACKTICKS} | (?P<closer> " )"""),
        (
            ("${",),
            rf"""{_EXPANSION} | (?P<opener> " ) | {_QUOTES_IN_BRACES} | (?P<closer> \}} )""",
        ),
        (("((", "$(("), r"\( [^()]*+ \) | (?P<closer> \)\) | (?=[\r\n]) )"),
    )
    for opener in openers
}
_LINE = regex.compile(r"(?P<text>[^\r\n]*+)(?:\r\n?+|\n|\Z)")
_QUOTING = regex.compile(r"""['"\\]""")

_QUOTED = regex.compile(r""""[^"]*+"|(?<!\w)'[^']*+'|`[^`]*+`|\s\#\s.*""")
_SURE_COMMAND = regex.compile(
    r"""
      (?: echo | printf | sudo ) \ (?! (?: is | does | has | will | can | the ) \b )
    | (?: (?: export | local | readonly | alias | declare | typeset ) (?: \ -\w++ )? \ )? [\w.-]++ \+?=
    | (?: fi | done | esac | then | else | do ) (?: $ | \ ?[;<>|] ) | [\w:-]++ \ ?\(\) (?: \ ?\{ | $ ) | \[\[? \s
    | case \ \S++ \ in $ | for \ \w++ \ in \ .* [$*{] | [^\s()]++ (?<=\)) $ | \. \ \S++ $ | (?: \||&& ) \s
    | .* (?: ;\ ?(?: then | do ) $ | ;; $ | [\ \d]>&\d | >\ ?/dev/ | <<-?\ ?(?:[A-Z]{2}|"") )
    """,
    regex.VERBOSE,
)
_PROGRAM = regex.compile(
    r"""
    (?: apk | apt (?:-\w++)? | awk | bash | brew | cargo | cat | cd | chmod | chown | cmake | conda | cp | curl | dnf
      | docker | eval | exec | exit | git | grep | kill | kubectl | ln | ls | make | mkdir | module | mv | npm | npx
      | pacman | pip3? | popd | pushd | python3? | rm | rsync | scp | sed | setopt | sh | shift | shopt | sleep | source
      | ssh | systemctl | tar | touch | trap | umask | unset | unsetopt | wget | yarn | yum | zstyle ) (?!\S)
    """,
    regex.VERBOSE,
)
_SHELL_SIGN = regex.compile(r"""(?<!\S)(?:--?\w|[~.]*+/\w|""|[|<>]|&&)|\$[\w{(@?#]|\w=|\w/\w|\w\.\w{1,4}(?!\S)""")
# No command is made of these, and few sentences do without.
_SMALL_WORD = regex.compile(
    r"""
    (?<!\S) (?: an? | the | is | are | was | be | has | have | does | not | to | of | for | from | with | and | or | we
      | it | this | that | when | can | will | should | must | may | as | by | on | in | \w++n't
      | og | er | som | ikke | til | av | på | med | vi | det | den | en | et | å ) (?!\S)
    """,
    regex.VERBOSE,
)


def lex_shell(source: str) -> Iterator[Token]:
    position = 0
    for token in _comments_and_strings(source):
        yield from (Token(Kind.CODE, position, token.start), token)
        position = token.end
    yield Token(Kind.CODE, position, len(source))


def _comments_and_strings(source: str) -> Iterator[Token]:
    opened = [""]
    documents: deque[tuple[str, bool]] = deque()  # here-documents, which begin on the next line
    position = 0
    while match := _WITHIN[opened[-1]].search(source, position):
        found = match.groupdict()
        if opened[-1] == '"':
            yield Token(Kind.STRING, position, match.start())
        position = match.end()
        if found.get("comment") or found.get("string"):
            yield Token(Kind.LINE_COMMENT if found["comment"] else Kind.STRING, *match.span())
        elif found.get("opener"):
            opened.append(match[0])
        elif found.get("closer") is not None:
            opened.pop()
        elif found.get("delimiter"):
            documents.append((_QUOTING.sub("", match["delimiter"]), bool(match["dash"])))
        while documents and found.get("line_end"):
            start, position = position, _end_of_document(source, position, *documents.popleft())
            yield Token(Kind.STRING, start, position)


def _end_of_document(source: str, start: int, delimiter: str, may_be_indented: bool) -> int:
    for line in _LINE.finditer(source, start):
        if (line["text"].lstrip("\t") if may_be_indented else line["text"]) == delimiter:
            return line.end()
    return len(source)


def is_command(text: str) -> bool:
    """Commands are made of words too, so it is their lack of a capital and of small words that tells."""
    bare = _QUOTED.sub(lambda quoted: "" if quoted[0][0].isspace() else '""', text)
    if _SURE_COMMAND.match(bare):
        return True
    if bare[:1].isupper() or (bare.endswith((".", ",", "?")) and not bare.endswith((" .", "..", "$?"))):
        return False
    signs, small_words = len(_SHELL_SIGN.findall(bare)), len(_SMALL_WORD.findall(bare))
    return signs + bool(_PROGRAM.match(bare)) > 2 * small_words
