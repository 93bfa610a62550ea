"""What the settings say of LaTeX. It lies outside `latex`, which is slow to import."""

from collections.abc import Sequence
from typing import NamedTuple


class LatexSettings(NamedTuple):
    """Names may be written with their backslash and braces. They outrank what a document defines."""

    skipped_commands: Sequence[str] = ()
    skipped_environments: Sequence[str] = ()
    prose_commands: Sequence[str] = ()


NO_LATEX_SETTINGS = LatexSettings()
