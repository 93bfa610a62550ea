"""Options that several commands share."""

from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from korrektur.errors import KorrekturError
from korrektur.settings import Settings, load_settings


class LanguageCode(StrEnum):
    en = "en"
    nb = "nb"


class DeviceName(StrEnum):
    auto = "auto"
    cuda = "cuda"
    cpu = "cpu"


class Decoding(StrEnum):
    guided = "guided"
    stepwise = "stepwise"


DeviceOption = Annotated[DeviceName | None, typer.Option(help="Where models run. By default, on CUDA if it works.")]
LanguageOption = Annotated[LanguageCode, typer.Option(help="The language of the text.")]
SystemsOption = Annotated[
    str,
    typer.Option(
        metavar="A,B",
        help="The correctors to use, such as en-speller. By default, those of the editor.",
        show_default=False,
    ),
]


def current_settings(**flags: str | None) -> Settings:
    return load_settings(Path.cwd()).updated({name: str(value) for name, value in flags.items() if value}, "options")


def require_train_extra(purpose: str) -> None:
    for package in ("torch", "transformers", "psutil", "sentencepiece", "tomli_w"):
        if not find_spec(package):
            raise KorrekturError(f"{purpose} needs {package}: install Korrektur with its `train` extra")
