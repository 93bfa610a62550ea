"""How many of writers' own corrections a checker marks and fixes, and how much it finds in the corrected text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

import regex

from korrektur.edits import Edit, Finding, Span, apply_edits, difference
from korrektur.evaluation.tables import Row
from korrektur.words.differences import changed_blocks

Check = Callable[[str], list[Finding]]
"""Gives the findings of a Markdown document."""

_PARAGRAPHS_A_FILE = 40
_TOKEN = regex.compile(r"\w+(?:['’]\w+)*|\S")


class Outcome(NamedTuple):
    row: Row
    is_marked: bool
    is_fixed: bool
    in_source: list[Finding]
    in_target: list[Finding]


@dataclass
class Tally:
    pairs: int = 0
    marked: int = 0
    fixed: int = 0


@dataclass
class WritersScores:
    total: Tally = field(default_factory=Tally)
    kinds: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    words: int = 0  # of the corrected text, like the findings below
    warnings: int = 0
    notes: int = 0

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "WritersScores":
        scores = cls()
        for row, is_marked, is_fixed, _, in_target in outcomes:
            for tally in (scores.total, *([scores.kinds[row.columns["KIND"]]] if "KIND" in row.columns else [])):
                tally.pairs, tally.marked, tally.fixed = (
                    tally.pairs + 1,
                    tally.marked + is_marked,
                    tally.fixed + is_fixed,
                )
            scores.words += len(row.target.split())
            scores.warnings += sum(finding.severity == "warning" for finding in in_target)
            scores.notes += sum(finding.severity == "note" for finding in in_target)
        return scores

    def per_1000_words(self, findings: int) -> float:
        return 1000 * findings / max(self.words, 1)


def judge(rows: Sequence[Row], check: Check) -> list[Outcome]:
    sources, targets = (by_paragraph(side, check) for side in ([it.source for it in rows], [it.target for it in rows]))
    return [
        Outcome(row, _is_marked(row, in_source), is_fixed_by(row, in_source), in_source, in_target)
        for row, in_source, in_target in zip(rows, sources, targets, strict=True)
    ]


def by_paragraph(paragraphs: Sequence[str], check: Check) -> Iterator[list[Finding]]:
    """They are checked as files of a usual length, since a document's words and language bear on its findings."""
    for first in range(0, len(paragraphs), _PARAGRAPHS_A_FILE):
        part = paragraphs[first : first + _PARAGRAPHS_A_FILE]
        starts = list(accumulate((len(paragraph) + 2 for paragraph in part), initial=0))
        found: list[list[Finding]] = [[] for _ in part]
        for finding in check("\n\n".join(part) + "\n"):
            at = bisect_right(starts, finding.start) - 1
            found[at].append(replace(finding, start=finding.start - starts[at], end=finding.end - starts[at]))
        yield from found


def _is_marked(row: Row, findings: Sequence[Finding]) -> bool:
    """A finding touches a word that the writer changed, or stands beside one that they added."""
    spans = [span for span, _ in _changes(row.source, row.target)]
    return is_fixed_by(row, findings) or any(
        it.start <= end and start <= it.end for it in findings for start, end in spans
    )


def is_fixed_by(row: Row, findings: Sequence[Finding]) -> bool:
    """A warning's first suggestion makes one of the writer's changes, whole."""
    wanted = {result for _, result in _changes(row.source, row.target)}
    fixed = (apply_edits(row.source, [it]) for it in findings if it.is_fixable)
    return any(result in wanted for text in fixed for _, result in _changes(row.source, text))


def _changes(source: str, target: str) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """Where each change is, and the words with it alone made: deleting either half of a doubled word is one change."""
    tokens = list(_TOKEN.finditer(source))
    old, new = ([word.replace("’", "'") for word in _TOKEN.findall(side)] for side in (source, target))
    if old == new:  # only spaces differ
        edit: Edit = difference(source, target)
        yield from [(Span(edit.start, edit.end), (target,))] if source != target else []
    for was, now in changed_blocks(old, new):
        if was.start < was.stop:
            span = Span(tokens[was.start].start(), tokens[was.stop - 1].end())
        else:
            after = tokens[was.start].start() if was.start < len(tokens) else len(source)
            span = Span(tokens[was.start - 1].end() if was.start else 0, after)
        yield span, (*old[: was.start], *new[now], *old[was.stop :])
