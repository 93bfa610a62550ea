"""Writes a trained tagger's own weights, with what quantization needs to know."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save

from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.files import replacing
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.calibration import recording_inputs
from korrektur.training.tagger.batches import Batch
from korrektur.training.tagger.network import FrozenLinear, TaggerNetwork


@torch.no_grad()
def export(
    network: TaggerNetwork, inventory: Inventory, pieces: NDArray[Any] | None, sample: Iterable[Batch], folder: Path
) -> None:
    maps = {name: module for name, module in network.named_modules() if isinstance(module, FrozenLinear)}
    with recording_inputs(maps, dimensions=2) as statistics:
        for batch in sample:
            network(batch.ids, batch.mask, batch.word_ends, batch.gap_sides)
    tensors = {**network.state_dict(), **statistics}
    arrays = {name: tensor.cpu().numpy().astype(np.float16) for name, tensor in tensors.items()}
    if pieces is not None:
        arrays["pieces"] = pieces
    with replacing(folder / WEIGHTS_FILE) as weights, replacing(folder / INVENTORY_FILE) as listing:
        weights.write_bytes(save(arrays))
        listing.write_text(inventory.to_json(), encoding="utf-8")
