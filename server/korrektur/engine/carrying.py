"""Carries findings through a change of the text, so that the writer can go on accepting them before any model runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from korrektur.edits import Edit, Finding, Span, difference

_LETTER = r"[\w'’-]"
_TOKEN = regex.compile(rf"{_LETTER}+|\s+|.", regex.DOTALL)
_WORD = regex.compile(rf"{_LETTER}+")
_WORD_BEFORE = regex.compile(rf"{_LETTER}*", regex.REVERSE)
_WORD_AFTER = regex.compile(rf"{_LETTER}*")
_GAP = r"[ \t]*(?:\r?\n[ \t]*)?"  # between two words of a paragraph
_GAP_BEFORE = regex.compile(_GAP, regex.REVERSE)
_GAP_AFTER = regex.compile(_GAP)
_LINE = regex.compile(r"[^\r\n]+|[\r\n]+")
_MOST_ALIGNED = 10_000  # lines or tokens: the cost is quadratic
_LONGEST_COINCIDENCE = 3  # in tokens: a word with its spaces, in the midst of new text


class Carried(NamedTuple):
    findings: list[Finding]
    is_acceptance: bool
    """The change only made fixes that were offered."""


def carry(findings: Sequence[Finding], old: str, new: str) -> Carried:
    """Those that the change leaves alone, at their places in `new`. They are in order and without overlap."""
    if not findings or old == new:
        return Carried(list(findings), is_acceptance=False)
    if accepted := _accepted(findings, old, new):
        # Fixes are made to go together, so even the nearest neighbour holds.
        changes = _Changes([Edit(it.start, it.end, it.replacement) for it in accepted])
        made = set(map(id, accepted))
        kept = [it for it in findings if id(it) not in made]
    else:
        changes = _Changes(list(_differences(old, new)))
        kept = [it for it in findings if not changes.disturb(it, old)]
    return Carried([changes.moved(it, old) for it in kept], bool(accepted))


class _Changes:
    def __init__(self, edits: Sequence[Edit]) -> None:
        self._starts = [it.start for it in edits]
        self._ends = [it.end for it in edits]
        self._growths = [0, *accumulate(it.growth for it in edits)]

    def disturb(self, finding: Finding, text: str) -> bool:
        """A fix that adds or removes something may have been made by hand beside it, so a change there counts too."""
        if _WORD.fullmatch(finding.original) and _WORD.fullmatch(finding.replacement):
            return bisect_right(self._ends, finding.start) < bisect_left(self._starts, finding.end)
        start, end = _widened(Span(finding.start, finding.end), text, _GAP_BEFORE, _GAP_AFTER)
        return bisect_left(self._ends, start) < bisect_right(self._starts, end)

    def moved(self, finding: Finding, text: str) -> Finding:
        growth = self._growths[bisect_right(self._ends, finding.start)]
        alternatives = tuple(self.moved(it, text) for it in finding.alternatives if not self.disturb(it, text))
        if context := finding.context:
            start = context.sentence_start
            context = context._replace(sentence_start=start + self._growths[bisect_left(self._ends, start)])
        start, end = finding.start + growth, finding.end + growth
        return replace(finding, start=start, end=end, alternatives=alternatives, context=context)


def _accepted(findings: Sequence[Finding], old: str, new: str) -> Sequence[Finding]:
    """Those whose fixes turn `old` into `new`, if some do. A comparison could not tell where an insertion was made."""
    ways: dict[int, tuple[Finding, ...]] = {0: ()}  # by how much they lengthen the text
    at = 0
    for finding in findings:
        between = old[at : finding.start]
        options = [(finding.original, ()), *[(finding.replacement, (finding,))] * finding.is_fixable]
        ways = {
            growth + len(text) - len(finding.original): made + more
            for growth, made in ways.items()
            for text, more in options
            if new.startswith(between + text, at + growth)
        }
        at = finding.end
    return ways.get(len(new) - len(old), ()) if new.endswith(old[at:]) else ()


def _differences(old: str, new: str) -> Iterator[Edit]:
    """In whole words. An editor sends several changes as one, so what lies between them is compared too."""
    whole = difference(old, new)
    start, end = _widened(Span(whole.start, whole.end), old, _WORD_BEFORE, _WORD_AFTER)
    for lines in _aligned(Edit(start, end, new[start : end + whole.growth]), old, _LINE, 0):
        yield from _aligned(lines, old, _TOKEN, _LONGEST_COINCIDENCE)


def _aligned(edit: Edit, text: str, unit: regex.Pattern[str], longest_coincidence: int) -> list[Edit]:
    """The parts of an edit that change something."""
    old, new = unit.findall(text[edit.start : edit.end]), unit.findall(edit.replacement)
    if max(len(old), len(new)) > _MOST_ALIGNED:
        return [edit]
    offsets = list(accumulate(map(len, old), initial=edit.start))
    parts: list[tuple[int, int, int, int]] = []
    for it in Levenshtein.opcodes(old, new):
        if it.tag != "equal":
            is_joined = parts and it.src_start - parts[-1][1] <= longest_coincidence
            start, _, new_start, _ = parts.pop() if is_joined else (it.src_start, 0, it.dest_start, 0)
            parts.append((start, it.src_end, new_start, it.dest_end))
    return [Edit(offsets[start], offsets[end], "".join(new[first:last])) for start, end, first, last in parts]


def _widened(span: Span, text: str, before: regex.Pattern[str], after: regex.Pattern[str]) -> Span:
    left, right = before.match(text, 0, span.start), after.match(text, span.end)
    assert left and right
    return Span(left.start(), right.end())
