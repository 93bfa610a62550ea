"""Does for Windows what other systems' shells do. Typer's own way also turns `--exclude *.md` into paths."""

import os
from collections.abc import Iterator, Sequence
from glob import glob
from itertools import pairwise
from typing import Any


def expand_arguments(arguments: Sequence[str], command: Any) -> Iterator[str]:
    """Wildcards are expanded in all but the values of the Typer command's options."""
    with_values = _options_with_values(command)
    for previous, argument in pairwise(["", *arguments]):
        path = os.path.expanduser(argument)  # noqa: PTH111 - a Path would respell the rest
        if previous in with_values or argument.startswith("-") or os.path.lexists(path):
            yield path
        else:
            yield from sorted(glob(path, recursive=True)) or [path]  # noqa: PTH207 - it takes absolute patterns


def _options_with_values(command: Any) -> set[str]:
    own = {name for it in command.params if it.param_type_name == "option" and not it.is_flag for name in it.opts}
    return own.union(*map(_options_with_values, getattr(command, "commands", {}).values()))
