"""Recognizes the lines of a comment that are not prose: code, pragmas, tables and notices."""

import regex

_PRAGMAS = r"""
    (?: type | mypy | pyright | pytype | pylint | flake8 | ruff | isort | fmt | yapf | pragma | (?:en)?coding
      | vim? | ex | luacheck | selene | stylua | spell-checker | c[sS]pell | codespell | CHECKSTYLE | IWYU\ pragma
    ) : (?! \s \p{Lu}\p{Ll}*+ \s \p{Ll} )
  | (?: go | lint | nolint | revive | cgo | swagger ) : \S
  | (?: noqa | NOQA | nosec | nolint | NOLINT\w*+ | NOSONAR | NOPMD | noinspection | pyre-(?:ignore|fixme|strict)
      | (?: eslint | [jt][sh]lint | jshint | biome | deno-lint | deno-fmt | prettier | oxlint | cppcheck ) - [a-z]++
      | (?: eslint | jshint | jslint ) \ [\w/@-]++ (?=[:,])
      | (?: istanbul | c8 | v8 | node:coverage ) \ (?:ignore|disable|enable)
      | clang-format \ o(?:n|ff) | webpack[A-Z]\w++ | LCOV_\w++ | \$Flow\w++ | \$NON-NLS | SPDX-[\w-]++
    ) \b
  | shellcheck \ [a-z-]++= | (?: SBATCH | PBS | BSUB | \$ ) \ ++ - | (?: compdef | autoload ) \b
  | -\*-
"""
_PRAGMA = regex.compile(
    rf"""
      {_PRAGMAS}
    | !\s?/ | \+build\b | \+[a-z][\w-]*+[:=] | <(?:reference|amd-\w++)\s | %% | \$\w++: | \{{{{3}} | \}}{{3}}
    | [\#@]\s?(?: sourceMappingURL | sourceURL | __\w++__ | region | endregion )
    | (?: export | extern ) \s \w++ $ | line \s \S+ :\d | (?: end )? region (?: $ | \s \w++ (?: \s\w++ )? $ )
    | globals? \s [\w$]++ (?: [,:] | $ ) | Code\ generated\ .*DO\ NOT\ EDIT
    | (?i: copyright \s (?: \(c\) | © | \d ) | \(c\) \s \d{{4}} | © | (?: authors? | maintainers? | licen[cs]e ) : )
    """,
    regex.VERBOSE,
)
_LATER_PRAGMA = regex.compile(rf"(?<=\s)(?:(?:\#|//)\s?(?:{_PRAGMAS})|-\*-)", regex.VERBOSE)
_RULE = regex.compile(r"[^\w>]*+")
_TABLE_ROW = regex.compile(
    r"""
      ^\|[\s:-] | \s\|$ | \s\|\s .{1,80}? \s\|\s | ^\+[-=]{2} | [\u2500-\u257f] | [-=]{4} [\ +|]++ [-=]{3}
    | [^\s.:!?)] (?: \ {3} | \t ) | \w \ {2} \S{1,40}+ \ {2,}+ \S
    """,
    regex.VERBOSE,
)
_NAME = r"[*&]*+ [\w$]++ (?: (?: \. | -> | ::? ) [\w$]++ | \[ [^\]]{0,80}+ \] )*+"
_STATEMENT = regex.compile(
    rf"""
      (?: (?: const | let | var | local | mut | export | static | final | auto | return | await | assert ) \s )*+
      {_NAME} (?: ,\s? {_NAME} ){{0,9}}+ (?: :\s \S++ )? \s? (?: [-+*/|&:]? = (?!=) | !?\( )
    | import \s (?: [\w.]++ (?: \s as \s \w++ | (?: ,\s [\w.]++ )++ )? ;? $ | .* ["'{{] )
    | from \s [\w.]++ \s import \s
    | (?: async \s | pub \s | local \s | export \s )*+ (?: def | fn | func | function ) \s [\w.:]*+ [(<]
    | (?: class | struct | enum | interface | impl | trait ) \s \w++ (?: [(<] | :$ )
    | (?: if | for | while | switch | catch ) \s? \( [^)]{{0,200}}? [=<>!&|;.(]
    | (?: elif | elseif | else\ if ) \s | (?: else | try | finally ) :$ | except (?: \s [A-Z(].* )? :$
    | (?: if | while ) \s (?: not \s )? \S++ (?: \s (?: is\ not | is | in | not\ in | and | or | [=!~<>]=? ) \s \S++ )*+
      (?: (?<=:) | \s then | \s do ) $
    | for \s \w++ (?: ,\s? \w++ )*+ \s (?: in | = ) \s \S++ (?: (?<=:) | \s do ) $
    | with \s \S++ (?: \s as \s \w++ )? :$
    | (?: raise | throw | throw\ new ) \s [A-Z][\w.]*+ (?: \( | $ ) | (?: return | del | yield ) \s \S++ (?<![.,:]) $
    | \#\s? (?: include | define | undef | if | ifdef | ifndef | else | endif | pragma ) \b
    | end \)? $ | \#!?\[ | \$ \s | [}}\]] | //
    """,
    regex.VERBOSE,
)
_STATEMENT_END = regex.compile(r"(?r)[{(\[]|[)\]}\"'+\d];|=>| = \S{1,80};")
_QUOTED = regex.compile(r"""(?<!`)`++[^`]{1,200}+`++|"[^"]{0,200}+"|(?<!\w)'[^']{0,200}+'|\{@[^}]{1,200}+\}""")
_TAG_CUT_BY_WRAP = regex.compile(r"(?r)(?:\{@[^{}]{0,400}|<a\b[^<>]{0,400}|(?<!\S)`{1,2}[^`'\s][^`']{0,200})")
_HTML_TAG = regex.compile(r"</?(?:[abip]|em|strong|code|tt|li|br)\b[^<>]{0,400}+>|&\w{2,8}+;")
_LICENCE = regex.compile(
    r"""(?ix)
      \b (?: GNU | Apache | Mozilla | MIT | BSD-style | Eclipse ) \b [^.]{0,40} \b Licen[cs]e
    | under\ the\ Licen[cs]e | without\ any\ warranty | provided\ [^.]{0,60} as\ is\W | all\ rights\ reserved
    | Permission\ (?: is\ hereby | to\ use ) | Redistributions?\ (?: and | of | in ) | above\ copyright
    """
)
_SENTENCE = regex.compile(r"\p{Lu}[\p{Ll}\p{M}]*+ [^=].*[^.]\.")
_PLAIN_WORDS = regex.compile(r"(?<![^\s(])\p{L}[\p{L}\p{M}'’-]*+[,.:;?!)]*+(?!\S)")
_CODE_SIGN = regex.compile(r"[=<>{}\[\]|&_*;]|\w\(|\w\.\w|::")
_TRAILING_COMMENT = regex.compile(r"\s(?://|#|--|/\*)\s")
_LEAST_WORDS_OF_PROSE = 3


