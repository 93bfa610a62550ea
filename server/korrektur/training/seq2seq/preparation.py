"""Writes the manifest and the recipe of a training run, from what the command line says."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import MANIFEST_FILE, Seq2SeqManifest
from korrektur.training.loop import CHECKPOINT_FILE
from korrektur.training.recipes import RECIPE_FILE, read_recipe, write_toml
from korrektur.training.seq2seq.recipe import Seq2SeqRecipe
from korrektur.training.seq2seq.sources import known_manifest

_FREE_ON_RESUMING = {"epochs", "stages", "dev", "dev_targets", "held_out_percent"}
_ONLY_WITH_DATA = ("targets", "regime", "epochs", "learning_rate")


def prepare(
    model: str, output: Path, checkpoints: Path, language: str | None, changes: Mapping[str, Any]
) -> Seq2SeqManifest:
    """`model` is a folder with a recipe, or else a checkpoint to go on from. `changes` are to the recipe."""
    known = known_manifest(model)
    if not known and not language:
        raise KorrekturError(
            f"{model}: not a model that Korrektur knows; to train from this checkpoint, give --language"
        )
    if known and (known.folder / RECIPE_FILE).is_file():
        recipe = read_recipe(known.folder, Seq2SeqRecipe)
    else:
        recipe = Seq2SeqRecipe(start=str(Path(model).resolve()) if Path(model).exists() else model)
    if "data" in changes:
        recipe = recipe.model_copy(update={"stages": [], "targets": [], "dev": [], "dev_targets": []})
    if "dev" in changes:
        recipe = recipe.model_copy(update={"dev_targets": [], "held_out_percent": 100})
    recipe = Seq2SeqRecipe.model_validate(recipe.model_dump() | dict(changes))
    for key in _ONLY_WITH_DATA:
        if key in changes and not recipe.data:
            raise KorrekturError(f"--{key.replace('_', '-')} needs --data")

    values: dict[str, Any] = (
        known.model_dump(include={"base", "prefix", "tokenized", "longest", "int8", "tokenizer_repository"})
        if known
        else {}
    )
    values |= {
        "format": 1,
        "kind": "seq2seq",
        "folder": output,
        "licence": "that of its data and of the model it started from",
    }
    if "start" in changes:
        values["base"] = None
    manifest = Seq2SeqManifest.model_validate(values | {"language": language or (known and known.language)})
    if (checkpoints / CHECKPOINT_FILE).is_file() and (output / RECIPE_FILE).is_file():
        _require_same_run(recipe, output)
    output.mkdir(parents=True, exist_ok=True)
    write_toml(output / MANIFEST_FILE, manifest)
    write_toml(output / RECIPE_FILE, recipe)
    return manifest


def _require_same_run(recipe: Seq2SeqRecipe, output: Path) -> None:
    earlier = read_recipe(output, Seq2SeqRecipe).model_dump()
    for key, value in recipe.model_dump(exclude=_FREE_ON_RESUMING).items():
        if value != earlier[key]:
            raise KorrekturError(
                f"{output}: holds a run with another `{key}`. Choose another --output; to go on from this model, "
                f"add --start {output}"
            )
