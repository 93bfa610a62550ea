"""The entries of a list, in the marks that the tools add to a word. No tool's marks are part of another's words."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.files import decode, read_bytes
from korrektur.lines import split_lines

_VIM_ENCODING = re.compile(rb"^/encoding=(\S+)", re.MULTILINE)
_VIM_ENCODING_IN_NAME = re.compile(r"\.(latin1|iso-8859-\d+|cp\d+|koi8-[ru])\.add$")
_COMMENT = re.compile(r"^\s*(?:;|/).*|(?:^|\s)#.*")  # Vim's settings start with a slash
_ENTRY = re.compile(
    r"""
    (?: (?P<forbidden> [!-] ) | [~=] )?            # cspell's and LTeX's "not this one", and cspell's marks of case
    (?P<is_bound> \+ )? \*? (?P<words> .*? ) \*? (?P<binds> (?<!\+)\+ )?    # cspell's parts of compounds
    (?: / (?P<flags> [=?!1-9]+ ) )?                # Vim's
    """,
    re.VERBOSE | re.DOTALL,
)


def read_list_text(file: Path) -> str:
    """Vim's may be in an encoding that it names, and Windows PowerShell's redirection writes UTF-16."""
    data = read_bytes(file)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif declared := _VIM_ENCODING.search(data):
        encoding = declared[1].decode(errors="replace")
    elif named := _VIM_ENCODING_IN_NAME.search(file.name):
        encoding = named[1]
    else:
        return decode(data, file)
    try:
        return data.decode(encoding)
    except (LookupError, ValueError) as error:
        raise KorrekturError(f"{file}: it cannot be read as {encoding}; save the file as UTF-8") from error


def lines_of(text: str) -> Iterator[str]:
    return (_COMMENT.sub("", line) for line in split_lines(text))


def allowed_words(entries: Iterable[str]) -> list[str]:
    """A phrase gives each of its words. A forbidden word is left out, and so is one that is right only in compounds."""
    allowed: list[str] = []
    forbidden = set()
    for entry in entries:
        parts = _ENTRY.fullmatch(entry.strip())
        assert parts
        if parts["forbidden"] or "!" in (parts["flags"] or ""):
            forbidden.add(parts["words"])
        elif not (parts["is_bound"] or parts["binds"]):
            allowed += parts["words"].replace(",", " ").split()
    return [word for word in allowed if word not in forbidden]
