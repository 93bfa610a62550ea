"""Options that several commands share."""

import os
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.terminal import report_error
from korrektur.errors import KorrekturError
from korrektur.registry import CODES, TAGS
from korrektur.settings import Settings, load_settings, project_settings_file

if TYPE_CHECKING:
    from korrektur.decision.preferences import Preferences
    from korrektur.state.places import Places


if TYPE_CHECKING:
    LanguageCode = StrEnum
    LanguageTag = StrEnum
    LanguageChoice = StrEnum
else:
    LanguageCode = StrEnum("LanguageCode", CODES)
    LanguageTag = StrEnum("LanguageTag", {it: it for it in TAGS})
    LanguageChoice = StrEnum("LanguageChoice", {it: it for it in ("auto", *TAGS)})


class DeviceName(StrEnum):
    auto = "auto"
    cuda = "cuda"
    cpu = "cpu"


class Decoding(StrEnum):
    guided = "guided"
    stepwise = "stepwise"


CommercialOption = Annotated[
    bool, typer.Option("--commercial", help="Use only models whose licences allow commercial use.")
]
ThoroughOption = Annotated[
    bool | None,
    typer.Option(help="Have every corrector read every sentence, which is slower. By default, only on CUDA."),
]
DeviceOption = Annotated[DeviceName | None, typer.Option(help="Where models run. By default, on CUDA if it works.")]
LanguageOption = Annotated[LanguageCode, typer.Option(help="The language of the text.")]
TokenizedOption = Annotated[bool, typer.Option("--tokenized", help="Spaces separate all tokens. M2 implies this.")]
SystemsOption = Annotated[
    str,
    typer.Option(
        metavar="A,B",
        help="The correctors to combine. One name gives its own output. By default, those of the editor.",
        show_default=False,
    ),
]
StrictnessOption = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="From 0, for more findings, to 1, for only the surest. By default, 0.5."),
]


def current_settings(**flags: StrEnum | float | None) -> Settings:
    given = {name: it.value if isinstance(it, StrEnum) else it for name, it in flags.items() if it is not None}
    return load_settings(Path.cwd()).updated(given, "options")


def current_places() -> "Places":
    """A project with no lists yet gets them at its root, where they count in all of its folders."""
    from korrektur.state.places import PROJECT_FOLDER, Places

    here = Path.cwd()
    folders = here, *here.parents
    if any(os.path.isdir(it / PROJECT_FOLDER) for it in folders):  # noqa: PTH112 - never raises
        return Places(here)
    settings_file = project_settings_file(here, lambda _: None)
    repository = next((it for it in folders if os.path.lexists(it / ".git") and it != Path.home()), here)
    return Places(settings_file.parent if settings_file else repository)


def current_preferences(settings: Settings) -> "Preferences":
    from korrektur.decision.preferences import Preferences

    return Preferences.load(current_places(), settings, report_error)


def give_licence_notice(settings: Settings) -> None:
    from korrektur.state.licence_notice import due_notice, remember_notice

    if notice := due_notice(settings):
        report_error(f"{notice}, or give --commercial")
        remember_notice()


def require_train_extra(purpose: str) -> None:
    for package in ("torch", "transformers", "sentencepiece", "tomli_w", "sklearn"):
        if not find_spec(package):
            raise KorrekturError(f"{purpose} needs {package}: install Korrektur with its `train` extra")
