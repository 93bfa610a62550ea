"""One run of `check`: reads each file, fixes it if asked to, and reports."""

import json
import sys
from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from korrektur.cli import fixes, reports
from korrektur.cli.reports import Report
from korrektur.cli.sarif import sarif_log
from korrektur.cli.terminal import ERROR_STATUS, TerminalProgress, report_error
from korrektur.errors import KorrekturError
from korrektur.files import decode, read_bytes, rewrite
from korrektur.lines import LineIndex

if TYPE_CHECKING:
    from korrektur.engine.engine import Engine

STANDARD_INPUT = "-"
_SENTENCES_A_STEP = 512
_SENTENCES_A_WATCHED_STEP = 64


class ReportFormat(StrEnum):
    text = "text"
    json = "json"
    github = "github"
    sarif = "sarif"


class Action(Enum):
    REPORT = auto()
    DIFF = auto()
    FIX = auto()


class CheckRun:
    def __init__(self, engine: "Engine", progress: TerminalProgress, action: Action, form: ReportFormat) -> None:
        self._engine = engine
        self._progress = progress
        self._action = action
        self._format = form
        self._stream = sys.stdout
        self._errors: list[str] = []
        self._reports: list[Report] = []
        self._files = self._findings = self._fixes = 0

    def fail(self, message: str) -> None:
        self._progress.clear()
        self._errors.append(message)
        report_error(message)

    def check(self, paths: Sequence[str], input_name: str) -> int:
        """Gives the exit status."""
        if self._action is Action.DIFF or (self._action is Action.FIX and STANDARD_INPUT in paths):
            self._stream = sys.stderr  # standard output is taken
        for index, path in enumerate(paths):
            name = input_name if path == STANDARD_INPUT else path
            try:
                self._check_file(path, name, index, len(paths))
            except KorrekturError as error:
                self.fail(str(error))
            except BrokenPipeError:
                raise
            except Exception as error:  # left alone, it would exit with the status that means "findings"
                self.fail(f"{name}: an internal error: {error!r}")
        self._progress.clear()
        self._conclude()
        return ERROR_STATUS if self._errors else int(self._findings > self._fixes * (self._action is Action.FIX))

    def _check_file(self, path: str, name: str, index: int, total: int) -> None:
        is_input = path == STANDARD_INPUT
        data = fixed = sys.stdin.buffer.read() if is_input else read_bytes(Path(path))
        try:
            report = self._report(name, decode(data, "standard input" if is_input else Path(path)), index, total)
            fixed = data if self._action is Action.REPORT else fixes.fixed_bytes(report, data)
        finally:
            if is_input and self._action is Action.FIX:  # an editor's filter must not lose the text, come what may
                self._write(fixed)
        self._files += 1
        self._findings += len(report.findings)
        if fixed != data:
            report = self._mend(report, data, fixed, is_input)
        self._show(report)

    def _report(self, name: str, text: str, index: int, total: int) -> Report:
        is_watched = self._progress.is_watched
        try:
            check = self._engine.start(text, self._engine.reader(name))
            while not check.is_done:
                if is_watched:
                    self._progress(f"Checking {Path(name).name}", (index + check.share_done) / total)
                check.step(sentences=_SENTENCES_A_WATCHED_STEP if is_watched else _SENTENCES_A_STEP)
        except KorrekturError as error:
            raise KorrekturError(f"{name}: {error}") from error
        if findings := check.findings():
            self._progress.clear()
        return Report(name, LineIndex(text), findings)

    def _mend(self, report: Report, data: bytes, fixed: bytes, is_input: bool) -> Report:
        """Gives what is left to report."""
        made = fixes.only(report, is_fixable=True)
        if self._action is Action.DIFF:
            self._write(fixes.patch(report.path, data, fixed))
            self._fixes += len(made.findings)
            return fixes.only(report, is_fixable=False)
        try:
            if not is_input:
                rewrite(Path(report.path), data, fixed)
        except KorrekturError as error:
            self.fail(str(error))
            return report
        self._fixes += len(made.findings)
        reports.print_fixed(made, self._stream if self._format is ReportFormat.text else sys.stderr)
        return fixes.after_fixing(report)

    def _write(self, data: bytes) -> None:
        self._progress.clear()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def _show(self, report: Report) -> None:
        if self._format is ReportFormat.text:
            reports.print_text(report, self._stream)
        elif self._format is ReportFormat.github:
            self._stream.writelines(f"{command}\n" for command in reports.github_commands(report))
        elif report.findings:
            self._reports.append(report)

    def _conclude(self) -> None:
        if self._format is ReportFormat.json:
            self._print_json([row for report in self._reports for row in reports.json_rows(report)])
        elif self._format is ReportFormat.sarif:
            self._print_json(sarif_log(self._reports, self._errors))
        elif self._files or not self._errors:
            self._stream.flush()
            print(self._summary(), file=sys.stderr)

    def _print_json(self, value: object) -> None:
        print(json.dumps(value, ensure_ascii=False, indent=2), file=self._stream)

    def _summary(self) -> str:
        if not self._files:
            return "No files to check."
        summary = reports.summary(self._findings, self._files)
        if self._action is Action.REPORT or not self._findings:
            return summary
        verb = "fixed" if self._action is Action.FIX else "in the patch"
        return f"{summary} {self._fixes} {verb}, {self._findings - self._fixes} left."
