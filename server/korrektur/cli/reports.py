"""A file's findings: their places, their messages and their JSON."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Finding, Span
from korrektur.lines import LineIndex


class Region(NamedTuple):
    """Counts from 1, in code points. The end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Report(NamedTuple):
    path: str
    lines: LineIndex
    findings: list[Finding]
    cell_starts: Sequence[int] = ()  # of a notebook

    def cell(self, span: Span | Finding) -> int:
        """From 1, and 0 in a file that has none."""
        return bisect_right(self.cell_starts, span.start)

    def message(self, finding: Finding) -> str:
        """An editor shows a notebook's cells, and not its lines."""
        return f"Cell {self.cell(finding)}: " * bool(self.cell_starts) + _full_message(finding)

    def region(self, span: Span | Finding) -> Region:
        return Region(*(number + 1 for offset in (span.start, span.end) for number in self.lines.locate(offset)))


def path_from(folder: Path, path: str) -> Path:
    """Relative to the folder if it lies within, and otherwise absolute."""
    real, base = Path(os.path.realpath(path)), folder.resolve()
    return real.relative_to(base) if real.is_relative_to(base) else real


def suggestions(finding: Finding) -> list[str]:
    """What else may be put in place of its `original`, best first."""
    return [
        finding.original[: it.start - finding.start] + it.replacement + finding.original[it.end - finding.start :]
        for it in finding.alternatives
        if it.is_fixable and finding.start <= it.start and it.end <= finding.end
    ]


def _full_message(finding: Finding) -> str:
    """A note has no fix to go by, so its suggestions follow."""
    offered = [it for it in finding.alternatives if it.is_fixable and finding.severity == "note"]
    listed = ", ".join(f"“{it.replacement.strip()}”" for it in offered if it.replacement.strip())
    return f"{finding.message} → {listed}" if listed else finding.message


def json_rows(report: Report) -> Iterator[dict[str, object]]:
    names = ("original", "replacement", "type", "message", "confidence", "language", "systems", "severity")
    for finding in report.findings:
        place = dict(zip(("line", "column", "endLine", "endColumn"), report.region(finding), strict=True))
        fields = {name: getattr(finding, name) for name in names}
        yield {
            "path": report.path,
            **place,
            **({"cell": report.cell(finding)} if report.cell_starts else {}),
            **fields,
            "fixable": finding.is_fixable,
            "alternatives": suggestions(finding),
        }
