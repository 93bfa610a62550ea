"""`korrektur check`: reports or fixes the errors in files and folders."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from korrektur.cli.baseline import Baseline
from korrektur.cli.changes import Changes
from korrektur.cli.checking import Action, CheckRun, ReportFormat
from korrektur.cli.discovery import STANDARD_INPUT, Input, as_if_found, find_inputs, with_latex_inputs
from korrektur.cli.novelty import Novelty
from korrektur.cli.options import (
    CommercialOption,
    DeviceOption,
    LanguageChoice,
    StrictnessOption,
    ThoroughOption,
    current_preferences,
    current_settings,
    give_licence_notice,
)
from korrektur.cli.reading import pass_input_through
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import TerminalProgress
from korrektur.edits import Severity
from korrektur.errors import KorrekturError
from korrektur.markup.formats import format_named
from korrektur.patterns import exclusions
from korrektur.settings import project_root


class FailOn(StrEnum):
    warning = "warning"
    note = "note"
    never = "never"


_FAILING: dict[FailOn, list[Severity]] = {
    FailOn.warning: ["warning"],
    FailOn.note: ["warning", "note"],
    FailOn.never: [],
}
_AT_ODDS = {"--fix": ["--diff"], "--write-baseline": ["--baseline", "--since", "--fix", "--diff"]}
_NEEDS = {"--interactive": "--fix", "--prune-baseline": "--baseline"}


def check(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files and folders. Standard input is -, and the default.")
    ] = None,
    report_format: Annotated[ReportFormat, typer.Option("--format", help="How to report.")] = ReportFormat.text,
    fix: Annotated[bool, typer.Option("--fix", help="Write the fixes into the files.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print the fixes as a patch, and change nothing.")] = False,
    interactive: Annotated[bool, typer.Option("--interactive", help="With --fix, ask about each finding.")] = False,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Leave out the findings that this baseline has.")
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Put all findings in this baseline, in place of a report.")
    ] = None,
    prune_baseline: Annotated[
        bool, typer.Option("--prune-baseline", help="With --baseline, remove its entries that have no finding.")
    ] = False,
    since: Annotated[
        str | None, typer.Option(metavar="REV", help="Report only on lines that are new since this Git revision.")
    ] = None,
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
    thorough: ThoroughOption = None,
    device: DeviceOption = None,
) -> None:
    """Report or fix the errors in files. Exits with 1 if warnings are left, and with 2 if the check is incomplete."""
    paths = paths or [STANDARD_INPUT]
    flags = {"--fix": fix, "--diff": diff, "--interactive": interactive, "--prune-baseline": prune_baseline}
    values = {"--baseline": baseline, "--write-baseline": write_baseline, "--since": since}
    _require_agreement({name for name in flags if flags[name]} | {name for name in values if values[name] is not None})
    if interactive and STANDARD_INPUT in paths:
        raise KorrekturError("--interactive reads your answers from standard input, so name the files to fix")
    if since is not None and STANDARD_INPUT in paths and not stdin_filename:
        raise KorrekturError("--since needs files or folders, such as ., or else --stdin-filename")
    if write_baseline and STANDARD_INPUT in paths and not stdin_filename:
        raise KorrekturError("--write-baseline needs files or folders after its FILE, such as .")
    if stdin_filename and STANDARD_INPUT not in paths:
        raise KorrekturError("--stdin-filename names standard input: add - to the paths, or give none")

    from korrektur.engine.engine import Engine

    settings = current_settings(
        language=language, strictness=strictness, commercial=commercial, thorough=thorough, device=device
    )
    excluded = [
        exclusions(settings.exclude, project_root(Path.cwd()), "exclude"),
        exclusions(exclude or [], Path.cwd(), "--exclude"),
    ]
    names = {STANDARD_INPUT: stdin_filename or STANDARD_INPUT}
    named = [Input(path, names.get(path, path), format_named(read_as) if read_as else "") for path in paths]
    with TerminalProgress() as progress:
        tally = Tally(progress)
        engine = Engine(settings, progress, keeps_results=True)
        novelty = Novelty(tally, searched=list(filter(os.path.isdir, paths)))
        if since is not None:
            novelty.changes = Changes(since, [it.name for it in named])
        if file := write_baseline or baseline:
            novelty.baseline = Baseline(
                file, lambda it: engine.reader(it.name, path=it), takes_all=bool(write_baseline)
            )
            novelty.saves_baseline = bool(write_baseline) or prune_baseline
        wanted = as_if_found(named, excluded, tally) if force_exclude else with_latex_inputs(named, excluded)
        inputs = novelty.worth_checking(find_inputs(wanted, excluded, tally))
        if fix and STANDARD_INPUT in paths and not any(it.is_standard for it in inputs):
            pass_input_through()
        if inputs:
            give_licence_notice(settings)

        def configure() -> Engine:
            return engine.configured(settings, current_preferences(settings))

        action = Action.ASK if interactive else Action.FIX if fix else Action.DIFF if diff else Action.REPORT
        CheckRun(configure, novelty, progress, tally, action, report_format, tells_why=why).check(inputs)
    raise typer.Exit(tally.status(_FAILING[fail_on]))


def _require_agreement(given: set[str]) -> None:
    for option in sorted(given):
        if rivals := [it for it in _AT_ODDS.get(option, []) if it in given]:
            raise KorrekturError(f"give either {option} or {rivals[0]}")
        if _NEEDS.get(option, option) not in given:
            raise KorrekturError(f"{option} needs {_NEEDS[option]}")
