"""A trained tagger that further stages go on from, when its checkpoint is gone."""

from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file

from korrektur.correctors.tagger.inventory import Inventory
from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.tagger.network import TaggerNetwork


class Start(NamedTuple):
    stages: int  # that it has been through
    inventory: Inventory
    pieces: NDArray[Any] | None
    weights: dict[str, NDArray[Any]]

    @classmethod
    def load(cls, folder: Path, stages: int) -> Self:
        inventory, weights = Inventory.load(folder), load_file(folder / WEIGHTS_FILE)
        return cls(stages, inventory, weights.pop("pieces", None), weights)

    @torch.no_grad()
    def fill(self, network: TaggerNetwork) -> None:
        for name, parameter in network.named_parameters():
            if name not in self.weights or self.weights[name].shape != parameter.shape:
                raise KorrekturError("the trained weights do not fit the recipe's rank, frozen_layers and small_heads")
            parameter.copy_(torch.from_numpy(self.weights[name]))
