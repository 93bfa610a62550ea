"""`korrektur check`: reports or fixes the errors in files and folders."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from korrektur.cli.checking import Action, CheckRun, ReportFormat, pass_input_through
from korrektur.cli.discovery import STANDARD_INPUT, Input, as_if_found, find_inputs
from korrektur.cli.options import (
    CommercialOption,
    DeviceOption,
    LanguageChoice,
    StrictnessOption,
    current_preferences,
    current_settings,
    give_licence_notice,
)
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError
from korrektur.markup.formats import format_named
from korrektur.patterns import exclusions
from korrektur.settings import project_root


class FailOn(StrEnum):
    warning = "warning"
    note = "note"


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
        bool, typer.Option("--force-exclude", help="Leave out excluded files and outward links, even if named.")
    ] = False,
    stdin_filename: Annotated[
        str | None, typer.Option(metavar="NAME", help="Gives standard input its format, and its name in reports.")
    ] = None,
    read_as: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="Read the named files as this, such as plain or markdown.")
    ] = None,
    fail_on: Annotated[FailOn, typer.Option(help="The mildest kind of finding that exits with 1.")] = FailOn.warning,
    why: Annotated[
        bool,
        typer.Option("--why", help="Also list every candidate, with its evidence and its fate, and what was not read."),
    ] = False,
    language: Annotated[LanguageChoice | None, typer.Option(help="By default, identified for each paragraph.")] = None,
    strictness: StrictnessOption = None,
    commercial: CommercialOption = False,
    device: DeviceOption = None,
) -> None:
    """Report or fix the errors in files. Exits with 1 if warnings are left, and with 2 if the check is incomplete."""
    paths = paths or [STANDARD_INPUT]
    if fix and diff:
        raise KorrekturError("give either --fix or --diff")
    if stdin_filename and STANDARD_INPUT not in paths:
        raise KorrekturError("--stdin-filename names standard input: add - to the paths, or give none")

    from korrektur.engine.engine import Engine

    settings = current_settings(language=language, strictness=strictness, commercial=commercial, device=device)
    excluded = [
        exclusions(settings.exclude, project_root(Path.cwd()), "exclude"),
        exclusions(exclude or [], Path.cwd(), "--exclude"),
    ]
    names = {STANDARD_INPUT: stdin_filename or STANDARD_INPUT}
    named = [Input(path, names.get(path, path), format_named(read_as) if read_as else "") for path in paths]
    with TerminalProgress() as progress:
        tally = Tally(progress)
        inputs = find_inputs(as_if_found(named, excluded, tally) if force_exclude else named, excluded, tally)
        if fix and STANDARD_INPUT in paths and not any(it.is_standard for it in inputs):
            pass_input_through()
        if inputs:
            give_licence_notice(settings)
        action = Action.FIX if fix else Action.DIFF if diff else Action.REPORT
        engine = Engine(settings, progress, keeps_results=True).configured(settings, current_preferences(settings))
        CheckRun(engine, progress, tally, action, report_format, tells_why=why).check(inputs)
    raise typer.Exit(tally.status("note" if fail_on is FailOn.note else "warning", are_fixes_made=fix))
