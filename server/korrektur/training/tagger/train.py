"""Trains a tagger."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import torch

from korrektur.encoder.base_model import read_weights
from korrektur.errors import KorrekturError
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import TaggerManifest, builtin_manifest
from korrektur.training.loop import Lesson, Schedule, Trainer, fastest_dtype
from korrektur.training.recipes import read_recipe
from korrektur.training.tagger.alarms import false_alarms
from korrektur.training.tagger.batches import Example, collate
from korrektur.training.tagger.data import TrainingData
from korrektur.training.tagger.export import export
from korrektur.training.tagger.network import TaggerNetwork
from korrektur.training.tagger.objective import measure, measure_kinds, score, total_loss
from korrektur.training.tagger.recipe import TaggerRecipe
from korrektur.training.tagger.start import Start

_WARM_UP_STEPS = 100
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
    manifest: TaggerManifest,
    base: BaseFiles,
    corpora: Path,
    checkpoints: Path,
    device: torch.device,
    stages: int | None = None,
    start: Start | None = None,
) -> None:
    """Train by the recipe in the manifest's folder, or by its first `stages`, and write the weights there."""
    if not start and (earlier := read_recipe(manifest.folder, TaggerRecipe).start):
        start = Start.load(builtin_manifest(earlier, TaggerManifest).folder, 0)
    data = TrainingData(manifest, corpora, base.tokenizer, start)
    recipe = data.recipe
    first = start.stages if start else 0
    if first and first >= len(recipe.stages):
        raise KorrekturError(f"the recipe has no stage {first + 1}")
    end = len(recipe.stages[:stages])
    growths = [number for number in range(first + 1, end) if recipe.stages[number].rank]
    for part in pairwise([first, *growths, end]):
        _train_stages(range(*part), data, start, base, manifest.folder, checkpoints, device)
        start = Start.load(manifest.folder, part[1])


def _train_stages(
    stages: range,
    data: TrainingData,
    start: Start | None,
    base: BaseFiles,
    output: Path,
    checkpoints: Path,
    device: torch.device,
) -> None:
    """Stages that share one size of network, and so one checkpoint."""
    recipe, first = data.recipe, stages.start
    grows = bool(start and recipe.stages[first].rank)
    if grows:
        data.extend_inventory(first)
        checkpoints /= f"from-stage-{first + 1}"
    torch.manual_seed(recipe.seed)
    labels = len(data.inventory.labels)
    network = TaggerNetwork(
        read_weights(base.weights, data.pieces),
        labels,
        data.inventory.word_pieces(data.subwords),
        recipe.rank_at(first),
        recipe.frozen_layers,
        fastest_dtype(device),
        small_heads=recipe.small_heads,
    ).to(device)
    if start:
        start.fill(network, data.inventory, grows=grows)
    dev = [collate(group, labels, device) for group in data.dev()]
    network.hasten((it.ids, it.mask, it.word_ends, it.gap_sides) for it in dev)
    trainer = Trainer(network, [network.optimizer(_RELATIVE_RATES)], checkpoints)
    trainer.stage = max(trainer.stage, first)
    kinds = {kind: [collate(it, labels, device) for it in groups if it] for kind, groups in data.dev_by_kind().items()}

    def scores() -> dict[str, float]:
        return measure(network, dev) | measure_kinds(network, kinds)

    def learn(group: list[Example]) -> Lesson:
        batch = collate(group, labels, device)
        loss = total_loss(score(network, batch), batch) / recipe.batch_subwords
        torch.autograd.backward(loss)
        return Lesson(loss.item(), len(group))

    for number, stage in list(enumerate(recipe.stages))[trainer.stage : stages.stop]:
        warm_up = _WARM_UP_STEPS if number == first else 0
        schedule = Schedule(*stage.learning_rate, warm_up)
        batches = data.stage(number, partial(false_alarms, network, kept=checkpoints / f"doubts-{number + 1}.json"))
        trainer.run_stage(batches, len(recipe.stages), schedule, learn, scores)
        export(network, data.inventory, data.pieces, dev, output)
    export(network, data.inventory, data.pieces, dev, output)
