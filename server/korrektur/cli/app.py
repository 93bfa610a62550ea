"""The `korrektur` command."""

import gc
import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from korrektur.cli import annotate, check, combine, correct, doctor, evaluate, explain, models, rejections, serve, train
from korrektur.cli.terminal import ERROR_STATUS, report_error
from korrektur.errors import KorrekturError

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (
    *(check.check, correct.correct, explain.explain, serve.serve, doctor.doctor),
    *(combine.combine, combine.rerank, combine.score, annotate.annotate, evaluate.evaluate, train.train),
):
    app.command()(command)
app.add_typer(models.app, name="models")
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
    """A private, neural grammar checker for English and Norwegian Bokmål."""


def _start_lightly() -> None:
    """spaCy would import torch if it is installed, which costs seconds, and so does collecting garbage in imports."""
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def main() -> None:
    if sys.argv[1:2] in (["serve"], ["check"], ["correct"]):
        _start_lightly()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="korrektur")
    except KorrekturError as error:
        report_error(error)
        sys.exit(ERROR_STATUS)
