"""The taggers that a scorer's training needs. One that is not built in is trained first, beside the checkpoints."""

import shutil
import tomllib
from pathlib import Path

import tomli_w
import torch

from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import MANIFEST_FILE, TaggerManifest, builtin_manifest
from korrektur.training.recipes import RECIPE_FILE
from korrektur.training.scorer.recipe import ScorerRecipe
from korrektur.training.tagger.train import train_tagger


class Taggers:
    def __init__(
        self, recipe: ScorerRecipe, base: BaseFiles, corpora: Path, checkpoints: Path, device: torch.device
    ) -> None:
        self._recipe = recipe
        self._base = base
        self._corpora = corpora
        self._checkpoints = checkpoints
        self._device = device
        self._builtin = builtin_manifest(recipe.tagger, TaggerManifest)

    def proposer(self) -> TaggerManifest:
        """The one whose edits go into the hypotheses."""
        stages = self._recipe.tagger_stages
        return self._builtin if stages is None else self._trained("early", {}, stages)

    def starting_point(self) -> Path:
        """The folder of the one whose weights the scorer starts with. Its labels teach more than the scorer's."""
        changes = self._recipe.pretraining
        return (self._trained("pretrained", changes) if changes else self.proposer()).folder

    def _trained(self, name: str, changes: dict[str, object], stages: int | None = None) -> TaggerManifest:
        folder = self._checkpoints / f"{self._builtin.language}-{name}-tagger"
        tagger = self._builtin.model_copy(update={"folder": folder})
        if not (folder / MANIFEST_FILE).is_file():
            folder.mkdir(parents=True, exist_ok=True)
            recipe = tomllib.loads((self._builtin.folder / RECIPE_FILE).read_text(encoding="utf-8"))
            (folder / RECIPE_FILE).write_text(tomli_w.dumps(recipe | changes), encoding="utf-8")
            train_tagger(tagger, self._base, self._corpora, folder, self._device, stages)
            shutil.copyfile(self._builtin.folder / MANIFEST_FILE, folder / MANIFEST_FILE)  # marks it as finished
        return tagger
