"""A trained tagger that further stages go on from, when its checkpoint is gone."""

from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file
from torch import Tensor

from korrektur.correctors.tagger.inventory import Inventory
from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.training.tagger.network import TaggerNetwork

_NEW_LABEL_HANDICAP = 2.0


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
    def fill(self, network: TaggerNetwork, inventory: Inventory, *, grows: bool) -> None:
        """A network that `grows` may have a higher rank and another inventory, and scores the old labels as before."""
        for name, parameter in network.named_parameters():
            trained = torch.from_numpy(self.weights[name]).to(parameter) if name in self.weights else None
            if grows and trained is not None:
                trained = self._grown(name, trained, parameter.clone(), inventory)
            if trained is None or trained.shape != parameter.shape:
                raise KorrekturError("the trained weights do not fit the recipe's rank, frozen_layers and small_heads")
            parameter.copy_(trained)

    def _grown(self, name: str, trained: Tensor, fresh: Tensor, inventory: Inventory) -> Tensor:
        if name.endswith(("lora_down", "lora_up")) and trained.numel() <= fresh.numel():
            fresh[: trained.shape[0], : trained.shape[1]] = trained  # the new columns of `lora_up` are zero
        elif name.startswith("word_labels.output"):
            fresh[:] = trained[1:].mean(0) - (_NEW_LABEL_HANDICAP if name.endswith("bias") else 0)
            fresh[: len(trained)] = trained
        elif name in ("replacement.bias", "insertion.bias"):
            old = self.inventory.word_ids
            places = [(place, old[word]) for word, place in inventory.word_ids.items() if word in old]
            now, before = torch.tensor(places).T
            fresh += (trained[before] - fresh[now]).median()  # new words start level with those never yet picked
            fresh[now] = trained[before]
        else:
            return trained
        return fresh
