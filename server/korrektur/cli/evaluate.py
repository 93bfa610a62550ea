"""`korrektur evaluate`: scores Korrektur's corrections, or any system's."""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.correct import LineCorrector
from korrektur.cli.options import (
    CommercialOption,
    DeviceOption,
    LanguageOption,
    StrictnessOption,
    SystemsOption,
    ThoroughOption,
    TokenizedOption,
    current_settings,
)
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.evaluation.extraction import Extractor

_CURVE_STEPS = 10


class Metric(StrEnum):
    errant = "errant"
    maxmatch = "maxmatch"
    askeval = "askeval"
    thesis = "thesis"
    writers = "writers"


class ScoreFormat(StrEnum):
    text = "text"
    json = "json"


def evaluate(
    language: LanguageOption,
    source: Annotated[
        Path, typer.Argument(help="Sentences, one a line; or, with their references, M2 or a .tsv (SOURCE, TARGET).")
    ],
    references: Annotated[list[Path] | None, typer.Argument(help="Their corrections: line for line, or M2.")] = None,
    hypothesis: Annotated[
        Path | None, typer.Option(help="Score this output, as lines or M2, instead of Korrektur's.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="Another output, to compare with by a paired bootstrap.")
    ] = None,
    metric: Annotated[
        Metric | None,
        typer.Option(
            help="errant by default, and writers too for a table with a KIND column. writers gives the shares of pairs "
            "that are marked and fixed. thesis is Jentoft's (2023): English ERRANT on lines split at spaces."
        ),
    ] = None,
    by_type: Annotated[bool, typer.Option("--by-type", help="Add a row for each error type.")] = False,
    plot: Annotated[
        Path | None, typer.Option(help="Draw precision and recall over strictness, to an .svg, .png or .pdf.")
    ] = None,
    tokenized: TokenizedOption = False,
    systems: SystemsOption = "",
    report_format: Annotated[ScoreFormat, typer.Option("--format", help="How to report.")] = ScoreFormat.text,
    strictness: StrictnessOption = None,
    commercial: CommercialOption = False,
    thorough: ThoroughOption = None,
    device: DeviceOption = None,
) -> None:
    """Score Korrektur or any system: by precision, recall and F0.5, or against writers' own corrections."""
    from korrektur.cli.score_reports import ScoreReport
    from korrektur.decision.preferences import Preferences
    from korrektur.evaluation import metrics
    from korrektur.evaluation import plot as plotting
    from korrektur.evaluation.gold import Gold, GoldFiles
    from korrektur.evaluation.inputs import SentenceFile
    from korrektur.evaluation.significance import paired_bootstrap
    from korrektur.evaluation.writers import WritersScores, judge

    if hypothesis and (plot or systems or strictness is not None):
        raise KorrekturError("--plot, --systems and --strictness are for Korrektur's own output, not a --hypothesis")
    if by_type and metric is Metric.maxmatch:
        raise KorrekturError("--by-type: MaxMatch gives no types to a system's edits")
    if plot:
        plotting.check_can_plot(plot)
    files = GoldFiles(source, references or [])
    if not files.source.lines:
        raise KorrekturError(f"{source}: there are no sentences")
    has_kinds = bool(files.rows) and "KIND" in files.rows[0].columns
    is_for_writers = metric is Metric.writers or (has_kinds and not metric and not hypothesis)
    metric = metric or Metric.errant
    if metric is Metric.writers and (hypothesis or baseline or plot or by_type or references or not files.rows):
        raise KorrekturError("--metric writers scores Korrektur's own findings, on one .tsv with SOURCE and TARGET")
    given = {path: SentenceFile.read(path) for path in (hypothesis, baseline) if path}
    for file in given.values():
        file.check_against(files.source)
    tokenized = tokenized or files.has_m2 or any(file.blocks is not None for file in given.values())
    report = ScoreReport(metric, by_type=by_type or metric is Metric.askeval)
    if metric is not Metric.writers:
        extractor = _extractor(language, metric, tokenized)
        gold, report.pipeline = Gold(files, extractor), extractor.pipeline
    measure = {Metric.maxmatch: metrics.maxmatch, Metric.askeval: metrics.askeval}.get(metric, metrics.errant)

    if hypothesis:
        report.results = measure(gold, given[hypothesis])
    else:
        in_editor = current_settings(strictness=strictness, commercial=commercial, thorough=thorough, device=device)
        settings = in_editor.updated({"language": language.value}, "options")
        with TerminalProgress() as progress:
            corrector = LineCorrector(settings, systems, progress, tokenized=tokenized)

            def measure_at(strictness: float) -> metrics.Results:
                lines = list(corrector.corrected(files.source.lines, strictness, Preferences()))
                return measure(gold, files.source._replace(lines=lines, blocks=None))

            if is_for_writers:
                check = partial(corrector.in_markdown, settings=settings if systems else in_editor)
                report.writers = WritersScores.of(judge(files.rows, check))
            if metric is not Metric.writers:
                report.results = measure_at(settings.strictness)
            for level in (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)) if plot else ():
                report.curve[level] = metrics.headline(measure_at(level)).total
    if baseline:
        other = metrics.headline(measure(gold, given[baseline]))
        report.baseline = other.total, paired_bootstrap(metrics.headline(report.results).sentences, other.sentences)
    print(report.as_json() if report_format is ScoreFormat.json else report.as_text())
    if plot:
        plotting.plot(report.curve, source.name, plot)


def _extractor(language: str, metric: Metric, tokenized: bool) -> "Extractor":
    from korrektur.evaluation.extraction import STANDARD_PIPELINE, Extractor, scoring_pipeline

    rules = "en" if metric is Metric.thesis else language
    extractor = Extractor(rules, scoring_pipeline(rules), tokenize=not tokenized and metric is not Metric.thesis)
    if extractor.pipeline == "en-parser" and metric in (Metric.errant, Metric.thesis):
        print(f"Using en-parser. Install {STANDARD_PIPELINE} to match published scores.", file=sys.stderr)
    return extractor
