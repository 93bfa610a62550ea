"""`korrektur doctor`: checks the installation."""

import os
import platform
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from korrektur.cli.options import current_settings
from korrektur.cli.terminal import ERROR_STATUS, printable
from korrektur.errors import KorrekturError
from korrektur.progress import silent
from korrektur.settings import Settings, project_settings_file, user_settings_file

if TYPE_CHECKING:
    from korrektur.runtime.devices import Device
    from korrektur.runtime.manifests import NeuralManifest

_RUNTIMES = ("onnxruntime", "onnxruntime-gpu")
_TIMED_COPIES = 16


def doctor() -> None:
    """Show versions, the device and the models, try the models, and say how to mend what is wrong."""
    from korrektur.runtime.catalogue import installed_folder
    from korrektur.runtime.store import store_folder

    _row("python", f"{platform.python_version()} on {platform.system()} {platform.machine()}")
    versions = _versions("korrektur", *_RUNTIMES, "spacy", "errant", "pygls")
    for package, version in versions.items():
        _row(package, version)
    _row("settings", user_settings_file())
    if project := project_settings_file(Path.cwd(), lambda _: None):  # a fault in it is told below
        _row("project settings", project)
    _row("cache", store_folder())
    _row("installed", installed_folder())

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
    try:
        _row("device", f"the service at {settings.remote_origin}" if settings.remote else _device(settings))
        for problem in _service_problems(settings) if settings.remote else _model_problems(settings):
            problems.append(problem)
    except (KorrekturError, ImportError) as error:
        problems.append(str(error))

    print("", *([f"Problem: {printable(problem)}" for problem in problems] or ["No problems found."]), sep="\n")
    raise typer.Exit(ERROR_STATUS if problems else 0)


def _row(name: str, value: object) -> None:
    print(printable(f"{name:<21} {value}"))


def _versions(*packages: str) -> dict[str, str]:
    found = {package: next(iter(metadata.distributions(name=package)), None) for package in packages}
    return {package: distribution.version for package, distribution in found.items() if distribution}


def _device(settings: Settings) -> str:
    from korrektur.runtime.devices import CPU_PROVIDER, CUDA_PROVIDER, cuda_obstacle, cuda_setup

    obstacle = "the setting `device` is cpu" if settings.device == "cpu" else cuda_obstacle()
    return f"CPU ({CPU_PROVIDER}), since {obstacle}" if obstacle else f"GPU ({CUDA_PROVIDER}): {cuda_setup()}"


def _compare_with_cpu(manifest: "NeuralManifest", gpu: "Device") -> list[str]:
    """Prints a row, and gives the problems."""
    from korrektur.engine.loading import store_key
    from korrektur.engine.parity import try_on_gpu
    from korrektur.runtime.store import entry_folder

    found, fault = try_on_gpu(manifest, entry_folder(store_key(manifest, gpu)), gpu, _TIMED_COPIES)
    if found:
        times = f"{1000 * found.gpu_seconds:,.0f} ms on the GPU and {1000 * found.cpu_seconds:,.0f} ms on the CPU"
        _row(manifest.name, f"differs from the CPU by {found.difference:.1e}; {times}")
    return [f"{fault}. Set `device` to cpu."] if fault else []


def _service_problems(settings: Settings) -> Iterator[str]:
    """Also prints the row of each language's models. No text is sent."""
    from korrektur.engine.connection import Connection

    for code, models in Connection(settings).description.languages.items():
        _row(f"its models for {code}", ", ".join(models.correctors))
        yield from (f"the service could not load {name}" for name in models.missing)


def _model_problems(settings: Settings) -> Iterator[str]:
    """Also prints each model's row. Only those that are ready are tried."""
    from korrektur.engine import health
    from korrektur.runtime import catalogue
    from korrektur.runtime.devices import choose_device
    from korrektur.runtime.download import is_downloaded
    from korrektur.runtime.manifests import NeuralManifest, builtin_manifests

    device = choose_device(settings)
    for name in (*builtin_manifests(), *catalogue.installed_names()):
        manifest = catalogue.find_manifest(name)
        if settings.commercial and not manifest.commercial:
            _row(name, "not used, since `commercial` is true")
            continue
        found = []
        if health.is_ready(manifest, device):
            if device.name == "cuda" and isinstance(manifest, NeuralManifest):
                found = _compare_with_cpu(manifest, device)
            found = found or health.problems(name, settings, silent)
        elif manifest.kind == "tagger" and not settings.download and not is_downloaded(manifest.base):
            found.append(f"{name} needs {manifest.base}, but `download` is false. Set it to true for one run.")
        _row(name, "see below" if found else health.state(manifest, device))
        yield from found
