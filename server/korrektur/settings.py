"""The settings, and where they are read from."""

import os
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from korrektur.errors import KorrekturError, nearest

SETTINGS_FILE = "korrektur.toml"

Report = Callable[[str], None]


def _refuse(problem: str) -> None:
    raise KorrekturError(problem)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    language: Literal["auto", "en", "nb"] = "auto"
    explanations: Literal["auto", "en", "nb"] = "auto"
    device: Literal["auto", "cuda", "cpu"] = "auto"
    decoding: Literal["guided", "stepwise"] = "guided"
    strictness: float = Field(default=0.5, ge=0, le=1)
    taste: bool = False
    disabled_types: list[str] = []
    commercial: bool = False
    download: bool = True
    threads: int = Field(default=0, ge=0, le=256)
    debounce: int = Field(default=100, ge=0, le=60_000)  # milliseconds
    inlay_hints: bool = True
    exclude: list[str] = []
    latex_commands: list[str] = []
    latex_environments: list[str] = []

    @property
    def for_models(self) -> tuple[object, ...]:
        """Those that a loaded model depends on."""
        return self.device, self.decoding, self.commercial, self.download, self.threads

    def tongue_for(self, language: str) -> str:
        """What to explain that language's errors in."""
        return language if self.explanations == "auto" else self.explanations

    def updated(self, values: object, origin: str | Path, report: Report = _refuse) -> "Settings":
        """A wrong one is reported and skipped. What one source forbids, no later one can allow."""
        if not isinstance(values, Mapping):
            report(f"{origin}: the settings must be a table of names and values")
            return self
        settings = self
        for name, value in values.items():
            try:
                settings = Settings.model_validate({**settings.model_dump(), name: value})
            except ValidationError as error:
                report(f"{origin}: {name}: {_cause(name, value, error)}")
        kept = {"download": self.download and settings.download, "commercial": self.commercial or settings.commercial}
        return settings.model_copy(update=kept)


def _cause(name: str, value: object, error: ValidationError) -> str:
    if name not in Settings.model_fields:
        return f"no such setting; {nearest(name, list(Settings.model_fields))}"
    if error.errors()[0]["type"] == "literal_error":
        return (
            f"{value!r} is not allowed; {nearest(str(value).lower(), get_args(Settings.model_fields[name].annotation))}"
        )
    return f"{value!r} is not allowed. {error.errors()[0]['msg']}"


def user_settings_file() -> Path:
    return platformdirs.user_config_path("korrektur", appauthor=False) / SETTINGS_FILE


def load_settings(folder: Path | None, report: Report = _refuse) -> Settings:
    """The user's settings, overridden by those of the nearest project at or above `folder`."""
    settings = Settings().updated(_read(user_settings_file(), report), user_settings_file(), report)
    project = _nearest_project(folder, report) if folder else None
    return settings.updated(*project, report) if project else settings


def project_settings_file(folder: Path, report: Report = _refuse) -> Path | None:
    project = _nearest_project(folder, report)
    return project[1] if project else None


def project_root(folder: Path) -> Path:
    """Where the nearest project's settings are, or else `folder`."""
    file = project_settings_file(folder)
    return file.parent if file else folder


def _nearest_project(folder: Path, report: Report) -> tuple[object, Path] | None:
    for parent in (folder, *folder.parents):
        if os.path.isfile(path := parent / SETTINGS_FILE):  # noqa: PTH113 - never raises
            return _read(path, report), path
        tools = _read(path := parent / "pyproject.toml", report, only_with="korrektur").get("tool")
        if isinstance(tools, dict) and "korrektur" in tools:
            return tools["korrektur"], path
    return None


def _read(path: Path, report: Report, only_with: str = "") -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
        return tomllib.loads(text) if only_with in text else {}
    except (OSError, ValueError) as error:
        report(f"{path}: {error}")
        return {}
