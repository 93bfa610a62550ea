"""Writes a trained tagger's own weights, with what quantization needs to know."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save

from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.files import replacing
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.tagger.batches import Batch
from korrektur.training.tagger.network import FrozenLinear, TaggerNetwork


@torch.no_grad()
def export(
    network: TaggerNetwork, inventory: Inventory, pieces: NDArray[Any] | None, sample: Iterable[Batch], folder: Path
) -> None:
    tensors = {**network.state_dict(), **_input_statistics(network, sample)}
    arrays = {name: tensor.cpu().numpy().astype(np.float16) for name, tensor in tensors.items()}
    if pieces is not None:
        arrays["pieces"] = pieces
    with replacing(folder / WEIGHTS_FILE) as weights, replacing(folder / INVENTORY_FILE) as listing:
        weights.write_bytes(save(arrays))
        listing.write_text(inventory.to_json(), encoding="utf-8")


def _input_statistics(network: TaggerNetwork, sample: Iterable[Batch]) -> dict[str, torch.Tensor]:
    """The mean and the spread of each channel that enters each of the encoder's linear maps."""
    moments: dict[str, list[torch.Tensor]] = {}

    def record(name: str, _: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0].float()
        moments.setdefault(name, []).append(torch.stack([rows.mean(0), rows.square().mean(0)]))

    hooks = [
        module.register_forward_pre_hook(partial(record, name))
        for name, module in network.named_modules()
        if isinstance(module, FrozenLinear)
    ]
    for batch in sample:
        network(batch.ids, batch.mask, batch.word_ends, batch.gap_sides)
    for hook in hooks:
        hook.remove()
    statistics = {}
    for name, recorded in moments.items():
        mean, square = torch.stack(recorded).mean(0)
        statistics[f"{name}.input_mean"] = mean
        statistics[f"{name}.input_spread"] = (square - mean.square()).clamp(min=0).sqrt()
    return statistics
