"""`korrektur train`: builds a model from its recipe, or trains a checkpoint on the user's data."""

import logging
import shutil
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from korrektur.cli.options import DeviceOption, LanguageCode, current_settings, require_train_extra
from korrektur.cli.terminal import TerminalProgress, show_log
from korrektur.errors import KorrekturError
from korrektur.settings import Settings

if TYPE_CHECKING:
    from korrektur.runtime.manifests import Manifest, NeuralManifest

logger = logging.getLogger(__name__)


class Regime(StrEnum):
    raw = "raw"
    expanded = "expanded"
    combined = "combined"


def _own(description: str, **limits: Any) -> Any:
    return typer.Option(help=description, rich_help_panel="For T5, mT5, ByT5 and NorT5", **limits)


def _files(description: str) -> Any:
    return _own(description, exists=True, dir_okay=False, resolve_path=True)


def train(
    model: Annotated[
        str, typer.Argument(help="A model's name, a folder with a recipe, or a checkpoint's folder or hub id.")
    ],
    output: Annotated[Path, typer.Option(file_okay=False, help="The folder to write the model to.")],
    corpora: Annotated[
        Path,
        typer.Option(envvar="KORREKTUR_CORPORA", exists=True, file_okay=False, help="The folder of a recipe's data."),
    ] = Path(),
    checkpoints: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Where training resumes from. By default, in the output folder."),
    ] = None,
    pairs_only: Annotated[
        bool, typer.Option("--pairs-only", help="Write a tagger's real and synthetic pairs as .tsv, and train nothing.")
    ] = False,
    from_stage: Annotated[
        int | None, typer.Option(min=2, help="Take a trained network on from this stage of its recipe.")
    ] = None,
    device: DeviceOption = None,
    data: Annotated[list[Path] | None, _files("Train on this .tsv, .m2 or file of sentences. May be repeated.")] = None,
    targets: Annotated[list[Path] | None, _files("The corrections of a --data file, line for line.")] = None,
    dev: Annotated[list[Path] | None, _files("Report scores on this file.")] = None,
    dev_targets: Annotated[list[Path] | None, _files("The corrections of a --dev file, line for line.")] = None,
    regime: Annotated[Regime | None, _own("The pairs as they are, one for each error, or both.")] = None,
    epochs: Annotated[int | None, _own("Readings of the data.", min=1)] = None,
    learning_rate: Annotated[float | None, _own("At its highest.", min=1e-9)] = None,
    rank: Annotated[int | None, _own("Train LoRA of this rank. 0 trains every weight.", min=0)] = None,
    start: Annotated[str | None, _own("Start the recipe from this folder or hub id.")] = None,
    language: Annotated[LanguageCode | None, _own("Needed for a checkpoint that Korrektur does not know.")] = None,
) -> None:
    """Train a model. Run the same command again to resume."""
    files = {"data": data, "targets": targets, "dev": dev, "dev_targets": dev_targets}
    values = {
        "regime": regime and regime.value,
        "epochs": epochs,
        "learning_rate": learning_rate,
        "rank": rank,
        "start": start,
    }
    changes: dict[str, Any] = {key: list(map(str, paths)) for key, paths in files.items() if paths}
    changes |= {key: value for key, value in values.items() if value is not None}
    settings = current_settings(device=device)
    checkpoints = checkpoints or output / "checkpoints"
    show_log("korrektur", logging.INFO)
    try:
        manifest = _prepare(model, output, checkpoints, language and language.value, changes)
        if pairs_only and manifest.kind != "tagger":
            raise KorrekturError(f"--pairs-only is for taggers, and {model} is a {manifest.kind}")
        if from_stage and manifest.kind not in ("tagger", "seq2seq", "scorer"):
            raise KorrekturError(
                f"--from-stage is for taggers, rewriters and scorers, and {model} is a {manifest.kind}"
            )
        if manifest.kind == "rules" or manifest.kind == "gender" or manifest.kind == "sister":
            raise KorrekturError(f"{model} has nothing to train")
        if pairs_only and manifest.kind == "tagger":
            from korrektur.training.synthesis.writing import write_pairs

            write_pairs(manifest, corpora)
        elif manifest.kind == "speller":
            require_train_extra("training")
            from korrektur.training.lexicon.build import build_speller

            build_speller(manifest, corpora)
        elif manifest.kind == "parser":
            from korrektur.training.parser import train_parser

            train_parser(manifest, corpora)
        elif manifest.kind == "combiner":
            require_train_extra("training")
            from korrektur.training.combiner.train import train_combiner

            train_combiner(manifest, corpora, checkpoints, settings)
        elif manifest.kind == "gate":
            require_train_extra("training")
            from korrektur.training.gate.train import train_gate

            train_gate(manifest, corpora, checkpoints, settings)
        else:
            _train_network(manifest, corpora, checkpoints, settings, _folder_of(model), from_stage)
    except OSError as error:
        raise KorrekturError(f"{error.filename or output}: {error.strerror or error}") from error
    logger.info("Wrote %s", output)


