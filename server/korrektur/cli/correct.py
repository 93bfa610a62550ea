"""`korrektur correct`: a filter that accepts every suggestion."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.options import (
    CommercialOption,
    Decoding,
    DeviceOption,
    LanguageTag,
    StrictnessOption,
    SystemsOption,
    ThoroughOption,
    current_preferences,
    current_settings,
    give_licence_notice,
)
from korrektur.cli.terminal import TerminalProgress, print_lines
from korrektur.edits import Finding, apply_edits
from korrektur.errors import KorrekturError
from korrektur.files import decode
from korrektur.lines import split_lines
from korrektur.progress import Progress
from korrektur.settings import Settings

if TYPE_CHECKING:
    from korrektur.decision.preferences import Preferences
    from korrektur.engine.engine import Engine

_LINES_AT_A_TIME = 500


def correct(
    language: Annotated[LanguageTag, typer.Option(help="The language of the text.")],
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Spaces separate all tokens, in and out.")] = False,
    systems: SystemsOption = "",
    decoding: Annotated[Decoding | None, typer.Option(help="Guided, the default, gives the same sooner.")] = None,
    strictness: StrictnessOption = None,
    commercial: CommercialOption = False,
    thorough: ThoroughOption = None,
    device: DeviceOption = None,
) -> None:
    """Correct standard input, with one line out for each line in."""
    settings = current_settings(
        language=language,
        decoding=decoding,
        strictness=strictness,
        commercial=commercial,
        thorough=thorough,
        device=device,
    )
    lines = split_lines(decode(sys.stdin.buffer.read(), "standard input"))
    with TerminalProgress() as progress:
        corrector = LineCorrector(settings, systems, progress, tokenized=tokenized)
        for line in corrector.corrected(lines, settings.strictness, current_preferences(settings)):
            print_lines(line)


class LineCorrector:
    def __init__(self, settings: Settings, systems: str, progress: Progress, *, tokenized: bool) -> None:
        from korrektur.engine.engine import Engine
        from korrektur.runtime import catalogue

        chosen = [name.strip() for name in systems.split(",") if name.strip()]
        known = catalogue.correctors(settings.language_code)
        for name in set(chosen) - set(known):
            is_missing = name in catalogue.published_manifests() and name not in catalogue.installed_names()
            advice = f"; run: korrektur models install {name}" if is_missing else ""
            raise KorrekturError(f"--systems: {name} is not one of {', '.join(known)}{advice}")
        give_licence_notice(settings)
        self._settings = settings
        self._engine = Engine(settings, progress, chosen)
        self._tokenized = tokenized
        self._omissions: dict[str, str] = {}

    def corrected(self, lines: Sequence[str], strictness: float, preferences: "Preferences") -> Iterator[str]:
        """After the last line it raises, if a model was missing or text was left unchecked."""
        from korrektur.words.spacing import detokenize

        engine = self._engine.configured(self._settings.model_copy(update={"strictness": strictness}), preferences)
        for start in range(0, len(lines), _LINES_AT_A_TIME):
            part = lines[start : start + _LINES_AT_A_TIME]
            joined = [detokenize(line.split()) for line in part] if self._tokenized else []
            text = "".join(line + "\n" for line in [line.text for line in joined] or part)
            findings = self._fixes(engine, text)
            if not self._tokenized:
                yield from split_lines(apply_edits(text, findings))
            # The engine has each sentence's result by now.
            yield from (" ".join(line.corrected_words(self._fixes(engine, line.text))) for line in joined)
        if self._omissions:
            raise KorrekturError(f"the correction is incomplete: {'; '.join(self._omissions.values())}")

    def in_markdown(self, text: str, settings: Settings) -> list[Finding]:
        """As an editor with these settings would have them."""
        from korrektur.decision.preferences import Preferences
        from korrektur.markup.markdown import read_markdown

        return self._engine.configured(settings, Preferences()).check(text, read_markdown)

    def _fixes(self, engine: "Engine", text: str) -> list[Finding]:
        from korrektur.markup.plain import read_lines

        check = engine.start(text, read_lines)
        while not check.is_done:
            check.step(sentences=_LINES_AT_A_TIME)
        self._omissions |= {name: f"the model {name} is missing: {why}" for name, why in check.missing_models.items()}
        if check.foreign:
            self._omissions["language"] = "text in another language was left as it is"
        return [finding for finding in check.findings() if finding.is_fixable]
