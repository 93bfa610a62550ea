"""`korrektur check`: reports or fixes the errors in files and folders."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.checking import STANDARD_INPUT, Action, CheckRun, ReportFormat
from korrektur.cli.options import (
    CommercialOption,
    DeviceOption,
    StrictnessOption,
    current_preferences,
    current_settings,
)
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError
from korrektur.settings import project_root

if TYPE_CHECKING:
    from korrektur.cli.discovery import Patterns


class LanguageChoice(StrEnum):
    auto = "auto"
    en = "en"
    nb = "nb"


def check(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files and folders. Standard input is -, and the default.")
    ] = None,
    report_format: Annotated[ReportFormat, typer.Option("--format", help="How to report.")] = ReportFormat.text,
    fix: Annotated[bool, typer.Option("--fix", help="Write the fixes into the files.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print the fixes as a patch, and change nothing.")] = False,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Leave this out of folders, as .gitignore does. May be repeated."),
    ] = None,
    force_exclude: Annotated[
        bool, typer.Option("--force-exclude", help="Leave out excluded files even when they are named.")
    ] = False,
    stdin_filename: Annotated[
        str | None, typer.Option(metavar="NAME", help="Gives standard input its format, and its name in reports.")
    ] = None,
    language: Annotated[LanguageChoice | None, typer.Option(help="By default, identified for each paragraph.")] = None,
    strictness: StrictnessOption = None,
    commercial: CommercialOption = False,
    device: DeviceOption = None,
) -> None:
    """Report or fix the errors in files. Exits with 1 if any are left, and with 2 if a file cannot be checked."""
    paths = paths or [STANDARD_INPUT]
    if fix and diff:
        raise KorrekturError("give either --fix or --diff")
    if stdin_filename and STANDARD_INPUT not in paths:
        raise KorrekturError("--stdin-filename names standard input: add - to the paths, or give none")

    from korrektur.cli.discovery import exclusions, is_excluded
    from korrektur.engine.engine import Engine

    settings = current_settings(language=language, strictness=strictness, commercial=commercial, device=device)
    excluded = [
        exclusions(settings.exclude, project_root(Path.cwd()), "exclude"),
        exclusions(exclude or [], Path.cwd(), "--exclude"),
    ]
    names = {STANDARD_INPUT: stdin_filename or STANDARD_INPUT}
    wanted = [path for path in paths if not (force_exclude and is_excluded(names.get(path, path), excluded))]
    if fix and STANDARD_INPUT in paths and STANDARD_INPUT not in wanted:
        sys.stdout.buffer.write(sys.stdin.buffer.read())
    with TerminalProgress() as progress:
        action = Action.FIX if fix else Action.DIFF if diff else Action.REPORT
        engine = Engine(settings, progress, keeps_results=True).with_rules(settings, current_preferences(settings))
        run = CheckRun(engine, progress, action, report_format)
        status = run.check(_distinct(_files(wanted, excluded, run.fail)), names[STANDARD_INPUT])
    raise typer.Exit(status)


def _files(paths: Sequence[str], excluded: Sequence["Patterns"], fail: Callable[[str], None]) -> Iterator[str]:
    from korrektur.cli.discovery import search

    for path in paths:
        if path != STANDARD_INPUT and path and os.path.isdir(path):  # noqa: PTH112 - Path.is_dir may raise
            yield from map(str, search(Path(path), excluded, fail))
        else:
            yield path


def _distinct(paths: Iterator[str]) -> list[str]:
    """A file that has several names keeps the first."""
    by_target: dict[str, str] = {}
    for path in paths:
        by_target.setdefault(path if path == STANDARD_INPUT else os.path.realpath(path), path)
    return list(by_target.values())