def is_pragma(text: str) -> bool:
    return bool(_PRAGMA.match(text))


def pragma_length(text: str) -> int:
    """An ordinary comment may follow it on the line."""
    later = _TRAILING_COMMENT.search(text)
    return later.end() if later and not is_pragma(text[later.end() :]) else len(text)


def without_later_pragma(text: str) -> str:
    pragma = _LATER_PRAGMA.search(text)
    return text[: pragma.start()].rstrip() if pragma else text


def is_licence(paragraph: str) -> bool:
    """Its wording is not the writer's to change."""
    return bool(_LICENCE.search(paragraph))


def ends_within_markup(text: str) -> bool:
    return bool(_TAG_CUT_BY_WRAP.match(text))


def is_rule(text: str) -> bool:
    """Also a blank line. A lone closing bracket is code."""
    return bool(_RULE.fullmatch(text)) and not text.startswith(("}", "]", ")"))


def is_table_row(text: str) -> bool:
    return bool(_TABLE_ROW.search(_QUOTED.sub("x", text)))


def is_code(text: str) -> bool:
    """Prose may name code, and even open with it, but then goes on in plain words."""
    if text.startswith(("`", "{@", "<")) or ends_within_markup(text) or _SENTENCE.fullmatch(text):
        return False
    bare = _TRAILING_COMMENT.split(_QUOTED.sub('""', _HTML_TAG.sub("", text)), maxsplit=1)[0].rstrip()
    words, chunks = len(_PLAIN_WORDS.findall(bare)), len(bare.split())
    is_wordy = words >= _LEAST_WORDS_OF_PROSE and 3 * words >= 2 * chunks
    if statement := _STATEMENT.match(bare):
        opens_with_expression = statement[0].endswith(("(", "="))
        return not (opens_with_expression and is_wordy and words > _LEAST_WORDS_OF_PROSE) or bare.endswith(";")
    if _STATEMENT_END.match(bare):
        return not is_wordy or (words <= _LEAST_WORDS_OF_PROSE + 1 and len(_CODE_SIGN.findall(bare)) > 1)
    if bare.endswith(";") and chunks <= _LEAST_WORDS_OF_PROSE and not bare[0].isupper() and words < chunks:
        return True
    return not is_wordy and len(_CODE_SIGN.findall(bare)) > max(words, 2 * words - 1)
