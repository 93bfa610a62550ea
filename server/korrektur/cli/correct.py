"""`korrektur correct`: a filter that accepts every suggestion."""

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from korrektur.cli.options import (
    Decoding,
    DeviceOption,
    LanguageOption,
    StrictnessOption,
    SystemsOption,
    current_settings,
)
from korrektur.cli.terminal import TerminalProgress
from korrektur.edits import apply_edits
from korrektur.errors import KorrekturError
from korrektur.files import decode
from korrektur.lines import split_lines
from korrektur.settings import Settings

_LINES_AT_A_TIME = 500


def correct(
    language: LanguageOption,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Spaces separate all tokens, in and out.")] = False,
    systems: SystemsOption = "",
    decoding: Annotated[Decoding | None, typer.Option(help="Guided, the default, gives the same sooner.")] = None,
    strictness: StrictnessOption = None,
    device: DeviceOption = None,
) -> None:
    """Correct standard input, with one line out for each line in."""
    settings = current_settings(language=language, decoding=decoding, strictness=strictness, device=device)
    lines = split_lines(decode(sys.stdin.buffer.read(), "standard input"))
    for line in corrected_lines(lines, settings, systems, tokenized=tokenized):
        print(line)


def corrected_lines(
    lines: Sequence[str], settings: Settings, systems: str, *, tokenized: bool = False
) -> Iterator[str]:
    from korrektur.checker.engine import Engine
    from korrektur.markup.plain import read_lines
    from korrektur.runtime import catalogue
    from korrektur.words.spacing import detokenize

    chosen = [name.strip() for name in systems.split(",") if name.strip()]
    known = catalogue.correctors(settings.language)
    for name in set(chosen) - set(known):
        is_missing = name in catalogue.published_manifests() and name not in catalogue.installed_names()
        advice = f"; run: korrektur models install {name}" if is_missing else ""
        raise KorrekturError(f"--systems: {name} is not one of {', '.join(known)}{advice}")
    with TerminalProgress() as progress:
        engine = Engine(settings, progress, chosen)
        for start in range(0, len(lines), _LINES_AT_A_TIME):
            part = lines[start : start + _LINES_AT_A_TIME]
            joined = [detokenize(line.split()) for line in part] if tokenized else []
            text = "".join(line + "\n" for line in [line.text for line in joined] or part)
            findings = engine.check(text, read_lines)
            if not tokenized:
                yield from split_lines(apply_edits(text, findings))
            # The engine has each sentence's result by now.
            yield from (" ".join(line.corrected_words(engine.check(line.text, read_lines))) for line in joined)
