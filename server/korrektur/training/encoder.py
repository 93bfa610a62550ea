"""A frozen RoBERTa encoder with LoRA, in torch. `encoder/graph.py` builds the same for ONNX Runtime."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save
from torch import Tensor, nn
from torch.nn import functional

from korrektur.encoder.base_model import HEAD_SIZE, Weights, count_layers
from korrektur.training.calibration import recording_inputs
from korrektur.training.int8 import Int8Linear, is_int8_fastest

_CALIBRATION_BATCHES = 3


class FrozenLinear(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, base: Weights, name: str, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.register_buffer("weight", torch.tensor(base[f"{name}.weight"], dtype=dtype), persistent=False)
        self.register_buffer("bias", torch.tensor(base[f"{name}.bias"], dtype=dtype), persistent=False)
        self.rank = rank
        self.int8: Int8Linear | None = None
        if rank:
            outputs, inputs = self.weight.shape
            self.lora_down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.lora_up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, rows: Tensor) -> Tensor:
        result = self.int8(rows) if self.int8 else functional.linear(rows, self.weight, self.bias)
        if not self.rank:
            return result
        narrow = functional.linear(rows, self.lora_down.to(rows.dtype))
        return result.addmm_(narrow, self.lora_up.to(rows.dtype).t())


class FrozenNorm(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, base: Weights, name: str) -> None:
        super().__init__()
        self.register_buffer("weight", torch.tensor(base[f"{name}.weight"]), persistent=False)
        self.register_buffer("bias", torch.tensor(base[f"{name}.bias"]), persistent=False)

    def forward(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows.float(), self.weight.shape, self.weight, self.bias)


class Layer(nn.Module):
    def __init__(self, base: Weights, name: str, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.attention = FrozenLinear(base, f"{name}.attention", rank, dtype)
        self.attention_out = FrozenLinear(base, f"{name}.attention_out", rank, dtype)
        self.attention_norm = FrozenNorm(base, f"{name}.attention_norm")
        self.expand = FrozenLinear(base, f"{name}.expand", rank, dtype)
        self.contract = FrozenLinear(base, f"{name}.contract", rank, dtype)
        self.output_norm = FrozenNorm(base, f"{name}.output_norm")

    def forward(self, rows: Tensor, mask: Tensor) -> Tensor:
        dtype = self.attention.weight.dtype
        projected = self.attention(rows.to(dtype)).view(*mask.shape, 3, -1, HEAD_SIZE)
        query, key, value = (part.transpose(1, 2).float() for part in projected.unbind(2))
        # On short sentences and a CPU, this is several times faster than torch's fused attention.
        scores = (query @ key.transpose(2, 3) * HEAD_SIZE**-0.5).masked_fill(~mask[:, None, None], -1e4)
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).reshape(rows.shape).to(dtype)
        rows = self.attention_norm(rows + self.attention_out(mixed))
        result: Tensor = self.output_norm(rows + self.contract(functional.gelu(self.expand(rows.to(dtype)))))
        return result


class States(NamedTuple):
    words: Tensor  # each token's first and last subword, side by side
    gaps: Tensor  # the subwords on the two sides of each gap


class Encoder(nn.Module):
    subwords: Tensor
    positions: Tensor

    def __init__(self, base: Weights, rank: int, frozen_layers: int, dtype: torch.dtype) -> None:
        super().__init__()
        for name in ("subwords", "positions"):
            self.register_buffer(name, torch.tensor(base[name]), persistent=False)
        self.embedding_norm = FrozenNorm(base, "embedding_norm")
        self.layers = nn.ModuleList(
            Layer(base, f"layers.{layer}", rank if layer >= frozen_layers else 0, dtype)
            for layer in range(count_layers(base))
        )
        self.width = base["subwords"].shape[1]
        self._frozen_layers = frozen_layers

    def encode(
        self, ids: Tensor, mask: Tensor, word_ends: Tensor, gap_sides: Tensor, added: Tensor | None = None
    ) -> States:
        """`word_ends` and `gap_sides` hold pairs of positions in the flattened batch.

        `added` joins the rows above the frozen layers, so that those need no gradients.
        """
        rows = self.embedding_norm(self.subwords[ids] + self.positions[: ids.shape[1]]).flatten(0, 1)
        for number, layer in enumerate(self.layers):
            rows = layer(rows + added if added is not None and number == self._frozen_layers else rows, mask)
        return States(
            *(rows.index_select(0, pairs.flatten()).view(-1, 2 * self.width) for pairs in (word_ends, gap_sides))
        )

    def optimizer(self, relative_rates: Mapping[str, float]) -> torch.optim.Optimizer:
        """The rates are multiples of the schedule's, by the end of a parameter's name; the first match counts."""
        groups: dict[str, list[nn.Parameter]] = {ending: [] for ending in relative_rates}
        for name, parameter in self.named_parameters():
            groups[next(filter(name.endswith, relative_rates))].append(parameter)
        rated = [{"params": group, "relative": relative_rates[ending]} for ending, group in groups.items()]
        return torch.optim.AdamW(rated, betas=(0.9, 0.98), fused=True)

    def hasten(self, sample: Iterable[tuple[Any, ...]]) -> None:
        """Has the frozen layers multiply in eight bits, where that is quicker. `sample` is as for `own_weights`.

        Call it before a checkpoint is read, so that a resumed run rounds as the first did.
        """
        maps = {name: it for name, it in self._frozen_maps().items() if name.startswith("layers.")}
        if all(is_int8_fastest(it.weight.device, it.weight.dtype) for it in maps.values()):
            statistics = self._input_statistics(islice(sample, _CALIBRATION_BATCHES))
            for name, it in maps.items():
                mean, spread = statistics[f"{name}.input_mean"], statistics[f"{name}.input_spread"]
                it.int8 = Int8Linear(it.weight, it.bias, mean, spread)

    def own_weights(self, sample: Iterable[tuple[Any, ...]], pieces: NDArray[Any] | None) -> bytes:
        """The weights file, with what quantization needs to know. `sample` has arguments for the network."""
        tensors = {**self.state_dict(), **self._input_statistics(sample)}
        arrays = {name: tensor.cpu().numpy().astype(np.float16) for name, tensor in tensors.items()}
        return save(arrays if pieces is None else {**arrays, "pieces": pieces})

    def _frozen_maps(self) -> dict[str, FrozenLinear]:
        return {name: module for name, module in self.named_modules() if isinstance(module, FrozenLinear)}

    @torch.no_grad()
    def _input_statistics(self, sample: Iterable[tuple[Any, ...]]) -> dict[str, Tensor]:
        with recording_inputs(self._frozen_maps(), dimensions=2) as statistics:
            for arguments in sample:
                self(*arguments)
        return statistics
