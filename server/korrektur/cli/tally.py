"""What a run of `check` found and fixed, and what it could not or did not check."""

from collections import Counter
from collections.abc import Mapping

from korrektur.cli.terminal import ERROR_STATUS, TerminalProgress, report_error
from korrektur.edits import Severity

_READ_AS = "--read-as FORMAT"


class Tally:
    def __init__(self, progress: TerminalProgress) -> None:
        self._progress = progress
        self.errors: list[str] = []
        self.found: Counter[Severity] = Counter()
        self.files = self.fixes = 0
        self.files_of_other_formats = self.foreign_paragraphs = self._links = 0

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

    def status(self, fail_on: Severity, *, are_fixes_made: bool) -> int:
        left = self.found["warning"] - self.fixes * are_fixes_made + self.found["note"] * (fail_on == "note")
        return ERROR_STATUS if self.errors else int(left > 0)

    def summary(self, fate_of_fixes: str = "") -> str:
        total = self.found.total()
        found = f"{counted(total, 'finding') if total else 'No findings'} in {counted(self.files, 'file')}"
        if self.found["note"]:
            found += f": {counted(self.found['warning'], 'warning')} and {counted(self.found['note'], 'note')}"
        sentences = [
            "The check is incomplete." if self.errors else "",
            f"{found}." if self.files else "No files were checked." if self.errors else "No files to check.",
            f"{self.fixes} {fate_of_fixes}, {total - self.fixes} left." if fate_of_fixes and total else "",
            self.omissions(),
        ]
        return " ".join(filter(None, sentences))

    def omissions(self) -> str:
        kinds = [
            (self.files_of_other_formats, "file", "in an unknown format"),
            (self.foreign_paragraphs, "paragraph", "in another language"),
            (self._links, "link", "out of the folder"),
        ]
        parts = [f"{counted(count, noun)} {reason}" for count, noun, reason in kinds if count]
        return f"Skipped: {', '.join(parts)}." if parts else ""

    def _tell(self, message: str) -> None:
        self._progress.clear()
        report_error(message)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
