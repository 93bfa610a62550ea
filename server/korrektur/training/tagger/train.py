"""The tagger's training loop. It saves its state as it goes, and resumes from it."""

import json
import logging
import time
from pathlib import Path

import torch

from korrektur.files import replacing
from korrektur.runtime.base_model import read_weights
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import SpellerManifest, TaggerManifest
from korrektur.training.recipes import read_recipe
from korrektur.training.tagger.batches import Batch, collate
from korrektur.training.tagger.data import TrainingData
from korrektur.training.tagger.export import export
from korrektur.training.tagger.network import TaggerNetwork
from korrektur.training.tagger.objective import measure, score, total_loss
from korrektur.training.tagger.recipe import TaggerRecipe

logger = logging.getLogger(__name__)

_WARM_UP_STEPS = 100
_STEPS_BETWEEN_SAVES = 50
_STEPS_BETWEEN_SCORES = 500
# Multiples of the stage's learning rate, by the end of a parameter's name; the first match counts.
_RELATIVE_RATES = {
    "lora_up": 2.0,
    "lora_down": 0.5,
    "replacement.bias": 10.0,
    "insertion.bias": 10.0,
    "output.weight": 3.0,
    "output.bias": 3.0,
    "": 0.4,
}


def train_tagger(
    manifest: TaggerManifest, speller: SpellerManifest, base: BaseFiles, corpora: Path, checkpoints: Path
) -> None:
    """Train by the recipe in the manifest's folder, and write the weights there."""
    recipe = read_recipe(manifest.folder, TaggerRecipe)
    data = TrainingData(recipe, speller, corpora, base.tokenizer)
    torch.manual_seed(recipe.seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    labels = len(data.inventory.labels)
    network = TaggerNetwork(
        read_weights(base.weights, data.pieces),
        labels,
        data.inventory.word_pieces(data.subwords),
        recipe.rank,
        recipe.frozen_layers,
        _fastest_dtype(device),
    ).to(device)
    trainer = _Trainer(network, checkpoints)
    dev = [collate(group, labels, device) for group in data.dev()]

    for number, stage in list(enumerate(recipe.stages))[trainer.stage :]:
        groups = data.stage(number)
        logger.info("Stage %d of %d: %d steps", number + 1, len(recipe.stages), len(groups))
        first_rate, last_rate = stage.learning_rate
        for group in groups[trainer.step :]:
            rate = first_rate + (last_rate - first_rate) * trainer.step / len(groups)
            trainer.learn(collate(group, labels, device), rate, recipe.batch_subwords)
            if trainer.step == len(groups):
                trainer.stage, trainer.step = number + 1, 0
            if trainer.step % _STEPS_BETWEEN_SCORES == 0:
                trainer.record(measure(network, dev))
            if trainer.step % _STEPS_BETWEEN_SAVES == 0:
                trainer.save()
        export(network, data.inventory, data.pieces, dev, manifest.folder)
    export(network, data.inventory, data.pieces, dev, manifest.folder)


def _fastest_dtype(device: torch.device) -> torch.dtype:
    # Without hardware support, bfloat16 is many times slower than float32.
    has_bfloat16 = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_bfloat16 else torch.float32


class _Trainer:
    def __init__(self, network: TaggerNetwork, folder: Path) -> None:
        self._network = network
        self._folder = folder
        groups: dict[str, list[torch.nn.Parameter]] = {ending: [] for ending in _RELATIVE_RATES}
        for name, parameter in network.named_parameters():
            groups[next(filter(name.endswith, _RELATIVE_RATES))].append(parameter)
        self._optimizer = torch.optim.AdamW(
            [{"params": group} for group in groups.values()], betas=(0.9, 0.98), fused=True
        )
        self.stage = self.step = self._sentences = 0
        self._losses: list[float] = []
        self._saved_at = time.monotonic()
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / "checkpoint.pt").exists():
            state = torch.load(folder / "checkpoint.pt", map_location="cpu", weights_only=True)
            network.load_state_dict(state["network"])
            self._optimizer.load_state_dict(state["optimizer"])
            self.stage, self.step, self._sentences = state["position"]
            logger.info("Resuming from %s", folder)

    def learn(self, batch: Batch, rate: float, subwords: int) -> None:
        warmth = min(1, (self.step + 1) / _WARM_UP_STEPS) if self.stage == 0 else 1
        for group, relative in zip(self._optimizer.param_groups, _RELATIVE_RATES.values(), strict=True):
            group["lr"] = rate * relative * warmth
        loss = total_loss(score(self._network, batch), batch) / subwords
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._losses.append(loss.item())
        self.step += 1
        self._sentences += len(batch.ids)

    def record(self, scores: dict[str, float]) -> None:
        line = json.dumps({"sentences": self._sentences} | {name: round(value, 4) for name, value in scores.items()})
        logger.info("Dev: %s", line)
        with (self._folder / "curve.jsonl").open("a", encoding="utf-8") as curve:
            print(line, file=curve)

    def save(self) -> None:
        state = {
            "network": self._network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "position": (self.stage, self.step, self._sentences),
        }
        with replacing(self._folder / "checkpoint.pt") as draft:
            torch.save(state, draft)
        seconds = (time.monotonic() - self._saved_at) / len(self._losses)
        loss = sum(self._losses) / len(self._losses)
        logger.info("Step %d: loss %.4f, %d sentences, %.2f s a step", self.step, loss, self._sentences, seconds)
        self._losses, self._saved_at = [], time.monotonic()
