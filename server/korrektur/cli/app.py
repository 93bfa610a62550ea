"""The `korrektur` command."""

import atexit
import gc
import io
import logging
import os
import sys
import traceback
from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from korrektur.cli import (
    annotate,
    check,
    combine,
    correct,
    doctor,
    evaluate,
    explain,
    models,
    rejections,
    serve,
    train,
    words,
)
from korrektur.cli.terminal import ERROR_STATUS, log_handler, report_error
from korrektur.cli.wildcards import expand_arguments
from korrektur.errors import KorrekturError

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Output that cannot be written is an error. Typer would exit with 1, which stands for findings."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except OSError as error:
            cause = "the pipe is closed" if isinstance(error, BrokenPipeError) else error.strerror or error
            raise KorrekturError(f"{error.filename or 'input or output failed'}: {cause}") from error


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    *(check.check, correct.correct, explain.explain, serve.serve, doctor.doctor),
    *(combine.combine, combine.rerank, combine.score, annotate.annotate, evaluate.evaluate, train.train),
):
    app.command()(command)
app.add_typer(models.app, name="models")
app.add_typer(words.app, name="words")
app.add_typer(rejections.app, name="rejections")


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"korrektur {version('korrektur')}")
        raise typer.Exit


@app.callback()
def options(
    show_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A private, neural grammar checker for English, Bokmål and Nynorsk."""


def _start_lightly() -> None:
    """spaCy would import torch if it is installed, which costs seconds, and so does collecting garbage in imports.

    The last collection, as Python exits, would go through all that was imported.
    """
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def main() -> None:
    if sys.argv[1:2] in (["serve"], ["check"], ["correct"]):
        _start_lightly()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.lastResort = log_handler(logging.WARNING)
    arguments = sys.argv[1:]
    if os.name == "nt":
        arguments = list(expand_arguments(arguments, typer.main.get_command(app)))
    try:
        if sys.stdout is None:
            raise KorrekturError("standard output is closed")
        app(arguments, prog_name="korrektur")
    except Exception as error:
        with suppress(OSError):
            if isinstance(error, KorrekturError):
                report_error(error)
            else:
                traceback.print_exc()
        _drop_unwritten_output()
        sys.exit(ERROR_STATUS)


def _drop_unwritten_output() -> None:
    """Python would try it again as it exits, and then change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
