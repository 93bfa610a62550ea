"""The settings, and where they are read from."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from korrektur.errors import KorrekturError

SETTINGS_FILE = "korrektur.toml"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    language: Literal["auto", "en", "nb"] = "auto"
    explanations: Literal["auto", "en", "nb"] = "auto"
    device: Literal["auto", "cuda", "cpu"] = "auto"
    decoding: Literal["guided", "stepwise"] = "guided"
    strictness: float = Field(default=0.5, ge=0, le=1)
    download: bool = True
    threads: int = Field(default=0, ge=0, le=256)
    debounce: int = Field(default=200, ge=0, le=60_000)  # milliseconds
    exclude: list[str] = []
    latex_commands: list[str] = []
    latex_environments: list[str] = []

    @property
    def for_models(self) -> tuple[object, ...]:
        """Those that a loaded model depends on."""
        return self.device, self.decoding, self.download, self.threads

    def tongue_for(self, language: str) -> str:
        """What to explain that language's errors in."""
        return language if self.explanations == "auto" else self.explanations

    def updated(self, values: object, origin: str | Path) -> "Settings":
        if not isinstance(values, Mapping):
            raise KorrekturError(f"{origin}: the settings must be a table of names and values")
        try:
            return Settings.model_validate({**self.model_dump(), **values})
        except ValidationError as error:
            problem = error.errors()[0]
            is_unknown = problem["type"] == "extra_forbidden"
            cause = f"no such setting; there are {', '.join(Settings.model_fields)}" if is_unknown else problem["msg"]
            raise KorrekturError(f"{origin}: {problem['loc'][0]}: {cause}") from error


def user_settings_file() -> Path:
    return platformdirs.user_config_path("korrektur", appauthor=False) / SETTINGS_FILE


def load_settings(folder: Path | None) -> Settings:
    """The user's settings, overridden by those of the nearest project at or above `folder`."""
    settings = Settings().updated(_read(user_settings_file()), user_settings_file())
    project = _nearest_project(folder) if folder else None
    return settings.updated(*project) if project else settings


def project_root(folder: Path) -> Path:
    """Where the nearest project's settings are, or else `folder`."""
    project = _nearest_project(folder)
    return project[1].parent if project else folder


def _nearest_project(folder: Path) -> tuple[object, Path] | None:
    for parent in (folder, *folder.parents):
        if (path := parent / SETTINGS_FILE).is_file():
            return _read(path), path
        tools = _read(path := parent / "pyproject.toml", only_with="korrektur").get("tool")
        if isinstance(tools, dict) and "korrektur" in tools:
            return tools["korrektur"], path
    return None


def _read(path: Path, only_with: str = "") -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
        return tomllib.loads(text) if only_with in text else {}
    except (OSError, ValueError) as error:
        raise KorrekturError(f"{path}: {error}") from error
