"""Trains an encoder-decoder corrector."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from korrektur.correctors.protocol import made_edits
from korrektur.correctors.seq2seq.assembly import assemble
from korrektur.correctors.seq2seq.corrector import Rewriter
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE, load_vocabulary
from korrektur.edits import apply_edits
from korrektur.engine.loading import is_int8
from korrektur.errors import KorrekturError
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.scores import count
from korrektur.languages.language import Language
from korrektur.progress import silent
from korrektur.runtime.devices import Device, cuda_obstacle
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, Seq2SeqManifest
from korrektur.settings import Settings
from korrektur.training.loop import Lesson, Schedule, Trainer, choose_torch_device, fastest_dtype
from korrektur.training.muon import Muon
from korrektur.training.recipes import read_recipe
from korrektur.training.seq2seq import lora
from korrektur.training.seq2seq.checkpoints import Checkpoint, read_tensors, read_weights
from korrektur.training.seq2seq.data import Step, TrainingData
from korrektur.training.seq2seq.networks import PADDING, Example, calibrate, linear_maps, predict
from korrektur.training.seq2seq.recipe import Seq2SeqRecipe
from korrektur.training.seq2seq.scratch import new_checkpoint
from korrektur.training.seq2seq.sources import read_source
from korrektur.training.seq2seq.writing import write_description, write_weights

logger = logging.getLogger(__name__)

_CALIBRATION_BATCHES = 8
_TABLE_RATE = 8.0  # beside Muon, for embeddings and distance biases, which are far larger than other weights


class TrainedRewriter(NamedTuple):
    """One that further stages go on from, when its checkpoint is gone."""

    folder: Path
    stages: int  # that it has been through


def train_seq2seq(
    manifest: Seq2SeqManifest,
    base: BaseFiles | None,
    corpora: Path,
    checkpoints: Path,
    settings: Settings,
    start: TrainedRewriter | None = None,
) -> None:
    """Train by the recipe in the manifest's folder, and write the model there after each stage."""
    recipe = read_recipe(manifest.folder, Seq2SeqRecipe)
    if base and not recipe.rank:
        raise KorrekturError(f"{manifest.name} is stored as LoRA for its base, so its rank cannot be 0")
    language = Language(manifest.language)
    data = TrainingData(recipe, manifest, corpora, language)
    rates, first = data.rates(), start.stages if start else 0
    if first and first >= len(rates):
        raise KorrekturError(f"the recipe has no stage {first + 1}")
    run = _Run(manifest, recipe, base, data, settings)
    if start:
        run.restore(read_tensors(start.folder / WEIGHTS_FILE))
    trainer = Trainer(run.network, _optimizers(run.network, recipe), checkpoints)
    trainer.stage = max(trainer.stage, first)
    if trainer.stage >= len(rates):
        run.export(data.stage(0, run.vocabulary))
    for number in range(trainer.stage, len(rates)):
        steps = data.stage(number, run.vocabulary)
        warm_up = 0 if number > first else min(len(steps), round(recipe.warm_up_share * len(steps) * len(rates)))
        trainer.run_stage(steps, len(rates), Schedule(*rates[number], warm_up), run.learn, run.measure)
        run.export(steps)
        if data.dev:
            device = Device(
                "cuda" if run.device.type == "cuda" and not cuda_obstacle() else "cpu", torch.get_num_threads()
            )
            trainer.record(_errant_scores(manifest, base, data, language, device))


