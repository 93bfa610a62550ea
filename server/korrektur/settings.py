"""The settings, and where they are read from."""

import logging
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, get_args

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from korrektur.addresses import ServiceAddress, origin_of
from korrektur.containment import require_contained
from korrektur.errors import KorrekturError, nearest
from korrektur.registry import CodeOrAuto, TagOrAuto
from korrektur.terminology import TermTable

logger = logging.getLogger(__name__)

SETTINGS_FILE = "korrektur.toml"
MODEL_SETTINGS = ("device", "decoding", "commercial", "thorough", "download", "threads")
REMOTE_SETTINGS = ("remote", "remote_token", "remote_certificate", "remote_unencrypted")
"""They decide where text goes, so only the user's own file may set them."""

_PYPROJECT = "pyproject.toml"
_MOST_BYTES = 1_000_000
_FORBIDDING = {"commercial": True, "download": False}
_PLAINLY_ALLOWING = re.compile(r"^[ \t]*(?:#.*|(?:commercial *= *false|download *= *true)\s*(?:#.*)?)$", re.MULTILINE)
_NAMING_A_SERVICE = re.compile(rb"""^[^#\n]*\bremote *=(?! *(?:""|''))""", re.MULTILINE)
_LEAST_LIKENESS = 0.75

Report = Callable[[str], None]


def _refuse(problem: str) -> None:
    raise KorrekturError(problem)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    language: TagOrAuto = "auto"
    explanations: CodeOrAuto = "auto"
    device: Literal["auto", "cuda", "cpu"] = "auto"
    decoding: Literal["guided", "stepwise"] = "guided"
    strictness: float = Field(default=0.5, ge=0, le=1)
    taste: bool = False
    disabled_types: list[str] = []
    commercial: bool = False
    thorough: bool | None = None  # by default, on CUDA
    download: bool = True
    threads: int = Field(default=0, ge=0, le=256)
    debounce: int = Field(default=100, ge=0, le=60_000)  # milliseconds
    inlay_hints: bool = True
    exclude: list[str] = []
    latex_commands: list[str] = []
    latex_environments: list[str] = []
    latex_prose_commands: list[str] = []
    terms: TermTable = {}
    remote: ServiceAddress = ""
    remote_token: str = Field(default="", repr=False)
    remote_certificate: str = ""  # a file, absolute or beside the user's settings
    remote_unencrypted: bool = False

    @property
    def remote_origin(self) -> str | None:
        """Where sentences are sent, in a form that is safe to show."""
        return origin_of(self.remote) if self.remote else None

    @property
    def language_code(self) -> str:
        """`language` without its region."""
        return self.language.partition("-")[0]

    @property
    def for_models(self) -> tuple[object, ...]:
        """Those that a loaded model depends on."""
        return tuple(getattr(self, name) for name in (*MODEL_SETTINGS, *REMOTE_SETTINGS))

    def explanation_language(self, language: str) -> str:
        """What to explain that language's errors in."""
        return language if self.explanations == "auto" else self.explanations

    def updated(self, values: object, origin: str | Path, report: Report = _refuse) -> "Settings":
        """A wrong one is reported and skipped, unless it may have been meant to forbid something: then that holds.

        What one source forbids, no later one can allow.
        """
        if not isinstance(values, Mapping):
            report(f"{origin}: the settings must be a table of names and values")
            return self.model_copy(update=_perhaps_forbidden(str(values)))
        settings = self
        forbidden: dict[str, bool] = {}
        for name, value in values.items():
            if name in REMOTE_SETTINGS and origin != user_settings_file():
                if value != getattr(self, name):
                    # No reason for a command to stop, since the text then stays where the user wants it.
                    tell = logger.warning if report is _refuse else report
                    tell(f"{origin}: {name} is ignored, since only {user_settings_file()} may say where text goes")
                continue
            try:
                settings = Settings.model_validate({**settings.model_dump(), name: value})
            except ValidationError as error:
                report(f"{origin}: {name}: {_cause(name, value, error)}")
                forbidden |= _perhaps_forbidden(name if name in Settings.model_fields else f"{name} {value}")
        kept = {"download": self.download and settings.download, "commercial": self.commercial or settings.commercial}
        return settings.model_copy(update=kept | forbidden)


