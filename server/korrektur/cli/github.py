"""Findings for GitHub Actions: annotations, of which it shows ten a step, and a job summary with them all."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from korrektur.cli.reports import Report, path_from
from korrektur.cli.terminal import printable
from korrektur.edits import visible_span

_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_COMMANDS = {"warning": "warning", "note": "notice"}
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#@]|:(?=//)")
_MOST_SUMMARY_BYTES = 1_000_000  # it drops a summary of more than 1 MiB


def annotations(report: Report) -> Iterator[str]:
    path = _path(report)
    for finding in report.findings:
        region = report.region(visible_span(finding, report.lines.text))
        properties = {"title": f"Korrektur ({finding.type})", "file": path, "line": region.line}
        properties["endLine"] = region.end_line
        if region.line == region.end_line:  # GitHub takes no columns otherwise
            properties |= {"col": region.column, "endColumn": region.end_column}
        listed = ",".join(f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items())
        # The log shows only the message.
        message = f"{path}:{region.line}:{region.column}: {report.message(finding)}".translate(_MESSAGE)
        yield printable(f"::{_COMMANDS[finding.severity]} {listed}::{message}")


def write_job_summary(reports: Sequence[Report], remarks: Sequence[str]) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    lines = ["", "## Korrektur", "", *(f"{_as_text(remark)}\n" for remark in remarks)]
    if reports:
        lines += ["| Place | Severity | Type | Finding |", "|---|---|---|---|"]
        lines += (row for severity in _COMMANDS for report in reports for row in _rows(report, severity))
    content = "\n".join(lines).encode(errors="backslashreplace")
    if len(content) > _MOST_SUMMARY_BYTES:
        content = content[:_MOST_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest are in the log."
    with Path(path).open("ab") as file:
        file.write(content + b"\n")


def _rows(report: Report, severity: str) -> Iterator[str]:
    path = _path(report)
    for finding in report.findings:
        if finding.severity == severity:
            region = report.region(finding)
            cells = f"{path}:{region.line}:{region.column}", severity, finding.type, report.message(finding)
            yield f"| {' | '.join(map(_as_text, cells))} |"


def _as_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def _path(report: Report) -> str:
    return path_from(Path(os.environ.get("GITHUB_WORKSPACE", ".")), report.path).as_posix()
