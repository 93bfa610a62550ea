"""Tells which findings are only about a line that the writer has not finished."""

import regex

from korrektur.edits import Finding, Span, difference

_LINE_END = regex.compile(r"[ \t]*(?:[\r\n]|\Z)")
_LAST_WORD = regex.compile(r"[\w'’-]{0,60}", regex.REVERSE)
_SPACES = regex.compile(r"[ \t]*", regex.REVERSE)


def being_typed(old: str, new: str) -> Span | None:
    """If the change ends a line: the open word before the caret, or else the spaces there."""
    change = difference(old, new)
    caret = change.end + change.growth
    if old == new or not _LINE_END.match(new, caret):
        return None
    word, spaces = _LAST_WORD.match(new, 0, caret), _SPACES.match(new, 0, caret)
    assert word and spaces
    return Span(min(word.start(), spaces.start()), caret) if word[0] or spaces[0] else None


def is_premature(finding: Finding | Span, typed: Span | None) -> bool:
    if typed is None or finding.start > typed.end:
        return False
    return finding.end > typed.start or finding.start == finding.end == typed.start
