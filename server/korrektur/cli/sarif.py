"""Findings as a SARIF 2.1.0 log, which code scanning services read."""

import os
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from korrektur.cli.reports import Region, Report, path_from
from korrektur.edits import Finding, visible_span

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, square brackets make a link and braces a placeholder.
_MESSAGE = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_log(reports: Sequence[Report], errors: Sequence[str]) -> dict[str, object]:
    types = sorted({finding.type for report in reports for finding in report.findings})
    rules = [{"id": name, "shortDescription": _message(f"An error of the ERRANT type {name}")} for name in types]
    notifications = [{"level": "error", "message": _message(error)} for error in errors]
    run = {
        "tool": {"driver": {"name": "Korrektur", "version": version("korrektur"), "rules": rules}},
        "invocations": [{"executionSuccessful": not errors, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [
            _result(finding, report, types.index(finding.type)) for report in reports for finding in report.findings
        ],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(finding: Finding, report: Report, rule_index: int) -> dict[str, object]:
    artifact = {"uri": _uri(report.path)}
    region = _region(report.region(visible_span(finding, report.lines.text)))
    result: dict[str, object] = {
        "ruleId": finding.type,
        "ruleIndex": rule_index,
        "level": "warning",
        "message": _message(finding.message),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "properties": {"confidence": finding.confidence, "language": finding.language},
    }
    if finding.is_fixable:
        change = {"deletedRegion": _region(report.region(finding)), "insertedContent": {"text": finding.replacement}}
        changes = [{"artifactLocation": artifact, "replacements": [change]}]
        result["fixes"] = [{"description": _message(finding.message), "artifactChanges": changes}]
    return result


def _uri(name: str) -> str:
    path = path_from(Path.cwd(), name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))


def _region(region: Region) -> dict[str, int]:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), region, strict=True))


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(_MESSAGE)}
