"""Output that a terminal will not obey, and errors and progress on standard error."""

import json
import logging
import sys
from functools import cached_property
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

ERROR_STATUS = 2
_LOGGED_STEPS = 4
_CONTROLS = r"[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\u206a-\u206f\ufff9-\ufffb]"
_CONTROL = regex.compile(_CONTROLS)
_CONTROL_WITHIN_LINE = regex.compile(rf"(?![\t\n]|\r\n){_CONTROLS}")


def printable(text: str) -> str:
    """The text, of the same length, with nothing that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def print_lines(text: str) -> None:
    """Prints a user's text: exactly to a file or a pipe, and without its controls to a terminal."""
    print(_CONTROL_WITHIN_LINE.sub(" ", text) if sys.stdout.isatty() else text)


def write_output(data: bytes) -> None:
    """As `print_lines`, for bytes with their own line ends."""
    if sys.stdout.isatty():
        data = _CONTROL_WITHIN_LINE.sub(" ", data.decode(errors="replace")).encode()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def as_json(value: object) -> str:
    """JSON must escape only some of the controls."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    return _CONTROL_WITHIN_LINE.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _CONTROL_WITHIN_LINE.sub(" ", super().format(record))


def report_error(error: Exception | str) -> None:
    print(f"korrektur: {printable(str(error))}", file=sys.stderr)


def log_handler(level: int = logging.NOTSET) -> logging.Handler:
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter())
    handler.setLevel(level)
    return handler


def show_log(name: str, level: int) -> None:
    logger = logging.getLogger(name)
    logger.addHandler(log_handler())
    logger.setLevel(level)


class TerminalProgress:
    """A bar on a terminal, and a few plain lines in a log."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._last: tuple[str, int] | None = None

    @cached_property
    def _console(self) -> "Console":
        """Rich is slow to import, and a check that the cache answers has no progress to show."""
        from rich.console import Console

        return Console(stderr=True)

    def __call__(self, task: str, share: float) -> None:
        if self._console.is_terminal:
            self._draw(printable(task), share)
        elif self._last != (step := (task, int(share * _LOGGED_STEPS))):
            self._last = step
            print(f"{printable(task)}: {step[1] / _LOGGED_STEPS:.0%}", file=sys.stderr)

    @property
    def is_watched(self) -> bool:
        return sys.stderr.isatty() and self._console.is_terminal

    def __enter__(self) -> "TerminalProgress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def _draw(self, task: str, share: float) -> None:
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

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
