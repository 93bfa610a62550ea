"""Findings as text for people, and as JSON for programs."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from korrektur.cli.terminal import printable
from korrektur.edits import Finding, visible_span
from korrektur.lines import LineIndex

_CONTEXT_CHARACTERS = 50


class Report(NamedTuple):
    path: str
    lines: LineIndex
    findings: list[Finding]


def json_rows(report: Report) -> list[dict[str, object]]:
    rows = []
    for finding in report.findings:
        line, column = report.lines.locate(finding.start)
        end_line, end_column = report.lines.locate(finding.end)
        place = {
            "path": report.path,
            "line": line + 1,
            "column": column + 1,
            "endLine": end_line + 1,
            "endColumn": end_column + 1,
        }
        names = ("original", "replacement", "type", "message", "confidence", "language", "systems")
        rows.append(place | {name: getattr(finding, name) for name in names})
    return rows


def print_text(report: Report) -> None:
    console = Console(soft_wrap=True, highlight=False)
    for finding in report.findings:
        line, column = report.lines.locate(finding.start)
        place = printable(f"{report.path}:{line + 1}:{column + 1}:")
        console.print(Text.assemble((place, "bold"), " ", (finding.type, "yellow"), " ", printable(finding.message)))
        console.print(_excerpt(finding, report.lines))


def summary(findings: int, files: int) -> str:
    return f"{findings or 'No'} finding{'s' * (findings != 1)} in {files} file{'s' * (files != 1)}."


def _excerpt(finding: Finding, lines: LineIndex) -> Text:
    span = visible_span(finding, lines.text)
    number, start = lines.locate(span.start)
    line, end = lines.line(number), start + span.end - span.start
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(before) > _CONTEXT_CHARACTERS:
        before = "…" + before[-_CONTEXT_CHARACTERS:]
    if len(after) > _CONTEXT_CHARACTERS:
        after = after[:_CONTEXT_CHARACTERS] + "…"
    before, marked, after = map(printable, (before, marked, after))
    underline = "^" * max(1, cell_len(marked))
    return Text.assemble("  ", before, (marked, "red"), after, "\n  ", " " * cell_len(before), (underline, "red"), "\n")
