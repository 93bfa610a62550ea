"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from korrektur.settings import Settings, load_settings


class LanguageCode(StrEnum):
    en = "en"
    nb = "nb"


LanguageOption = Annotated[LanguageCode, typer.Option(help="The language of the text.")]
SystemsOption = Annotated[
    str,
    typer.Option(metavar="A,B", help="The correctors to use, such as en-speller. All by default.", show_default=False),
]


def current_settings(language: str | None = None) -> Settings:
    return load_settings(Path.cwd()).updated({"language": str(language)} if language else {}, "--language")
