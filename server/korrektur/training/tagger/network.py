"""The tagger in torch: the encoder, and heads for words and gaps.

`correctors/tagger/graph.py` builds the same network for ONNX Runtime.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.correctors.tagger.actions import GAP_LABELS
from korrektur.encoder.base_model import Weights, word_embeddings
from korrektur.training.encoder import Encoder, States

_HEAD_WIDTH = 256
_KEEP_LOGIT = 6.0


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


class TaggerNetwork(Encoder):
    vocabulary: Tensor

    def __init__(
        self, base: Weights, labels: int, words: list[list[int]], rank: int, frozen_layers: int, dtype: torch.dtype
    ) -> None:
        super().__init__(base, rank, frozen_layers, dtype)
        self.register_buffer("vocabulary", torch.tensor(word_embeddings(base["subwords"], words)), persistent=False)
        self.word_labels = Classifier(2 * self.width, labels)
        self.gap_labels = Classifier(2 * self.width, len(GAP_LABELS))
        self.replacement = WordPicker(base, 1, words)
        self.insertion = WordPicker(base, 2, words)

    def forward(self, ids: Tensor, mask: Tensor, word_ends: Tensor, gap_sides: Tensor) -> States:
        return self.encode(ids, mask, word_ends, gap_sides)