def _folder_of(model: str) -> Path:
    from korrektur.runtime.manifests import builtin_manifests

    builtin = builtin_manifests()
    return builtin[model].folder if model in builtin else Path(model)


def _prepare(model: str, output: Path, checkpoints: Path, language: str | None, changes: dict[str, Any]) -> "Manifest":
    """Put the run's manifest and recipe in the output folder."""
    from korrektur.runtime.manifests import MANIFEST_FILE, read_manifest
    from korrektur.training.recipes import RECIPE_FILE

    source = _folder_of(model)
    if (source / RECIPE_FILE).is_file() and not changes and not language:
        output.mkdir(parents=True, exist_ok=True)
        for name in (MANIFEST_FILE, RECIPE_FILE) if not output.samefile(source) else ():
            shutil.copyfile(source / name, output / name)
        return read_manifest(output)
    if (source / RECIPE_FILE).is_file() and read_manifest(source).kind != "seq2seq":
        raise KorrekturError(f"{model} is trained by its recipe alone; those options are for T5, mT5, ByT5 and NorT5")
    if output.resolve() == source.resolve():
        raise KorrekturError(f"{output}: the output would overwrite the model that it starts from")
    require_train_extra("training")
    from korrektur.training.seq2seq.preparation import prepare

    return prepare(model if source == Path(model) else str(source), output, checkpoints, language, changes)


def _train_network(
    manifest: "NeuralManifest",
    corpora: Path,
    checkpoints: Path,
    settings: Settings,
    source: Path,
    from_stage: int | None,
) -> None:
    require_train_extra("training")
    from korrektur.runtime.download import fetch_base
    from korrektur.training.excerpt import record_excerpt
    from korrektur.training.loop import choose_torch_device
    from korrektur.training.scorer.train import TrainedScorer, train_scorer
    from korrektur.training.seq2seq.memory import naming_memory_errors
    from korrektur.training.seq2seq.train import TrainedRewriter, train_seq2seq
    from korrektur.training.tagger.start import Start
    from korrektur.training.tagger.train import train_tagger

    device = choose_torch_device(settings.device)
    with TerminalProgress() as progress:
        base = fetch_base(manifest.base, download=settings.download, progress=progress) if manifest.base else None
    with naming_memory_errors(manifest.name, "; try a lower --rank, or smaller batches in the recipe"):
        if manifest.kind == "seq2seq":
            trained = TrainedRewriter(source, from_stage - 1) if from_stage else None
            train_seq2seq(manifest, base, corpora, checkpoints, settings, trained)
        elif base and manifest.kind == "scorer":
            scorer = TrainedScorer(source, from_stage - 1) if from_stage else None
            train_scorer(manifest, base, corpora, checkpoints, settings, scorer)
        elif base and manifest.kind == "tagger":
            start = Start.load(source, from_stage - 1) if from_stage else None
            train_tagger(manifest, base, corpora, checkpoints, device, start=start)
    if base and manifest.kind != "seq2seq":
        record_excerpt(manifest.folder, base.weights)
