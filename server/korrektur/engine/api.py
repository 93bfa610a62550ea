"""The public Python interface."""

import logging
from collections.abc import Mapping
from pathlib import Path

from korrektur.edits import Finding
from korrektur.engine.engine import Engine
from korrektur.engine.preferences import Preferences
from korrektur.errors import KorrekturError
from korrektur.markup.formats import UnknownFormatError
from korrektur.progress import silent
from korrektur.settings import load_settings
from korrektur.state.places import Places

_SENTENCES_A_STEP = 512


class IncompleteCheckError(KorrekturError):
    """`findings` are those that the other models made."""

    def __init__(self, missing_models: Mapping[str, str], findings: list[Finding]) -> None:
        super().__init__(" ".join(f"the model {name} is missing: {cause}" for name, cause in missing_models.items()))
        self.findings = findings


class Checker:
    """Checks texts with the settings of the current folder. Models load on first need and stay loaded."""

    def __init__(self, *, language: str | None = None) -> None:
        """`language` is "en", "nb", or "auto" to identify it for each paragraph."""
        settings = load_settings(Path.cwd()).updated({"language": language} if language else {}, "Checker")
        preferences = Preferences.load(Places(Path.cwd()), settings, logging.getLogger("korrektur").warning)
        self._engine = Engine(settings, silent).with_rules(settings, preferences)

    def check(self, text: str, *, filename: str = "", read_as: str = "") -> list[Finding]:
        """The findings, in order and without overlap. `filename` only chooses the format, unless `read_as` does."""
        try:
            check = self._engine.start(text, self._engine.reader(filename, read_as=read_as))
        except UnknownFormatError as error:
            raise KorrekturError(f"{filename or 'the text'}: {error}; to check it, give read_as") from error
        while not check.is_done:
            check.step(_SENTENCES_A_STEP)
        if check.missing_models:
            raise IncompleteCheckError(check.missing_models, check.findings())
        return check.findings()
