"""The public Python interface."""

import logging
from pathlib import Path

from korrektur.decision.preferences import Preferences
from korrektur.edits import Finding
from korrektur.engine.engine import Engine
from korrektur.errors import KorrekturError
from korrektur.markup.formats import UnknownFormatError
from korrektur.progress import silent
from korrektur.settings import load_settings
from korrektur.state.places import Places


class Checker:
    """Checks texts with the settings of the current folder. Models load on first need and stay loaded."""

    def __init__(self, *, language: str | None = None) -> None:
        """`language` is "en", "en-GB", "en-US", "nb", or "auto" to identify it for each paragraph."""
        settings = load_settings(Path.cwd()).updated({"language": language} if language else {}, "Checker")
        preferences = Preferences.load(Places(Path.cwd()), settings, logging.getLogger("korrektur").warning)
        self._engine = Engine(settings, silent).configured(settings, preferences)

    def check(self, text: str, *, filename: str = "", read_as: str = "") -> list[Finding]:
        """The findings, in order and without overlap. `filename` only chooses the format, unless `read_as` does."""
        try:
            return self._engine.check(text, self._engine.reader(filename, read_as=read_as))
        except UnknownFormatError as error:
            raise KorrekturError(f"{filename or 'the text'}: {error}; to check it, give read_as") from error
