"""How a service is set up."""

import os
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from korrektur.errors import KorrekturError
from korrektur.settings import MODEL_SETTINGS, Settings, load_settings

TOKEN_VARIABLE = "KORREKTUR_TOKEN"

_SHORTEST_TOKEN = 16
_BYTES_A_CHARACTER = 20  # escaped twice, and with room for markup
_BYTES_OF_PARAMETERS = 16_384


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    max_characters: int = Field(default=100_000, ge=1, le=500_000)
    max_requests_per_minute: int = Field(default=1200, ge=1)  # from one address
    max_queue: int = Field(default=200, ge=1)
    allow_origins: list[str] = []
    commercial: bool = False
    thorough: bool | None = None
    device: Literal["auto", "cuda", "cpu"] | None = None

    @property
    def max_bytes(self) -> int:
        return self.max_characters * _BYTES_A_CHARACTER + _BYTES_OF_PARAMETERS

    def settings(self) -> Settings:
        """Of the host's own settings, only those that choose and run the models. No project's are read."""
        chosen = load_settings(None).model_dump(include=set(MODEL_SETTINGS))
        given = self.model_dump(include={"commercial", "thorough", "device"}, exclude_none=True)
        return Settings(**chosen).updated(given, "options")


def read_token() -> str:
    """It is no option, since any user of the machine can list those."""
    token = os.environ.get(TOKEN_VARIABLE, "")
    is_plain = token.isascii() and token.isprintable() and not any(mark in token for mark in " /?#%")
    if token and not (len(token) >= _SHORTEST_TOKEN and is_plain):
        raise KorrekturError(
            f"{TOKEN_VARIABLE} must have at least {_SHORTEST_TOKEN} ASCII characters, and no space or any of /?#%"
        )
    return token