def _perhaps_forbidden(mistake: str) -> dict[str, bool]:
    """The prohibitions that it names, however misspelt."""
    words = set(re.findall(r"[a-z]+", _PLAINLY_ALLOWING.sub("", mistake).lower()))
    return {name: it for name, it in _FORBIDDING.items() if get_close_matches(name, words, cutoff=_LEAST_LIKENESS)}


def _cause(name: str, value: object, error: ValidationError) -> str:
    if name not in Settings.model_fields:
        return f"no such setting; {nearest(name, list(Settings.model_fields))}"
    if error.errors()[0]["type"] == "value_error":
        advice = str(error.errors()[0]["ctx"]["error"])
        return advice if isinstance(value, Mapping | list) else f"{value!r} is not allowed; {advice}"
    if error.errors()[0]["type"] == "literal_error":
        return (
            f"{value!r} is not allowed; {nearest(str(value).lower(), get_args(Settings.model_fields[name].annotation))}"
        )
    return f"{value!r} is not allowed. {error.errors()[0]['msg']}"


def user_settings_file() -> Path:
    return platformdirs.user_config_path("korrektur", appauthor=False) / SETTINGS_FILE


def load_settings(folder: Path | None, report: Report = _refuse) -> Settings:
    """The user's settings, overridden by those of the nearest project at or above `folder`."""
    files = _Files(report)
    settings = _users_own(files, report)
    if project := files.nearest_project(folder) if folder else None:
        settings = settings.updated(*project, report)
    return settings.model_copy(update=files.forbidden)


def _users_own(files: "_Files", report: Report) -> Settings:
    """Whoever means to use a service should not get gigabytes of models for a slip in this file."""
    settings = Settings().updated(files.read(path := user_settings_file()), path, report)
    with suppress(OSError):
        if not settings.remote and _NAMING_A_SERVICE.search(_first_bytes(path).replace(b"\0", b"")):
            files.forbidden["download"] = False
    return settings


def possible_settings_files(folder: Path | None) -> list[Path]:
    """All that `load_settings` may read."""
    parents = (folder, *folder.parents) if folder else ()
    return [user_settings_file(), *(parent / name for parent in parents for name in (SETTINGS_FILE, _PYPROJECT))]


def project_settings_file(folder: Path, report: Report = _refuse) -> Path | None:
    project = _Files(report).nearest_project(folder)
    return project[1] if project else None


def project_root(folder: Path) -> Path:
    """Where the nearest project's settings are, or else `folder`."""
    file = project_settings_file(folder)
    return file.parent if file else folder


class _Files:
    """Reads files of settings, and keeps what those that cannot be used may have forbidden."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self.forbidden: dict[str, bool] = {}

    def nearest_project(self, folder: Path) -> tuple[object, Path] | None:
        for parent in (folder, *folder.parents):
            if os.path.isfile(path := parent / SETTINGS_FILE):  # noqa: PTH113 - never raises
                return self.read(path), path
            tools = self.read(path := parent / _PYPROJECT, only_with="korrektur").get("tool")
            if isinstance(tools, dict) and "korrektur" in tools:
                return tools["korrektur"], path
        return None

    def read(self, path: Path, only_with: str = "") -> dict[str, Any]:
        try:
            data = _first_bytes(path)
        except OSError as error:
            self._report(f"{path}: {error.strerror}")
            self.forbidden |= _FORBIDDING
            return {}
        legible = data.replace(b"\0", b"").decode(errors="replace")  # UTF-16 too
        try:
            return _parse(path, data) if only_with in legible else {}
        except KorrekturError as error:
            self._report(str(error))
            self.forbidden |= _perhaps_forbidden(legible)
            return {}


def _first_bytes(path: Path) -> bytes:
    """No more than it says that it has: some of the system's files have no end."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, _MOST_BYTES + 1))


def _parse(path: Path, data: bytes) -> dict[str, Any]:
    if path != user_settings_file():
        require_contained(path, path.parent)
    if len(data) > _MOST_BYTES:
        raise KorrekturError(f"{path}: it is longer than the limit of {_MOST_BYTES:,} bytes")
    if b"\0" in data:
        raise KorrekturError(f"{path}: it is in UTF-16, or is not text; save the file as UTF-8")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise KorrekturError(f"{path}: it is not valid UTF-8; save the file as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise KorrekturError(f"{path}: {error}") from error
