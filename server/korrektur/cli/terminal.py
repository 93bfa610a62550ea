"""Errors and progress on standard error."""

import logging
import sys
import unicodedata

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

ERROR_STATUS = 2
_LOGGED_STEPS = 4


def printable(text: str) -> str:
    """The text, of the same length, with nothing that a terminal would obey."""
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Zl", "Zp") else letter for letter in text)


def report_error(error: Exception | str) -> None:
    print(f"korrektur: {printable(str(error))}", file=sys.stderr)


def show_log(name: str, level: int) -> None:
    logger = logging.getLogger(name)
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(level)


class TerminalProgress:
    """A bar on a terminal, and a few plain lines in a log."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bar: Progress | None = None
        self._last: tuple[str, int] | None = None

    def __call__(self, task: str, share: float) -> None:
        if self._console.is_terminal:
            self._draw(printable(task), share)
        elif self._last != (step := (task, int(share * _LOGGED_STEPS))):
            self._last = step
            print(f"{task}: {step[1] / _LOGGED_STEPS:.0%}", file=sys.stderr)

    @property
    def is_watched(self) -> bool:
        return self._console.is_terminal and sys.stderr.isatty()

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def _draw(self, task: str, share: float) -> None:
        if self._bar is None:
            columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
            self._bar = Progress(*columns, console=self._console, transient=True, redirect_stdout=False)
            self._bar.add_task(task, total=1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=task, completed=share)
        if share >= 1:
            self.clear()

    def clear(self) -> None:
        """Takes the bar away, as before other output."""
        if self._bar:
            self._bar.stop()
        self._bar = None
