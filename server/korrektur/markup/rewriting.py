"""Carries an edit of prose over to the document, leaving its markup and line breaks as they are."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rapidfuzz.distance import Levenshtein

from korrektur.edits import Edit
from korrektur.markup.prose import Dialect, Prose
from korrektur.words.tokens import PICTURE, STAND_IN

_OPAQUE = STAND_IN + PICTURE
_NEVER_WRITTEN = _OPAQUE + "\r\n"
_CONTEXT = 200


def to_source(edit: Edit, prose: Prose, source: str) -> Edit | None:
    """The same edit in terms of `source`, or None if it cannot be written without harm to the markup."""
    if prose.embedding:
        block, document, *_ = prose.embedding
        fix = to_source(edit, block, document.text)
        return fix and _rewritten(fix, document, source, document.dialect.escape or str)
    safe = [
        option
        for option in _equivalents(edit, prose.text)
        if _can_be_spelled(option, prose) and _keeps_markup(option, prose) and not _makes_markup(option, prose, source)
    ]
    rewritten = (_rewritten(option, prose, source, partial(_in_writers_form, prose, source)) for option in safe)
    allowed = [option for option in rewritten if _is_allowed(option, prose.dialect, source)]
    return min(allowed, key=lambda option: _line_breaks_lost(option, source), default=None)


def _can_be_spelled(edit: Edit, prose: Prose) -> bool:
    """A character that moves is written anew, without the escape or the code that it stood for."""
    old = prose.text[edit.start : edit.end]
    parts = list(zip(old, _spread(old, edit.replacement), strict=True)) if old else [("", edit.replacement)]
    added = "".join(new.replace(character, "", 1) for character, new in parts)
    removed = "".join(character for character, new in parts if character not in new)
    return set(added).isdisjoint(prose.dialect.reserved + _NEVER_WRITTEN) and set(removed).isdisjoint(_OPAQUE)


def _is_allowed(edit: Edit, dialect: Dialect, source: str) -> bool:
    if dialect.forbidden:
        start, end = max(0, edit.start - _CONTEXT), edit.end + _CONTEXT
        fixed = source[start : edit.start] + edit.replacement + source[edit.end : end]
        if len(dialect.forbidden.findall(fixed)) != len(dialect.forbidden.findall(source[start:end])):
            return False
    return not dialect.allows or dialect.allows(edit, source)


def _equivalents(edit: Edit, text: str) -> Iterator[Edit]:
    yield edit
    # A word can be deleted with the space before it or with the space after it.
    if not edit.replacement and text[edit.start] == " " == text[edit.end : edit.end + 1]:
        yield edit.shifted(1)


def _line_breaks_lost(edit: Edit, source: str) -> int:
    return sum(source.count(end, edit.start, edit.end) - edit.replacement.count(end) for end in "\r\n")


def _may_have_markup(prose: Prose, position: int) -> bool:
    return position in (0, len(prose.text)) or prose.ends[position - 1] < prose.starts[position]


def _keeps_markup(edit: Edit, prose: Prose) -> bool:
    text, start, end, new = prose.text, edit.start, edit.end, edit.replacement
    old = text[start:end]
    if not old:
        return True
    if any(_may_have_markup(prose, position) for position in range(start + 1, end)):
        return " " not in old + new and all(_segments(edit, prose))
    has_before, has_after = _may_have_markup(prose, start), _may_have_markup(prose, end)
    if has_before and has_after and not new:
        return False
    if not prose.dialect.has_flanking_marks:
        return True
    # Emphasis marks work only while they touch a word on one side and none on the other.
    first, last = (new + text[end : end + 1])[:1], (text[max(0, start - 1) : start] + new)[-1:]
    return not (has_before and _changes_flank(old[0], first)) and not (has_after and _changes_flank(old[-1], last))


def _makes_markup(edit: Edit, prose: Prose, source: str) -> bool:
    """A sign or a number that comes to open a line may turn it into a heading, a quote or a list."""
    if not prose.dialect.has_flanking_marks or edit.replacement or prose.text[edit.end : edit.end + 1].isalpha():
        return False
    before = source[prose.starts[edit.start - 1] : prose.ends[edit.start - 1]] if edit.start else "\n"
    return "\n" in before or "\r" in before


def _changes_flank(old: str, new: str) -> bool:
    return (old.isalnum() and not new.strip()) or (not old.isalnum() and new.isalnum())


def _rewritten(edit: Edit, prose: Prose, source: str, spell: Callable[[str], str]) -> Edit:
    if edit.start == edit.end:
        start = end = _insertion_point(edit.start, prose)
        return replace(edit, start=start, end=end, replacement=spell(edit.replacement))
    start, end = prose.starts[edit.start], prose.ends[edit.end - 1]
    written = []
    for position, new in enumerate(_spread(prose.text[edit.start : edit.end], edit.replacement), edit.start):
        # A character that stays keeps its form: an entity, a decomposed letter, a line break.
        before, kept, after = new.partition(prose.text[position])
        written += [
            source[prose.ends[position - 1] : prose.starts[position]] if position > edit.start else "",
            spell(before),
            source[prose.starts[position] : prose.ends[position]] if kept else "",
            spell(after),
        ]
    return replace(edit, start=start, end=end, replacement="".join(written))


def _insertion_point(position: int, prose: Prose) -> int:
    """Outside any emphasis or link that ends or begins here."""
    if position == len(prose.text) or (position and prose.text[position - 1] == " "):
        return prose.ends[position - 1]
    return prose.starts[position]


def _in_writers_form(prose: Prose, source: str, text: str) -> str:
    if text and prose.dialect.escape:
        text = prose.dialect.escape(text)
    return text if text.isascii() or not _is_decomposed(prose, source) else unicodedata.normalize("NFD", text)


def _is_decomposed(prose: Prose, source: str) -> bool:
    """As the block is, or as the document is if the block has no letter to tell by."""
    if not unicodedata.is_normalized("NFC", source[prose.starts[0] : prose.ends[-1]]):
        return True
    return unicodedata.is_normalized("NFD", source) and not unicodedata.is_normalized("NFC", source)


def _segments(edit: Edit, prose: Prose) -> list[str]:
    """What the edit leaves of each stretch between markup."""
    segments = [""]
    for position, new in enumerate(_spread(prose.text[edit.start : edit.end], edit.replacement), edit.start):
        if position > edit.start and _may_have_markup(prose, position):
            segments.append("")
        segments[-1] += new
    return segments


def _spread(old: str, new: str) -> list[str]:
    """What each character of `old` becomes. Line ends and spaces stay where they are if their number does."""
    for gap in "\n ":
        if gap in old and old.count(gap) == new.count(gap) and all(old.split(gap)):
            words = (_spread(*pair) for pair in zip(old.split(gap), new.split(gap), strict=True))
            return [part for word in words for part in (*word, gap)][:-1]
    letters, inserted = [*old, ""], [""] * (len(old) + 1)
    for step in Levenshtein.editops(old, new):
        if step.tag == "insert":
            inserted[step.src_pos] += new[step.dest_pos]
        else:
            letters[step.src_pos] = new[step.dest_pos] if step.tag == "replace" else ""
    *parts, last, appended = (before + letter for before, letter in zip(inserted, letters, strict=True))
    return [*parts, last + appended]
