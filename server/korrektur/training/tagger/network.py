"""The tagger in torch: the encoder, and heads for words and gaps.

`correctors/tagger/graph.py` builds the same network for ONNX Runtime.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.correctors.tagger.actions import GAP_LABELS
from korrektur.encoder.base_model import Weights, picker_start, word_embeddings
from korrektur.training.encoder import Encoder, FrozenLinear, States

_HEAD_WIDTH, _SMALL_HEAD_WIDTH = 256, 64
_KEEP_LOGIT = 6.0


class WordPicker(nn.Module):
    """Scores the vocabulary. It starts as the base's masked-word head, which already knows the words."""

    def __init__(self, base: Weights, name: str, words: list[list[int]], rank: int) -> None:
        """With a `rank`, its first map learns through LoRA."""
        super().__init__()
        start = picker_start(base)
        width, inputs = start[f"{name}.dense.weight"].shape
        self.dense: nn.Module = FrozenLinear(start, f"{name}.dense", rank, torch.float32)
        if not rank:
            frozen, self.dense = self.dense, nn.Linear(inputs, width)
            self.dense.load_state_dict(dict(frozen.named_buffers()))
        self.norm = nn.LayerNorm(width)
        self.norm.weight.data = torch.tensor(base["word_norm.weight"])
        self.norm.bias.data = torch.tensor(base["word_norm.bias"])
        self.bias = nn.Parameter(torch.tensor(word_embeddings(base["subword_bias"], words)))

    def forward(self, rows: Tensor, embeddings: Tensor) -> Tensor:
        return functional.linear(self.norm(functional.gelu(self.dense(rows))), embeddings, self.bias)


class Classifier(nn.Module):
    def __init__(self, inputs: int, width: int, labels: int) -> None:
        super().__init__()
        self.dense = nn.Linear(inputs, width)
        self.output = nn.Linear(width, labels)
        self.output.bias.data[0] = _KEEP_LOGIT if labels > len(GAP_LABELS) else _KEEP_LOGIT - 2

    def forward(self, rows: Tensor) -> Tensor:
        logits: Tensor = self.output(functional.gelu(self.dense(rows)))
        return logits


class TaggerNetwork(Encoder):
    vocabulary: Tensor

    def __init__(
        self,
        base: Weights,
        labels: int,
        words: list[list[int]],
        rank: int,
        frozen_layers: int,
        dtype: torch.dtype,
        *,
        small_heads: bool = False,
    ) -> None:
        super().__init__(base, rank, frozen_layers, dtype)
        self.register_buffer("vocabulary", torch.tensor(word_embeddings(base["subwords"], words)), persistent=False)
        head_width, picker_rank = (_SMALL_HEAD_WIDTH, rank) if small_heads else (_HEAD_WIDTH, 0)
        self.word_labels = Classifier(2 * self.width, head_width, labels)
        self.gap_labels = Classifier(2 * self.width, head_width, len(GAP_LABELS))
        self.replacement = WordPicker(base, "replacement", words, picker_rank)
        self.insertion = WordPicker(base, "insertion", words, picker_rank)

    def forward(self, ids: Tensor, mask: Tensor, word_ends: Tensor, gap_sides: Tensor) -> States:
        return self.encode(ids, mask, word_ends, gap_sides)
