"""`korrektur check`: reports the errors in files."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli import reports
from korrektur.cli.options import DeviceOption, StrictnessOption, current_settings
from korrektur.cli.terminal import ERROR_STATUS, TerminalProgress, report_error
from korrektur.errors import KorrekturError
from korrektur.files import decode, read_text
from korrektur.lines import LineIndex

if TYPE_CHECKING:
    from korrektur.checker.engine import Engine


class ReportFormat(StrEnum):
    text = "text"
    json = "json"


class LanguageChoice(StrEnum):
    auto = "auto"
    en = "en"
    nb = "nb"


def check(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Markdown or text files. Standard input is -, and the default.")
    ] = None,
    report_format: Annotated[ReportFormat, typer.Option("--format", help="How to report.")] = ReportFormat.text,
    language: Annotated[LanguageChoice | None, typer.Option(help="By default, identified for each paragraph.")] = None,
    strictness: StrictnessOption = None,
    device: DeviceOption = None,
) -> None:
    """Report the errors in files. Exits with 1 if there are any, and with 2 if a file cannot be checked."""
    from korrektur.checker.engine import Engine

    checked = []
    paths = list(dict.fromkeys(paths or ["-"]))
    with TerminalProgress() as progress:
        engine = Engine(current_settings(language=language, strictness=strictness, device=device), progress)
        for path in paths:
            if report := _check_file(engine, path):
                checked.append(report)
                if report_format is ReportFormat.text:
                    reports.print_text(report)
    if report_format is ReportFormat.json:
        print(
            json.dumps([row for report in checked for row in reports.json_rows(report)], ensure_ascii=False, indent=2)
        )
    findings = sum(len(report.findings) for report in checked)
    if checked and report_format is ReportFormat.text:
        print(reports.summary(findings, len(checked)), file=sys.stderr)
    raise typer.Exit(ERROR_STATUS if len(checked) < len(paths) else int(findings > 0))


def _check_file(engine: "Engine", path: str) -> reports.Report | None:
    from korrektur.markup.formats import choose_reader

    prefix = ""
    try:
        text = decode(sys.stdin.buffer.read(), "standard input") if path == "-" else read_text(Path(path))
        prefix = f"{path}: "
        return reports.Report(path, LineIndex(text), engine.check(text, choose_reader(path)))
    except KorrekturError as error:
        report_error(f"{prefix}{error}")
    except Exception as error:  # left alone, it would exit with the status that means "findings"
        report_error(f"{path}: an internal error: {error!r}")
    return None
