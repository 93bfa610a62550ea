"""Prints what `check --why` adds to a report."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TextIO

from korrektur.cli.reports import Report
from korrektur.cli.terminal import printable
from korrektur.engine.why import Fate, Unread


def print_why(report: Report, entries: list[Fate | Unread], stream: TextIO) -> None:
    for entry in entries:
        line, column, end_line, _ = report.region(entry.span)
        place = f"{report.path}:{line}:{column}:"
        if isinstance(entry, Unread):
            lines = [f"{place} not read{f' to line {end_line}' * (end_line > line)} by {entry.cause}"]
        else:
            lines = [f"{place} {_headline(entry)}", *(f"    {it}" for it in _evidence(entry.candidate.evidence))]
        stream.writelines(printable(it) + "\n" for it in lines)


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
