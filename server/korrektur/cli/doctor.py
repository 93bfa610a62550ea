"""`korrektur doctor`: checks the installation."""

import os
import platform
from collections.abc import Iterator
from importlib import metadata
from typing import TYPE_CHECKING

import typer

from korrektur.cli.models import is_ready, state
from korrektur.cli.options import current_settings
from korrektur.cli.terminal import ERROR_STATUS
from korrektur.edits import apply_edits
from korrektur.errors import KorrekturError
from korrektur.progress import silent
from korrektur.settings import Settings, user_settings_file

if TYPE_CHECKING:
    from korrektur.runtime.manifests import Manifest

_RUNTIMES = ("onnxruntime", "onnxruntime-gpu")


def doctor() -> None:
    """Show versions, the device and the models, try the models, and say how to mend what is wrong."""
    from korrektur.runtime.manifests import builtin_manifests
    from korrektur.runtime.sessions import PROVIDER
    from korrektur.runtime.store import store_folder

    _row("python", f"{platform.python_version()} on {platform.system()} {platform.machine()}")
    versions = _versions("korrektur", *_RUNTIMES, "spacy", "errant", "pygls")
    for package, version in versions.items():
        _row(package, version)
    _row("device", f"CPU ({PROVIDER})")
    _row("settings", user_settings_file())
    _row("cache", store_folder())

    problems = []
    if sum(package in versions for package in _RUNTIMES) != 1:
        problems.append(
            f"exactly one of {' and '.join(_RUNTIMES)} must be installed. Uninstall both, then install one."
        )
    existing = next(folder for folder in (store_folder(), *store_folder().parents) if folder.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        problems.append(f"{existing}: models cannot be stored here. Make it a folder that you may write to.")
    try:
        settings = current_settings()
    except KorrekturError as error:
        settings = Settings()
        problems.append(str(error))
    for manifest in builtin_manifests().values():
        found = list(_model_problems(manifest, settings))
        _row(manifest.name, "see below" if found else state(manifest))
        problems += found

    print("", *([f"Problem: {problem}" for problem in problems] or ["No problems found."]), sep="\n")
    raise typer.Exit(ERROR_STATUS if problems else 0)


def _row(name: str, value: object) -> None:
    print(f"{name:<17}{value}")


def _versions(*packages: str) -> dict[str, str]:
    found = {package: next(iter(metadata.distributions(name=package)), None) for package in packages}
    return {package: distribution.version for package, distribution in found.items() if distribution}


def _model_problems(manifest: "Manifest", settings: Settings) -> Iterator[str]:
    from korrektur.checker.engine import Engine
    from korrektur.markup.plain import read_lines
    from korrektur.runtime.download import is_downloaded

    if manifest.kind == "parser":
        return  # the correctors' examples go through it
    if manifest.kind == "tagger" and not is_ready(manifest):
        if not settings.download and not is_downloaded(manifest.base):
            yield f"{manifest.name} needs {manifest.base}, but `download` is false. Set it to true for one run."
        return
    engine = Engine(settings.updated({"language": manifest.language}, "doctor"), silent, [manifest.name])
    for example in manifest.examples:
        try:
            corrected = apply_edits(example.text, engine.check(example.text, read_lines))
        except (KorrekturError, ImportError, OSError) as error:
            yield f"{manifest.name}: {error}"
            return
        if corrected != example.corrected:
            yield f"{manifest.name} gave “{corrected}” for “{example.corrected}”. Delete the cache and reinstall."
