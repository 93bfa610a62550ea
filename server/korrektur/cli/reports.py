"""Findings as text for people, as JSON for programs, and as annotations for GitHub Actions."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from korrektur.cli.terminal import printable
from korrektur.edits import Finding, Span, visible_span
from korrektur.lines import LineIndex

_CONTEXT_CHARACTERS = 50
_GITHUB_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_GITHUB_PROPERTY = _GITHUB_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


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

    def region(self, span: Span | Finding) -> Region:
        return Region(*(number + 1 for offset in (span.start, span.end) for number in self.lines.locate(offset)))


def path_from(folder: Path, path: str) -> Path:
    """Relative to the folder if it lies within, and otherwise absolute."""
    real, base = Path(os.path.realpath(path)), folder.resolve()
    return real.relative_to(base) if real.is_relative_to(base) else real


def json_rows(report: Report) -> Iterator[dict[str, object]]:
    names = ("original", "replacement", "type", "message", "confidence", "language", "systems")
    for finding in report.findings:
        place = dict(zip(("line", "column", "endLine", "endColumn"), report.region(finding), strict=True))
        fields = {name: getattr(finding, name) for name in names}
        yield {"path": report.path, **place, **fields, "fixable": finding.is_fixable}


def github_commands(report: Report) -> Iterator[str]:
    path = path_from(Path(os.environ.get("GITHUB_WORKSPACE", ".")), report.path).as_posix()
    for finding in report.findings:
        region = report.region(visible_span(finding, report.lines.text))
        properties = {"title": f"Korrektur ({finding.type})", "file": path, "line": region.line}
        properties["endLine"] = region.end_line
        if region.line == region.end_line:  # GitHub takes no columns otherwise
            properties |= {"col": region.column, "endColumn": region.end_column}
        listed = ",".join(f"{name}={str(value).translate(_GITHUB_PROPERTY)}" for name, value in properties.items())
        # The log shows only the message.
        message = f"{path}:{region.line}:{region.column}: {finding.message}".translate(_GITHUB_MESSAGE)
        yield printable(f"::warning {listed}::{message}")


def print_text(report: Report, stream: TextIO) -> None:
    console = Console(file=stream, soft_wrap=True, highlight=False)
    for finding in report.findings:
        remark = Text("" if finding.is_fixable else " (no automatic fix)", "dim")
        console.print(_headline(report, finding, Text(finding.type, "yellow")) + remark)
        console.print(_excerpt(finding, report.lines))


def print_fixed(report: Report, stream: TextIO) -> None:
    console = Console(file=stream, soft_wrap=True, highlight=False)
    for finding in report.findings:
        console.print(_headline(report, finding, Text(f"fixed {finding.type}", "green")))


def summary(findings: int, files: int) -> str:
    return f"{findings or 'No'} finding{'s' * (findings != 1)} in {files} file{'s' * (files != 1)}."


def _headline(report: Report, finding: Finding, label: Text) -> Text:
    region = report.region(finding)
    place = printable(f"{report.path}:{region.line}:{region.column}:")
    return Text.assemble((place, "bold"), " ", label, " ", printable(finding.message))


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
