"""One run of `check`: reads each file, fixes it if asked to, and reports."""

import os
import sys
from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from korrektur.cli import fixes, github, reports
from korrektur.cli.links import Links
from korrektur.cli.novelty import Novelty
from korrektur.cli.reading import pass_input_through, read_input
from korrektur.cli.reports import Report
from korrektur.cli.sarif import sarif_log
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import TerminalProgress, as_json, printable, write_output
from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.files import remove_abandoned_drafts, rewrite
from korrektur.lines import LineIndex
from korrektur.markup.formats import UnknownFormatError

if TYPE_CHECKING:
    from korrektur.cli.discovery import Input
    from korrektur.engine.document import DocumentCheck
    from korrektur.engine.engine import Engine
    from korrektur.engine.why import Fate, Unread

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
    ASK = auto()


_FATE_OF_FIXES = {Action.FIX: "fixed", Action.ASK: "fixed", Action.DIFF: "in the patch"}


class CheckRun:
    def __init__(
        self,
        configure: Callable[[], "Engine"],
        novelty: Novelty,
        progress: TerminalProgress,
        tally: Tally,
        action: Action,
        form: ReportFormat,
        *,
        tells_why: bool,
    ) -> None:
        """`configure` gives the engine with the dictionary and the rejections as they are at that time."""
        self._configure = configure
        self._engine = configure()
        self._novelty = novelty
        self._links = Links([], progress)
        self._progress = progress
        self._tally = tally
        self._action = action
        self._format = form
        self._tells_why = tells_why
        self._stream = sys.stdout
        self._reports: list[Report] = []
        self._patch_folder = Path.cwd().resolve()

    def check(self, inputs: Sequence["Input"]) -> None:
        self._links = Links([Path(it.path) for it in inputs if not it.is_standard], self._progress)
        if self._action is Action.DIFF or (self._action is Action.FIX and any(it.is_standard for it in inputs)):
            self._stream = sys.stderr  # standard output is taken
        if self._action is Action.DIFF:
            self._patch_folder = fixes.patch_folder([it.name for it in inputs])
        if self._action in (Action.FIX, Action.ASK):
            for folder in {Path(os.path.realpath(it.path)).parent for it in inputs if not it.is_standard}:
                remove_abandoned_drafts(folder)
        for index, given in enumerate(inputs):
            if not self._tally.is_stopped:
                self._check_input(given, index, len(inputs))
        self._progress.clear()
        self._novelty.conclude()
        self._conclude()

    def _check_input(self, given: "Input", index: int, total: int) -> None:
        data, report = bytearray(), None
        try:
            report = self._report(given, data, index, total)
        except UnknownFormatError:
            self._tally.skip_format(given.name)
        except KorrekturError as error:
            self._tally.fail(str(error))
        except Exception as error:  # the other files are still checked
            self._tally.fail(f"{given.name}: an internal error: {error!r}")
        old = bytes(data)
        new = fixes.fixed_bytes(report, old) if report and self._action in (Action.DIFF, Action.FIX) else old
        if given.is_standard and self._action is Action.FIX:  # an editor's filter must not lose the text
            self._progress.clear()
            write_output(new)
            pass_input_through()
        if report:
            self._tally.files += 1
            self._tally.found.update(finding.severity for finding in report.findings)
            if self._action is Action.ASK:
                self._keep(self._review(report, old, given))
            else:
                self._show(report if new == old else self._mend(report, old, new, given))

    def _report(self, given: "Input", data: bytearray, index: int, total: int) -> Report:
        text, read_as = read_input(given, data)
        try:
            check = self._start(text, given._replace(read_as=read_as))
        except KorrekturError as error:
            raise KorrekturError(f"{given.name}: {error}") from error
        account = self._account_for(check)
        self._finish(check, given.name, index, total)
        report = Report(given.name, LineIndex(text), check.findings())
        if read_as == "notebook" and report.findings:
            from korrektur.markup.notebook import cell_starts

            report = report._replace(cell_starts=cell_starts(text))
        old = self._novelty.old_findings(report)
        if report.findings or account:
            self._progress.clear()
        if account:
            from korrektur.cli.why import print_why

            print_why(report, account, old, self._stream_for_people)
        return report._replace(findings=[it for it in report.findings if it not in old])

    def _start(self, text: str, given: "Input") -> "DocumentCheck":
        linked = partial(self._links.keys_into, given.file)
        return self._engine.start(
            text, self._engine.reader(given.name, read_as=given.read_as, path=given.file, linked=linked)
        )

    def _account_for(self, check: "DocumentCheck") -> list["Fate | Unread"]:
        if not self._tells_why:
            return []
        from korrektur.engine.why import account_for

        return account_for(check)

    @property
    def _stream_for_people(self) -> TextIO:
        return self._stream if self._format is ReportFormat.text else sys.stderr

    def _finish(self, check: "DocumentCheck", name: str, index: int, total: int) -> None:
        """What was found before a model failed is still worth reporting."""
        try:
            while not check.is_done:
                if is_watched := self._progress.is_watched:
                    self._progress(f"Checking {Path(name).name}", (index + check.share_done) / total)
                check.step(sentences=_SENTENCES_A_WATCHED_STEP if is_watched else _SENTENCES_A_STEP)
        except KorrekturError as error:
            self._tally.fail(f"{name}: {error}")
        self._tally.lack(check.missing_models)
        self._tally.foreign_paragraphs += len(check.foreign)

    def _mend(self, report: Report, old: bytes, new: bytes, given: "Input") -> Report:
        """Gives what is left to report."""
        from korrektur.cli.text_report import print_fixed

        made = fixes.only(report, is_fixable=True)
        if self._action is Action.DIFF:
            write_output(fixes.patch(reports.path_from(self._patch_folder, report.path), old, new))
            self._tally.fixes += len(made.findings)
            return fixes.only(report, is_fixable=False)
        try:
            if not given.is_standard:
                rewrite(Path(report.path), old, new)
        except KorrekturError as error:
            self._tally.fail(str(error))
            return report
        self._tally.fix(made.findings)
        print_fixed(made, self._stream_for_people)
        return fixes.after_fixing(fixes.only(report, is_fixable=False), made.findings)

    def _review(self, report: Report, data: bytes, given: "Input") -> Report:
        from korrektur.cli.interactive import Review

        check_again = partial(self._check_again, report.lines.text, given)
        return Review(report, data, check_again, self._tally, self._stream_for_people).run()

    def _check_again(self, text: str, given: "Input") -> list[Finding]:
        """The engine has each sentence's result by now, so this runs no model."""
        self._engine = self._configure()
        check = self._start(text, given)
        while not check.is_done:
            check.step(sentences=_SENTENCES_A_STEP)
        return check.findings()

    def _show(self, report: Report) -> None:
        if report.findings and self._format is ReportFormat.text:
            from korrektur.cli.text_report import print_text

            print_text(report, self._stream)
        self._keep(report)

    def _keep(self, report: Report) -> None:
        """For the reports that programs read."""
        if report.findings and self._format is not ReportFormat.text:
            self._reports.append(report)
        if self._format is ReportFormat.github:
            self._stream.writelines(f"{command}\n" for command in github.annotations(report))

    def _conclude(self) -> None:
        summary = self._tally.summary(_FATE_OF_FIXES.get(self._action, ""))
        if self._format is ReportFormat.json:
            print(as_json([row for report in self._reports for row in reports.json_rows(report)]), file=self._stream)
        elif self._format is ReportFormat.sarif:
            print(as_json(sarif_log(self._reports, self._tally)), file=self._stream)
        elif self._format is ReportFormat.github:
            github.write_job_summary(self._reports, [summary, *self._tally.errors])
        self._stream.flush()
        if self._format in (ReportFormat.json, ReportFormat.sarif) or (self._tally.errors and not self._tally.files):
            summary = self._tally.omissions()
        if summary:
            print(summary, file=sys.stderr)
        if self._action is Action.DIFF and self._tally.fixes and self._patch_folder != Path.cwd().resolve():
            print(printable(f"Apply the patch in {self._patch_folder}"), file=sys.stderr)
