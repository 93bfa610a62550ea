"""Findings as text for people. Rich is slow to import, so a check that finds nothing does without this module."""

from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from korrektur.cli.reports import Report
from korrektur.cli.terminal import printable
from korrektur.edits import Finding, visible_span
from korrektur.lines import LineIndex

_CONTEXT_CHARACTERS = 50


class _ReportConsole(Console):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(file=stream, soft_wrap=True, highlight=False)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which stands for findings


def print_text(report: Report, stream: TextIO) -> None:
    console = _ReportConsole(stream)
    for finding in report.findings:
        is_note = finding.severity == "note"
        label = Text(f"note {finding.type}", "cyan") if is_note else Text(finding.type, "yellow")
        remark = Text("" if finding.is_fixable or is_note else " (no automatic fix)", "dim")
        console.print(_headline(report, finding, label) + remark)
        console.print(_excerpt(finding, report.lines))


def print_fixed(report: Report, stream: TextIO) -> None:
    console = _ReportConsole(stream)
    for finding in report.findings:
        console.print(_headline(report, finding, Text(f"fixed {finding.type}", "green")))


def _headline(report: Report, finding: Finding, label: Text) -> Text:
    region = report.region(finding)
    place = printable(f"{report.path}:{region.line}:{region.column}:")
    return Text.assemble((place, "bold"), " ", label, " ", printable(report.message(finding)))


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
