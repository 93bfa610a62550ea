"""Low-rank adapters, so that a frozen network can be trained and the result stays small."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.errors import KorrekturError
from korrektur.training.seq2seq.networks import linear_maps

_HEADS = ("lm_head", "classifier")
_GAIN = 30.0


class AdaptedLinear(nn.Linear):
    def __init__(self, frozen: nn.Linear, rank: int, dtype: torch.dtype) -> None:
        super().__init__(frozen.in_features, frozen.out_features, bias=False, device="meta")
        self.weight, self.bias = nn.Parameter(frozen.weight.to(dtype), requires_grad=False), frozen.bias
        # T5's maps differ a hundredfold in size, and each should change in proportion.
        self.scale = _GAIN * frozen.weight.square().mean().sqrt().item()
        self.lora_down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.lora_up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, input: Tensor) -> Tensor:
        rows = input.to(self.weight.dtype).flatten(0, -2)
        result = functional.linear(rows, self.weight, self.bias)
        narrow = functional.linear(rows, self.lora_down)
        result.addmm_(narrow, self.lora_up.to(result.dtype).t(), alpha=self.scale)
        return result.view(*input.shape[:-1], -1)


def adapt(network: nn.Module, rank: int, dtype: torch.dtype) -> None:
    """Freeze the network, and give every linear map but the head an adapter."""
    network.requires_grad_(False)
    for name, module in linear_maps(network).items():
        if name.startswith(_HEADS):
            module.weight = nn.Parameter(module.weight.to(dtype), requires_grad=False)
        else:
            network.set_submodule(name, AdaptedLinear(module, rank, dtype))


@torch.no_grad()
def restore(network: nn.Module, trained: Mapping[str, Tensor]) -> None:
    """From the matrices that `adapters` gave, under the names that they have in a weights file."""
    for name, module in network.named_modules():
        if isinstance(module, AdaptedLinear):
            up, down = (trained.get(f"{name}.lora_{side}") for side in ("up", "down"))
            if up is None or down is None or down.shape != module.lora_down.shape:
                raise KorrekturError("the trained weights are not LoRA of the recipe's rank")
            module.lora_up.copy_(up.float() / module.scale)
            module.lora_down.copy_(down)


def adapters(network: nn.Module) -> dict[str, tuple[Tensor, Tensor]]:
    """For each adapted map, two matrices whose product is to be added to its weight."""
    return {
        name: (module.scale * module.lora_up.detach().cpu(), module.lora_down.detach().cpu())
        for name, module in network.named_modules()
        if isinstance(module, AdaptedLinear)
    }