class _Run:
    def __init__(
        self,
        manifest: Seq2SeqManifest,
        recipe: Seq2SeqRecipe,
        base: BaseFiles | None,
        data: TrainingData,
        settings: Settings,
    ) -> None:
        self._manifest = manifest
        self._recipe = recipe
        self.device = choose_torch_device(settings.device)
        self._dtype = fastest_dtype(self.device)
        torch.manual_seed(recipe.seed)
        self._start, tokenizer = _read_start(manifest, recipe, base, download=settings.download)
        write_description(manifest.folder, self._start.config, None if base else tokenizer)
        tokenizer_file = base.tokenizer if base else manifest.folder / TOKENIZER_FILE
        self.vocabulary = load_vocabulary(self._start.config, tokenizer_file if tokenizer else None)
        self.network = self._start.network(recipe.dropout)
        if recipe.rank:
            lora.adapt(self.network, recipe.rank, self._dtype)
        self.network.to(self.device)
        self._dev = data.batches(data.examples(data.dev, self.vocabulary))
        logger.info("Training on %s, in %s", self.device, str(self._dtype).removeprefix("torch."))

    def restore(self, trained: dict[str, Tensor]) -> None:
        if self._manifest.base:
            lora.restore(self.network, trained)
        elif self._recipe.rank:
            raise KorrekturError(f"{self._manifest.name} has its LoRA merged in; go on from it with --start")
        else:
            for name in self._start.tensors:
                self.network.get_parameter(name).data.copy_(trained[name])

    def learn(self, step: Step) -> Lesson:
        self.network.train()
        tokens = sum(len(example.target) for batch in step for example in batch)
        total = 0.0
        for batch in step:
            loss = self._loss(batch) / tokens
            torch.autograd.backward(loss)
            total += loss.item()
        return Lesson(total, sum(map(len, step)))

    @torch.no_grad()
    def measure(self) -> dict[str, float]:
        self.network.eval()
        tokens = sum(len(example.target) for batch in self._dev for example in batch)
        return {"dev_loss": sum(self._loss(batch).item() for batch in self._dev) / tokens} if tokens else {}

    def export(self, steps: Sequence[Step]) -> None:
        self.network.eval()
        adapters = lora.adapters(self.network)
        tensors: dict[str, Tensor] = {}
        if self._manifest.base:
            for name, (up, down) in adapters.items():
                tensors |= {f"{name}.lora_up": up, f"{name}.lora_down": down}
        elif adapters:
            merged = {f"{name}.weight": up @ down for name, (up, down) in adapters.items()}
            tensors = {name: tensor + merged.get(name, 0) for name, tensor in self._start.tensors.items()}
        else:
            tensors = {name: self.network.get_parameter(name) for name in self._start.tensors}
        if self._recipe.half_precision:
            tensors = {name: tensor.half() for name, tensor in tensors.items()}
        if self._manifest.int8:
            with self._autocast():
                sample = (step[0] for step in steps[:_CALIBRATION_BATCHES])
                tensors |= calibrate(self.network, sample, self.vocabulary.start)
        write_weights(self._manifest.folder, tensors)

    def _autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self._dtype == torch.bfloat16)

    def _loss(self, batch: list[Example]) -> Tensor:
        with self._autocast():
            logits, targets = predict(self.network, batch, self.vocabulary.start)
        return functional.cross_entropy(
            logits.flatten(0, 1).float(), targets.flatten(), ignore_index=PADDING, reduction="sum"
        )


def _read_start(
    manifest: Seq2SeqManifest, recipe: Seq2SeqRecipe, base: BaseFiles | None, *, download: bool
) -> tuple[Checkpoint, Tokenizer | None]:
    if recipe.start and not base:
        return read_source(recipe.start, manifest.tokenizer_repository, silent, download=download)
    if not recipe.architecture:
        raise KorrekturError(f"{manifest.folder}: the recipe needs an `architecture`, or with no base, a `start`")
    if not base:
        return new_checkpoint(recipe.architecture), None
    return read_weights(base.weights.parent, recipe.architecture, [base.weights]), Tokenizer.from_file(
        str(base.tokenizer)
    )


def _optimizers(network: nn.Module, recipe: Seq2SeqRecipe) -> list[torch.optim.Optimizer]:
    trained = {name: parameter for name, parameter in network.named_parameters() if parameter.requires_grad}
    if recipe.optimizer == "adamw" or recipe.rank:
        return [torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), fused=True)]
    hidden = [trained.pop(f"{name}.weight") for name in linear_maps(network) if name.startswith(("encoder", "decoder"))]
    tables = [trained.pop(name) for name in list(trained) if "shared" in name or "relative_attention_bias" in name]
    groups: list[dict[str, Any]] = [{"params": tables, "relative": _TABLE_RATE}, {"params": list(trained.values())}]
    return [
        Muon(hidden, weight_decay=0.05, dtype=fastest_dtype(hidden[0].device)),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]


def _errant_scores(
    manifest: Seq2SeqManifest, base: BaseFiles | None, data: TrainingData, language: Language, device: Device
) -> dict[str, float]:
    """Of the model as it was written, and as the checker would run it."""
    sources, targets = ([pair[side] for pair in data.dev] for side in (0, 1))
    with tempfile.TemporaryDirectory(dir=manifest.folder, ignore_cleanup_errors=True) as folder:
        assemble(manifest, base, Path(folder), silent, int8=is_int8(manifest, device))
        rewriter = Rewriter(manifest, Seq2SeqModel(Path(folder), device), language.lexicon)
        edits = list(map(made_edits, rewriter.propose(sources)))
    extractor = Extractor.as_published(language.code)
    found, wanted = (extractor.edits(sources, side) for side in (list(map(apply_edits, sources, edits)), targets))
    counts = count(zip(found, zip(wanted), strict=True))
    return {"precision": counts.precision, "recall": counts.recall, "f0.5": counts.f05}
