"""Reads a file in the light of what its document defines."""

from pathlib import Path

from korrektur.markup.latex.learning import learn
from korrektur.markup.latex.project import surroundings_of
from korrektur.markup.latex.reader import Reader
from korrektur.markup.latex_settings import NO_LATEX_SETTINGS, LatexSettings
from korrektur.markup.prose import Prose


def read_latex(source: str, settings: LatexSettings = NO_LATEX_SETTINGS, path: Path | None = None) -> list[Prose]:
    """With a `path`, the other files of the document are asked for their definitions and their language."""
    definitions, language, is_preamble = surroundings_of(source, path)
    return Reader(source, learn(definitions, source, settings)).read(language, is_preamble=is_preamble)
