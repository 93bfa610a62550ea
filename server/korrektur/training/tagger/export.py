"""Writes a trained tagger's own weights and its inventory."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.files import replacing
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.tagger.batches import Batch
from korrektur.training.tagger.network import TaggerNetwork


def export(
    network: TaggerNetwork, inventory: Inventory, pieces: NDArray[Any] | None, sample: Iterable[Batch], folder: Path
) -> None:
    own = network.own_weights(((it.ids, it.mask, it.word_ends, it.gap_sides) for it in sample), pieces)
    with replacing(folder / WEIGHTS_FILE) as weights, replacing(folder / INVENTORY_FILE) as listing:
        weights.write_bytes(own)
        listing.write_text(inventory.to_json(), encoding="utf-8")
