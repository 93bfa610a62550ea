"""Keeps a fix within its comment or docstring."""

import regex

from korrektur.edits import Edit
from korrektur.markup.prose import Dialect

# Every delimiter has two of these signs side by side. A backslash acts on whatever follows it.
_DELIMITER = regex.compile(r"""[-*/\[\]="']{2}|\\.?|[\r\n]""", regex.DOTALL)
_MARKUP = "*_`<>[]{}|@#&$\\/"


def dialect_within(opening: str) -> Dialect:
    quote = opening.lstrip("rRuU")
    return Dialect(reserved=_MARKUP + (quote if quote in ("'", '"') else ""), allows=_keeps_delimiters)


def _keeps_delimiters(edit: Edit, source: str) -> bool:
    before, after = source[edit.start - 1 : edit.start], source[edit.end : edit.end + 1]
    old, new = before + source[edit.start : edit.end] + after, before + edit.replacement + after
    return _DELIMITER.findall(old, overlapped=True) == _DELIMITER.findall(new, overlapped=True)
