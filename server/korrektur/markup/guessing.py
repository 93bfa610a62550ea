"""Tells from its opening what a file is, when its name does not say."""

import regex

from korrektur.lines import split_lines

OPENING_CHARACTERS = 8192

_SHEBANG = regex.compile(r"\ufeff?#!(?!\[)([^\r\n]*)")
_INTERPRETERS = {
    "python": r"(?:python|pypy)[\d.]*|uv",
    "typescript": r"ts-node|tsx|deno|bun",
    "javascript": r"node|nodejs",
    "lua": r"(?:lua|luajit|texlua)[\d.]*",
    "shell": r"(?:ba|da|a|m?k|z)?sh",
}
_BINARY = regex.compile(r"\A(?:%PDF-|%!PS|\{\\rtf)|[\x00-\x08\x0e-\x19]")
_HEADERS = regex.compile(r"(?:From \S++ [^\r\n]*+\R)?(?:[A-Za-z][\w-]*+:[^\r\n]*+\R(?:[ \t][^\r\n]*+\R)*+)++(?=\R|\Z)")
_MAIL_FIELD = regex.compile(r"(?m)^(?:From|To|Subject):")
_ENCODED_MAIL = regex.compile(r"(?im)^content-(?:transfer-encoding:\s*(?:base64|quoted)|type:\s*+(?!text/plain))")
_COMMENT_OR_QUOTATION = regex.compile(r"""\s*+(?:\#(?![a-z])|[>;!]|//|"\s|"$|$)""")
_BLOCK_COMMENT = regex.compile(r"(?<!\S)/\*(?s:.*?)(?:\*/|\Z)")
_CODE_OR_DATA = regex.compile(
    r"""
      ^ \s*+ (?: [\w.\[\]-]++ (?: \ [\w.]++ )? \s*+ [:+?]? =          # an assignment
        | (?: -\ )? "? [a-z_][\w.-]*+ "? : (?: \s | $ )               # a key, or a target
        | \[ [^\]]*+ \] $ | < [\w!?/] | [{}] | [.\#] [A-Za-z] | \[? \d{4}-\d\d-\d\d [T\ ] \d\d:
        | [A-Z]{3,}+ \ [a-z./] | [a-z./][\w./-]*+ (?: \ \S++ ){0,2}? \ (?: --?[a-z] | [~.]*/\w | ["'] ) )
    | \$ [({A-Za-z_] | && | \ \|\  | [{}\\] $ | \w \( \S* \) ;? $ | \);$
    | \S [,;|\t] [^\s\d] | \S [;|\t] \d | \p{L} , \d | \S : \S*? : \S*? : | [\w+/=]{60}
    """,
    regex.VERBOSE,
)
_SIGN_OF_PROSE = regex.compile(r"^\W*+\p{Lu}[\p{L}\p{M}'’]*+[,:]?(?: |$)|[\w)”»][.?!](?:\s|$)")
_MOST_CODE_SHARE = 1 / 3


def is_script(opening: str) -> bool:
    return bool(_SHEBANG.match(opening))


def script_language(opening: str) -> str | None:
    """That of its shebang, if its comments can be read."""
    shebang = _SHEBANG.match(opening)
    programs = [word.rpartition("/")[2] for word in (shebang[1].split() if shebang else ())]
    program = next((it for it in programs if it != "env" and not it.startswith("-") and "=" not in it), "")
    return next((name for name, pattern in _INTERPRETERS.items() if regex.fullmatch(pattern, program)), None)


def is_binary(opening: str) -> bool:
    return bool(_BINARY.search(opening))


def mail_headers(opening: str) -> str:
    """The lines that a mail opens with, or nothing."""
    headers = _HEADERS.match(opening, opening.startswith("\ufeff"))
    return opening[: headers.end()] if headers and _MAIL_FIELD.search(headers[0]) else ""


def is_encoded_mail(opening: str) -> bool:
    """Its words are not written out as they read."""
    return bool(_ENCODED_MAIL.search(opening))


def is_prose(opening: str) -> bool:
    """Comments count for neither side, since a script's are prose too."""
    opening = opening.removeprefix("\ufeff")
    lines = [line for line in split_lines(_BLOCK_COMMENT.sub("", opening)) if not _COMMENT_OR_QUOTATION.match(line)]
    if not lines:  # a new file with its title, or quoted mail, unlike settings that are all commented out
        return sum(line.lstrip()[:1] not in ("", ">") for line in split_lines(opening)) <= 1
    others = [line for line in lines if not _CODE_OR_DATA.search(line)]
    has_little_code = len(lines) - len(others) <= _MOST_CODE_SHARE * len(lines)
    return has_little_code and any(map(_SIGN_OF_PROSE.search, others))
