"""Findings as a SARIF 2.1.0 log, which code scanning services read."""

import os
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from korrektur.cli.reports import Region, Report, path_from
from korrektur.cli.tally import Tally
from korrektur.edits import Finding, visible_span

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, braces make a placeholder. Square brackets are text, unless they make a link.
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_LINK = re.compile(r"\[([^\[\]]*)\](?=\([^()\s]+\))")


def sarif_log(reports: Sequence[Report], tally: Tally) -> dict[str, object]:
    types = sorted({finding.type for report in reports for finding in report.findings})
    rules = [{"id": name, "shortDescription": _message(f"An error of the ERRANT type {name}")} for name in types]
    notifications = [{"level": "error", "message": _message(error)} for error in tally.errors]
    if omissions := tally.omissions():
        notifications.append({"level": "note", "message": _message(omissions)})
    run = {
        "tool": {"driver": {"name": "Korrektur", "version": version("korrektur"), "rules": rules}},
        "invocations": [{"executionSuccessful": not tally.errors, "toolExecutionNotifications": notifications}],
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
        "level": finding.severity,
        "message": _message(report.message(finding)),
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
    return {"text": _LINK.sub(r"\\[\1\\]", text).translate(_BRACES)}
