"""`korrektur train`: builds a model from its recipe."""

import logging
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from korrektur.cli.options import current_settings
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.runtime.manifests import TaggerManifest


def train(
    model: Annotated[str, typer.Argument(help="A built-in model's name, or a folder with a manifest and a recipe.")],
    corpora: Annotated[
        Path,
        typer.Option(envvar="KORREKTUR_CORPORA", exists=True, file_okay=False, help="The folder of training data."),
    ],
    output: Annotated[Path, typer.Option(file_okay=False, help="The folder to write the model to.")],
    checkpoints: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Where a tagger resumes from. By default, in the output folder."),
    ] = None,
) -> None:
    """Train a model from its recipe. Run the same command again to resume a tagger."""
    from korrektur.runtime.manifests import MANIFEST_FILE, builtin_manifests, read_manifest
    from korrektur.training.recipes import RECIPE_FILE

    builtin = builtin_manifests()
    if model not in builtin and not Path(model).is_dir():
        raise KorrekturError(f"{model}: not a folder, and not one of {', '.join(builtin)}")
    source = builtin[model].folder if model in builtin else Path(model)
    logger = logging.getLogger("korrektur")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    try:
        output.mkdir(parents=True, exist_ok=True)
        for name in (MANIFEST_FILE, RECIPE_FILE) if not output.samefile(source) else ():
            shutil.copyfile(source / name, output / name)
        manifest = read_manifest(output)
        if manifest.kind == "tagger":
            _train_tagger(manifest, corpora, checkpoints or output / "checkpoints")
        elif manifest.kind == "speller":
            from korrektur.training.lexicon.build import build_speller

            build_speller(manifest, corpora)
        else:
            from korrektur.training.parser import train_parser

            train_parser(manifest, corpora)
    except OSError as error:
        raise KorrekturError(f"{error.filename or output}: {error.strerror or error}") from error
    logger.info("Wrote %s", output)


def _train_tagger(manifest: "TaggerManifest", corpora: Path, checkpoints: Path) -> None:
    if not find_spec("torch"):
        raise KorrekturError("training a tagger needs torch: install Korrektur with its `train` extra")
    from korrektur.runtime.download import fetch_base
    from korrektur.runtime.manifests import SpellerManifest, builtin_manifest
    from korrektur.training.tagger.train import train_tagger

    with TerminalProgress() as progress:
        base = fetch_base(manifest.base, download=current_settings().download, progress=progress)
    speller = builtin_manifest(f"{manifest.language}-speller", SpellerManifest)
    train_tagger(manifest, speller, base, corpora, checkpoints)
