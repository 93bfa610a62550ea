"""Trains a gate, and reports what each of its exits lets through."""

import logging
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import save
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.utils.rnn import pad_sequence

from korrektur.correctors.tagger.model import goes_on
from korrektur.files import replacing
from korrektur.runtime.manifests import WEIGHTS_FILE, GateManifest
from korrektur.settings import Settings
from korrektur.training.gate.data import GateRecipe, Tagged, Teacher
from korrektur.training.gate.network import ExitHead
from korrektur.training.recipes import read_recipe

logger = logging.getLogger(__name__)

_BATCH_SENTENCES = 32
_SAMPLE_SENTENCES = 1000
_SURE = 0.75


def train_gate(manifest: GateManifest, corpora: Path, checkpoints: Path, settings: Settings) -> None:
    recipe = read_recipe(manifest.folder, GateRecipe)
    teacher, random = Teacher(manifest, corpora, checkpoints, settings), Random(recipe.seed)
    tagged = teacher.read(recipe.sources, random)
    torch.manual_seed(recipe.seed)
    heads = {layer: _fit(tagged, number, recipe) for number, layer in enumerate(sorted(manifest.exits))}
    tensors = {
        f"exits.{at}.{name}": it.half() for at, head in heads.items() for name, it in head.for_raw_rows().items()
    }
    with replacing(manifest.folder / WEIGHTS_FILE) as draft:
        draft.write_bytes(save(tensors))
    for name, source in recipe.dev.items():
        _report(name, teacher.read([source], random), heads, manifest)


def _fit(tagged: Sequence[Tagged], number: int, recipe: GateRecipe) -> ExitHead:
    random = Random(recipe.seed)
    sample = random.sample(tagged, min(len(tagged), _SAMPLE_SENTENCES))
    head = ExitHead(torch.from_numpy(np.concatenate([it.rows[:, number] for it in sample])).float(), recipe.size)
    ordered = sorted(tagged, key=lambda it: len(it.chances))
    batches = [ordered[first : first + _BATCH_SENTENCES] for first in range(0, len(ordered), _BATCH_SENTENCES)]
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, recipe.learning_rate, recipe.epochs * len(batches))
    for batch in (it for _ in range(recipe.epochs) for it in random.sample(batches, len(batches))):
        rows, chances, mask = _collate(batch, number)
        odds, wanted = head(rows, mask), chances.square()  # slight chances never become findings
        loss = cross_entropy(odds[mask], wanted[mask], reduction="sum") / len(batch)
        torch.autograd.backward(loss + cross_entropy(odds.logsumexp(1), wanted.amax(1)))
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return head.eval()


def _collate(batch: Sequence[Tagged], number: int) -> tuple[Tensor, Tensor, Tensor]:
    rows = pad_sequence([torch.from_numpy(it.rows[:, number]) for it in batch], batch_first=True)
    chances = pad_sequence([torch.from_numpy(it.chances) for it in batch], batch_first=True, padding_value=-1)
    return rows.float(), chances.clamp(min=0), chances >= 0


@torch.no_grad()
def _report(name: str, tagged: Sequence[Tagged], heads: dict[int, ExitHead], manifest: GateManifest) -> None:
    passed = tagged
    for number, (layer, head) in enumerate(heads.items()):
        chances = (head(*_collate([it], number)[::2]).logsumexp(1).sigmoid().item() for it in passed)
        least = manifest.exits[layer]
        passed = [
            it
            for it, error_chance in zip(passed, chances, strict=True)
            if goes_on(error_chance, len(it.rows), least, manifest.always_read)
        ]
        kept, sure = (sum((it.chances > _SURE).sum() for it in side) for side in (passed, tagged))
        share = 100 * len(passed) / len(tagged)
        logger.info("%s, layer %d: %.0f%% go on, with %d of %d sure changes", name, layer, share, kept, sure)
