"""`korrektur correct`: a filter that accepts every suggestion."""

import sys
from collections.abc import Iterator, Sequence

from korrektur.cli.options import LanguageOption, SystemsOption, current_settings
from korrektur.cli.terminal import TerminalProgress
from korrektur.edits import apply_edits
from korrektur.errors import KorrekturError
from korrektur.files import decode
from korrektur.lines import split_lines

_LINES_AT_A_TIME = 500


def correct(language: LanguageOption, systems: SystemsOption = "") -> None:
    """Correct standard input, with one line out for each line in."""
    for line in corrected_lines(split_lines(decode(sys.stdin.buffer.read(), "standard input")), language, systems):
        print(line)


def corrected_lines(lines: Sequence[str], language: str, systems: str) -> Iterator[str]:
    from korrektur.checker.engine import Engine
    from korrektur.checker.pipeline import system_names
    from korrektur.markup.plain import read_lines

    chosen = [name.strip() for name in systems.split(",") if name.strip()]
    for name in set(chosen) - set(system_names(language)):
        raise KorrekturError(f"--systems: {name} is not one of {', '.join(system_names(language))}")
    with TerminalProgress() as progress:
        engine = Engine(current_settings(language), progress, chosen)
        for start in range(0, len(lines), _LINES_AT_A_TIME):
            text = "".join(line + "\n" for line in lines[start : start + _LINES_AT_A_TIME])
            yield from split_lines(apply_edits(text, engine.check(text, read_lines)))
