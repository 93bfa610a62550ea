"""`korrektur evaluate`: scores corrections with ERRANT."""

import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from korrektur.cli.correct import corrected_lines
from korrektur.cli.options import DeviceOption, LanguageOption, StrictnessOption, SystemsOption, current_settings
from korrektur.errors import KorrekturError
from korrektur.files import read_text
from korrektur.lines import split_lines


class ReportFormat(StrEnum):
    text = "text"
    json = "json"


def evaluate(
    language: LanguageOption,
    source: Annotated[
        Path, typer.Argument(help="Raw sentences, one a line, or a .tsv with SOURCE and TARGET columns.")
    ],
    references: Annotated[list[Path] | None, typer.Argument(help="Their corrections, line for line.")] = None,
    hypothesis: Annotated[Path | None, typer.Option(help="Score this output instead of Korrektur's.")] = None,
    systems: SystemsOption = "",
    report_format: Annotated[ReportFormat, typer.Option("--format", help="How to report.")] = ReportFormat.text,
    strictness: StrictnessOption = None,
    device: DeviceOption = None,
) -> None:
    """Give ERRANT's precision, recall and F0.5. English is tokenized first; Norwegian is split at spaces."""
    sources, *targets = _read_table(source) if source.suffix == ".tsv" else [split_lines(read_text(source))]
    targets += [_read_parallel(path, source, len(sources)) for path in references or []]
    if not targets or not sources:
        raise KorrekturError(f"{source}: {'give a file of references too' if sources else 'there are no sentences'}")
    outputs = (
        _read_parallel(hypothesis, source, len(sources))
        if hypothesis
        else list(
            corrected_lines(sources, current_settings(language=language, strictness=strictness, device=device), systems)
        )
    )

    from korrektur.evaluation.extraction import STANDARD_PIPELINE, Extractor
    from korrektur.evaluation.scores import count

    extractor = Extractor(tokenize=language == "en")
    if extractor.pipeline != STANDARD_PIPELINE:
        print(
            f"Aligning with {extractor.pipeline}. Install {STANDARD_PIPELINE} to match published scores.",
            file=sys.stderr,
        )
    wanted = zip(*(extractor.edits(sources, target) for target in targets), strict=True)
    counts = count(zip(extractor.edits(sources, outputs), wanted, strict=True))
    shares = {"precision": counts.precision, "recall": counts.recall, "f0.5": counts.f05}
    scores = {name: round(100 * share, 2) for name, share in shares.items()}
    if report_format is ReportFormat.json:
        print(json.dumps(asdict(counts) | scores | {"pipeline": extractor.pipeline}))
    else:
        print("TP\tFP\tFN\tP\tR\tF0.5")
        print(*asdict(counts).values(), *(f"{score:.2f}" for score in scores.values()), sep="\t")


def _read_parallel(path: Path, source: Path, length: int) -> list[str]:
    lines = split_lines(read_text(path))
    if len(lines) != length:
        raise KorrekturError(f"{path}: {len(lines)} lines, but {source} has {length} sentences")
    return lines


def _read_table(path: Path) -> list[list[str]]:
    rows = [(number, line.split("\t")) for number, line in enumerate(split_lines(read_text(path)), 1) if line.strip()]
    header = [name.strip().upper() for name in rows[0][1]] if rows else []
    if not {"SOURCE", "TARGET"} <= set(header):
        raise KorrekturError(f"{path}: the first line must name the columns SOURCE and TARGET, with tabs between")
    for number, row in rows:
        if len(row) != len(header):
            raise KorrekturError(f"{path}: line {number} has {len(row)} columns, not {len(header)}")
    return [[row[header.index(name)] for _, row in rows[1:]] for name in ("SOURCE", "TARGET")]
