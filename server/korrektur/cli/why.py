"""Prints what `check --why` adds to a report."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TextIO

from korrektur.cli.reports import Report
from korrektur.cli.terminal import printable
from korrektur.edits import Finding
from korrektur.engine.why import Fate, Unread


def print_why(report: Report, entries: list[Fate | Unread], old: Mapping[Finding, str], stream: TextIO) -> None:
    """`old` has the findings that are not new, each with what hides it."""
    for entry in entries:
        line, column, end_line, _ = report.region(entry.span)
        place = f"{report.path}:{line}:{column}:"
        if isinstance(entry, Unread):
            lines = [f"{place} not read{f' to line {end_line}' * (end_line > line)} by {entry.cause}"]
        else:
            lines = [
                f"{place} {_headline(_marked(entry, old))}",
                *(f"    {it}" for it in _evidence(entry.candidate.evidence)),
            ]
        stream.writelines(printable(it) + "\n" for it in lines)


def _marked(fate: Fate, old: Mapping[Finding, str]) -> Fate:
    if fate.candidate.dropped_by:
        return fate
    causes = (cause for it, cause in old.items() if any(_is_behind(fate, each) for each in (it, *it.alternatives)))
    return fate._replace(candidate=replace(fate.candidate, dropped_by=next(causes, "")))


def _is_behind(fate: Fate, finding: Finding) -> bool:
    """A finding may join several candidates."""
    assert finding.context
    whole, part = finding.context.edit, fate.candidate.edit
    is_there = finding.start <= fate.span.end and fate.span.start <= finding.end
    return is_there and whole.start <= part.start and part.end <= whole.end


def _headline(fate: Fate) -> str:
    candidate, edit = fate.candidate, fate.candidate.edit
    outcome = f"made a note by {candidate.noted_by}" if candidate.noted_by else "kept"
    change = f"“{fate.original}”" + f" → “{edit.replacement}”" * (edit.replacement != fate.original)
    rule = f", rule {candidate.rule}" * bool(candidate.rule)
    details = f"{edit.type}, confidence {candidate.confidence:.2f}, from {' and '.join(candidate.systems)}{rule}"
    return f"{f'dropped by {candidate.dropped_by}' if candidate.dropped_by else outcome}: {change} ({details})"


def _evidence(evidence: Mapping[str, float]) -> Iterator[str]:
    """A line for each source of evidence."""
    parted = sorted(((*name.rpartition(": ")[::2], value) for name, value in evidence.items()), key=lambda it: it[0])
    for source, own in groupby(parted, key=lambda it: it[0]):
        yield f"{source or 'combiner'}: " + ", ".join(f"{name} {value:.3g}" for _, name, value in own)
