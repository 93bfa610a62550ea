"""The tagger in torch: a frozen RoBERTa encoder with LoRA, and heads for words and gaps.

`correctors/tagger/graph.py` builds the same network for ONNX Runtime.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.correctors.tagger.actions import GAP_LABELS
from korrektur.runtime.base_model import HEAD_SIZE, Weights, count_layers, word_embeddings

_HEAD_WIDTH = 256
_KEEP_LOGIT = 6.0


class FrozenLinear(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, base: Weights, name: str, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.register_buffer("weight", torch.tensor(base[f"{name}.weight"], dtype=dtype), persistent=False)
        self.register_buffer("bias", torch.tensor(base[f"{name}.bias"], dtype=dtype), persistent=False)
        self.rank = rank
        if rank:
            outputs, inputs = self.weight.shape
            self.lora_down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
            self.lora_up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, rows: Tensor) -> Tensor:
        result = functional.linear(rows, self.weight, self.bias)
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


class WordPicker(nn.Module):
    """Scores the vocabulary. It starts as the base's masked-word head, which already knows the words."""

    def __init__(self, base: Weights, inputs: int, words: list[list[int]]) -> None:
        super().__init__()
        width = base["subwords"].shape[1]
        self.dense = nn.Linear(inputs * width, width)
        self.norm = nn.LayerNorm(width)
        self.dense.weight.data = torch.tensor(base["word_dense.weight"]).repeat(1, inputs) / inputs
        self.dense.bias.data = torch.tensor(base["word_dense.bias"])
        self.norm.weight.data = torch.tensor(base["word_norm.weight"])
        self.norm.bias.data = torch.tensor(base["word_norm.bias"])
        self.bias = nn.Parameter(torch.tensor(word_embeddings(base["subword_bias"], words)))

    def forward(self, rows: Tensor, embeddings: Tensor) -> Tensor:
        return functional.linear(self.norm(functional.gelu(self.dense(rows))), embeddings, self.bias)


class Classifier(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.dense = nn.Linear(width, _HEAD_WIDTH)
        self.output = nn.Linear(_HEAD_WIDTH, labels)
        self.output.bias.data[0] = _KEEP_LOGIT if labels > len(GAP_LABELS) else _KEEP_LOGIT - 2

    def forward(self, rows: Tensor) -> Tensor:
        logits: Tensor = self.output(functional.gelu(self.dense(rows)))
        return logits


class States(NamedTuple):
    words: Tensor  # each token's first and last subword, side by side
    gaps: Tensor  # the subwords on the two sides of each gap


class TaggerNetwork(nn.Module):
    subwords: Tensor
    positions: Tensor
    vocabulary: Tensor

    def __init__(
        self, base: Weights, labels: int, words: list[list[int]], rank: int, frozen_layers: int, dtype: torch.dtype
    ) -> None:
        super().__init__()
        for name in ("subwords", "positions"):
            self.register_buffer(name, torch.tensor(base[name]), persistent=False)
        self.register_buffer("vocabulary", torch.tensor(word_embeddings(base["subwords"], words)), persistent=False)
        self.embedding_norm = FrozenNorm(base, "embedding_norm")
        self.layers = nn.ModuleList(
            Layer(base, f"layers.{layer}", rank if layer >= frozen_layers else 0, dtype)
            for layer in range(count_layers(base))
        )
        self.width = base["subwords"].shape[1]
        self.word_labels = Classifier(2 * self.width, labels)
        self.gap_labels = Classifier(2 * self.width, len(GAP_LABELS))
        self.replacement = WordPicker(base, 1, words)
        self.insertion = WordPicker(base, 2, words)

    def forward(self, ids: Tensor, mask: Tensor, word_ends: Tensor, gap_sides: Tensor) -> States:
        """`word_ends` and `gap_sides` hold pairs of positions in the flattened batch."""
        rows = self.embedding_norm(self.subwords[ids] + self.positions[: ids.shape[1]]).flatten(0, 1)
        for layer in self.layers:
            rows = layer(rows, mask)
        return States(
            *(rows.index_select(0, pairs.flatten()).view(-1, 2 * self.width) for pairs in (word_ends, gap_sides))
        )
