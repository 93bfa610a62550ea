"""`korrektur annotate`: parallel lines to M2."""

from pathlib import Path
from typing import Annotated

import typer

from korrektur.cli.options import LanguageOption, TokenizedOption
from korrektur.cli.terminal import print_lines


def annotate(
    language: LanguageOption,
    source: Annotated[Path, typer.Argument(help="Sentences, one a line, or a .tsv with SOURCE and TARGET columns.")],
    corrected: Annotated[
        list[Path] | None, typer.Argument(help="Their corrections, line for line. Each file is one annotator.")
    ] = None,
    tokenized: TokenizedOption = False,
    pipeline: Annotated[
        str, typer.Option(help="A spaCy pipeline, such as en_core_web_sm. By default, our own.", show_default=False)
    ] = "",
) -> None:
    """Extract and type the edits between sentences and their corrections, and write them as M2."""
    from korrektur.evaluation.extraction import Extractor
    from korrektur.evaluation.gold import Gold, GoldFiles
    from korrektur.evaluation.m2 import write_block

    files = GoldFiles(source, corrected or [])
    for block in Gold(files, Extractor(language, pipeline, tokenize=not tokenized and not files.has_m2)).blocks:
        print_lines(write_block(block.words, *([it.edit for it in own] for own in block.annotators.values())))
