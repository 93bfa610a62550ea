"""Trains a built-in scorer."""

from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from safetensors.numpy import load_file

from korrektur.encoder.base_model import read_tokenizer, read_weights
from korrektur.encoder.subwords import Subwords
from korrektur.errors import KorrekturError
from korrektur.files import replacing
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, ScorerManifest
from korrektur.settings import Settings
from korrektur.training.loop import Lesson, Schedule, Trainer, choose_torch_device, fastest_dtype
from korrektur.training.recipes import read_recipe
from korrektur.training.scorer.batches import Group, collate, make_group, pack
from korrektur.training.scorer.hypotheses import HypothesisMaker
from korrektur.training.scorer.network import ScorerNetwork
from korrektur.training.scorer.objective import measure, total_loss
from korrektur.training.scorer.proposals import Proposed
from korrektur.training.scorer.recipe import ScorerRecipe
from korrektur.training.scorer.sentences import Sentences
from korrektur.training.scorer.taggers import Taggers

_WARM_UP_STEPS = 50
_RELATIVE_RATES = {
    "lora_up": 2.0,
    "lora_down": 0.5,
    "marks": 4.0,
    "role_output": 4.0,
    "role_bias": 4.0,
    "judge.dense.weight": 2.0,
    "": 0.4,
}


class TrainedScorer(NamedTuple):
    """One that further stages go on from."""

    folder: Path
    stages: int  # that it has been through


def train_scorer(
    manifest: ScorerManifest,
    base: BaseFiles,
    corpora: Path,
    checkpoints: Path,
    settings: Settings,
    trained: TrainedScorer | None = None,
) -> None:
    """Train by the recipe in the manifest's folder, and write the weights there."""
    recipe = read_recipe(manifest.folder, ScorerRecipe)
    first = trained.stages if trained else 0
    if first >= len(recipe.stages):
        raise KorrekturError(f"the recipe has no stage {first + 1}")
    device = choose_torch_device(settings.device)
    taggers = Taggers(recipe, base, corpora, checkpoints, device)
    start = load_file((trained.folder if trained else taggers.starting_point()) / WEIGHTS_FILE)
    tagger = taggers.proposer()
    sentences = Sentences(recipe, tagger, corpora, checkpoints / "proposals", settings)
    stages = {number: sentences.of_stage(stage) for number, stage in enumerate(recipe.stages) if number >= first}

    pieces = start.pop("pieces", None)
    subwords = Subwords(read_tokenizer(base.tokenizer, pieces))
    maker = HypothesisMaker(stages[first], recipe.sampling)

    def packed(proposed: list[Proposed], random: Random) -> list[list[Group]]:
        groups = [make_group(it.pair, maker.make(it, random), subwords, it.lexicon) for it in proposed]
        return pack(groups, recipe.batch_subwords, random)

    torch.manual_seed(recipe.seed)
    network = ScorerNetwork(read_weights(base.weights, pieces), start, fastest_dtype(device)).to(device)
    dev = [collate(groups, device) for groups in packed(sentences.held_out(), Random(recipe.seed))]
    network.hasten(batch.inputs for batch in dev)
    trainer = Trainer(network, [network.optimizer(_RELATIVE_RATES)], checkpoints)
    trainer.stage = max(trainer.stage, first)

    def learn(rank_weight: float, groups: list[Group]) -> Lesson:
        batch = collate(groups, device)
        loss = total_loss(network(*batch.inputs), batch, rank_weight)
        torch.autograd.backward(loss)
        return Lesson(loss.item(), len(groups))

    for stage in recipe.stages[trainer.stage :]:
        random, own = Random(recipe.seed + trainer.stage), stages[trainer.stage]
        read = random.sample(own, int(stage.share * len(own))) if stage.share < 1 else own
        schedule, lesson = Schedule(*stage.learning_rate, _WARM_UP_STEPS), partial(learn, stage.rank_weight)
        trainer.run_stage(packed(read, random), len(recipe.stages), schedule, lesson, partial(measure, network, dev))
    with replacing(manifest.folder / WEIGHTS_FILE) as draft:
        draft.write_bytes(network.own_weights((batch.inputs for batch in dev), pieces))
