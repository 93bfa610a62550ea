"""`korrektur models`: lists, downloads, installs, removes and verifies models."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.options import (
    CommercialOption,
    DeviceOption,
    LanguageCode,
    LanguageTag,
    ThoroughOption,
    current_settings,
    give_licence_notice,
    require_train_extra,
)
from korrektur.cli.terminal import ERROR_STATUS, TerminalProgress, printable, report_error, show_log
from korrektur.errors import KorrekturError
from korrektur.registry import CODES

if TYPE_CHECKING:
    from korrektur.runtime.manifests import Manifest

app = typer.Typer(help="List, download, install, remove and verify models.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """List each model with its language, its state and its licence."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from korrektur.engine.health import state
    from korrektur.runtime import catalogue
    from korrektur.runtime.devices import choose_device
    from korrektur.runtime.manifests import builtin_manifests

    settings = current_settings()
    table = Table("Name", "Language", "State", "Licence", box=None, pad_edge=False)
    table.columns[0].no_wrap = True

    def add(manifest: "Manifest", its_state: str) -> None:
        if settings.commercial and not manifest.commercial:
            its_state = "ruled out by `commercial`"
        table.add_row(
            *(Text(printable(cell)) for cell in (manifest.name, manifest.language, its_state, manifest.licence))
        )

    device = choose_device(settings)
    for manifest in builtin_manifests().values():
        add(manifest, state(manifest, device))
    installed = catalogue.installed_names()
    for name in installed:
        try:
            manifest = catalogue.installed_manifest(name)
            add(manifest, f"installed, {state(manifest, device)}")
        except KorrekturError as error:
            report_error(error)
    for name, manifest in catalogue.published_manifests().items():
        if name not in installed:
            add(manifest, f"can be installed from {manifest.repository}")
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)


@app.command()
def download(
    languages: Annotated[
        list[LanguageTag] | None,
        typer.Argument(metavar="[LANGUAGE]...", help="By default, that of the setting `language`, or else all."),
    ] = None,
    commercial: CommercialOption = False,
    thorough: ThoroughOption = None,
    device: DeviceOption = None,
) -> None:
    """Download and prepare the models that checks need, so that none has to wait for them or needs a network."""
    from korrektur.engine.health import networks
    from korrektur.engine.loading import prepare
    from korrektur.runtime.devices import choose_device

    settings = current_settings(commercial=commercial, thorough=thorough, device=device)
    tags = [it.value for it in languages or ()] or (CODES if settings.language == "auto" else [settings.language])
    give_licence_notice(settings)
    needed = {it.name: it for tag in tags for it in networks(tag.partition("-")[0], settings)}
    is_whole = True
    with TerminalProgress() as progress:
        for name, manifest in needed.items():
            try:
                prepare(manifest, choose_device(settings), settings, progress)
                print(f"{printable(name)}: ready", flush=True)
            except KorrekturError as error:
                progress.clear()
                report_error(f"{name}: {error}")
                is_whole = False
    raise typer.Exit(0 if is_whole else ERROR_STATUS)


@app.command()
def install(
    source: Annotated[
        str, typer.Argument(help="A name from `models list`, a Hugging Face id, a folder, or GRECO's checkpoint file.")
    ],
    name: Annotated[str, typer.Option(help="What to call it. By default, its own name.", show_default=False)] = "",
    language: Annotated[LanguageCode | None, typer.Option(help="Needed for a model that is not listed.")] = None,
    prefix: Annotated[str | None, typer.Option(help='What it expects before each sentence, such as "gec: ".')] = None,
    tokenized: Annotated[
        bool | None, typer.Option("--tokenized/--raw", help="Whether it expects spaces around punctuation.")
    ] = None,
) -> None:
    """Convert a T5, mT5, ByT5 or NorT5 corrector, or a GRECO scorer, and use it. This needs the `train` extra."""
    settings = current_settings()
    require_train_extra("installing a model")

    show_log("korrektur.training", logging.INFO)
    flags = {"language": language and language.value, "prefix": prefix, "tokenized": tokenized}
    changes = {key: it for key, it in flags.items() if it is not None}
    manifest: Manifest
    with TerminalProgress() as progress:
        if Path(source).is_file():
            if prefix is not None or tokenized is not None:
                raise KorrekturError(
                    f"{source}: a file installs as a scorer; --prefix and --tokenized are for correctors"
                )
            from korrektur.training.scorer.install import install as install_scorer

            manifest = install_scorer(Path(source), name or "greco", language or "en", settings, progress)
        else:
            from korrektur.training.seq2seq.install import install as install_corrector

            manifest = install_corrector(source, name, changes, settings, progress)
    print(printable(f"Installed {manifest.name} ({manifest.language}). Licence: {manifest.licence}."))
    print("Restart the language server to use it in an editor.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help="An installed model.")]) -> None:
    """Remove an installed model."""
    from korrektur.runtime import catalogue

    catalogue.remove(name)
    print(printable(f"Removed {name}."))


@app.command()
def verify(
    names: Annotated[list[str] | None, typer.Argument(help="By default, every model that needs no download.")] = None,
) -> None:
    """Check models' files, and run them."""
    from korrektur.engine.health import is_ready, problems
    from korrektur.runtime import catalogue
    from korrektur.runtime.devices import choose_device
    from korrektur.runtime.manifests import builtin_manifests

    settings = current_settings()
    device = choose_device(settings)
    ready = [
        name
        for name, it in builtin_manifests().items()
        if it.kind not in ("parser", "combiner", "gate") and is_ready(it, device)
    ]
    is_sound = True
    with TerminalProgress() as progress:
        for name in names or [*ready, *catalogue.installed_names()]:
            found = problems(name, settings, progress)
            for problem in found:
                report_error(problem)
            print(f"{printable(name)}: {'failed' if found else 'ok'}")
            is_sound &= not found
    raise typer.Exit(0 if is_sound else ERROR_STATUS)
