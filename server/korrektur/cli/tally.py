"""What a run of `check` found and fixed, and what it could not or did not check."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from korrektur.cli.terminal import ERROR_STATUS, TerminalProgress, report_error
from korrektur.edits import Finding, Severity

BASELINE, UNCHANGED_LINE = "the baseline", "an unchanged line"

_READ_AS = "--read-as FORMAT"


class Tally:
    def __init__(self, progress: TerminalProgress) -> None:
        self._progress = progress
        self.errors: list[str] = []
        self.found: Counter[Severity] = Counter()
        self.old: Counter[str] = Counter()  # findings that are not new, by what hides them
        self.remarks: list[str] = []
        self.is_stopped = False  # by the user
        self.files = self.fixes = self._dismissed = 0
        self.files_of_other_formats = self.unchanged_files = self.foreign_paragraphs = self._links = 0
        self._settled: Counter[Severity] = Counter()

    def fix(self, findings: Sequence[Finding]) -> None:
        self.fixes += len(findings)
        self._settled.update(it.severity for it in findings)

    def dismiss(self, findings: Sequence[Finding]) -> None:
        """They were rejected, or their words were added to a dictionary."""
        self._dismissed += len(findings)
        self._settled.update(it.severity for it in findings)

    def record(self, findings: Sequence[Finding]) -> None:
        """They go into a baseline, in place of a report."""
        for counts in (self.found, self._settled):
            counts.update(it.severity for it in findings)

    def fail(self, message: str) -> None:
        if message not in self.errors:
            self.errors.append(message)
            self._tell(message)

    def lack(self, models: Mapping[str, str]) -> None:
        for name, cause in models.items():
            self.fail(f"the model {name} is missing: {cause}")

    def skip_format(self, name: str) -> None:
        self.files_of_other_formats += 1
        self._tell(f"{name}: skipped, since it is code, data or an unknown format; to check it, give {_READ_AS}")

    def skip_link(self, name: str) -> None:
        self._links += 1
        self._tell(f"{name}: skipped, since it is a link out of the folder")

    def status(self, failing: Collection[Severity]) -> int:
        left = self.found - self._settled
        return ERROR_STATUS if self.errors else int(any(left[it] or self.is_stopped for it in failing))

    def summary(self, fate_of_fixes: str = "") -> str:
        total, finding = self.found.total(), "new finding" if self.old else "finding"
        found = f"{counted(total, finding) if total else f'No {finding}s'} in {counted(self.files, 'file')}"
        if self.found["note"]:
            found += f": {counted(self.found['warning'], 'warning')} and {counted(self.found['note'], 'note')}"
        dismissed = f"{self._dismissed} dismissed, " * bool(self._dismissed)
        fates = f"{self.fixes} {fate_of_fixes}, {dismissed}{total - self.fixes - self._dismissed} left."
        sentences = [
            "The check is incomplete." if self.errors else "The check was stopped." if self.is_stopped else "",
            f"{found}." if self.files else "No files were checked." if self.errors else "No files to check.",
            fates if fate_of_fixes and total else "",
            self.omissions(),
        ]
        return " ".join(filter(None, sentences))

    def omissions(self) -> str:
        """All that a list of the findings does not show."""
        hidden = [
            (self.old[BASELINE], "finding", "in the baseline"),
            (self.old[UNCHANGED_LINE], "finding", "outside the changed lines"),
        ]
        skipped = [
            (self.unchanged_files, "file", "with no change"),
            (self.files_of_other_formats, "file", "in an unknown format"),
            (self.foreign_paragraphs, "paragraph", "in another language"),
            (self._links, "link", "out of the folder"),
        ]
        return " ".join(filter(None, [_listed("Hidden", hidden), _listed("Skipped", skipped), *self.remarks]))

    def _tell(self, message: str) -> None:
        self._progress.clear()
        report_error(message)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def _listed(title: str, kinds: Sequence[tuple[int, str, str]]) -> str:
    parts = [f"{counted(count, noun)} {reason}" for count, noun, reason in kinds if count]
    return f"{title}: {', '.join(parts)}." if parts else ""
