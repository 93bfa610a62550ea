"""Keeps a fix within its comment or docstring."""

import regex

from korrektur.edits import Edit
from korrektur.markup.prose import Dialect

# Every delimiter has two of these signs side by side. A backslash acts on whatever follows it.
_DELIMITER = regex.compile(r"""[-*/\[\]="']{2}|\\.?|[\r\n]""", regex.DOTALL)
_ESCAPED_LETTER = regex.compile(r"""(?<!\\)\\(?:['"]|x\w\w|u\w{4})""")
_MARKUP = "*_`<>[]{}|@#&$\\/"


def dialect_within(opening: str) -> Dialect:
    quote = opening.lstrip("rRuU")
    if quote not in ("'", '"'):
        return Dialect(reserved=_MARKUP, allows=_keeps_delimiters)
    if opening[0] in "rR":
        return Dialect(reserved=_MARKUP + quote, allows=_keeps_delimiters)
    return Dialect(lambda text: text.replace(quote, "\\" + quote), _MARKUP, allows=_keeps_delimiters)


def _keeps_delimiters(edit: Edit, source: str) -> bool:
    before, after = source[edit.start - 1 : edit.start], source[edit.end : edit.end + 1]
    old, new = before + source[edit.start : edit.end] + after, before + edit.replacement + after
    old, new = (_ESCAPED_LETTER.sub("x", text) for text in (old, new)) if before != "\\" else (old, new)
    return _DELIMITER.findall(old, overlapped=True) == _DELIMITER.findall(new, overlapped=True)
