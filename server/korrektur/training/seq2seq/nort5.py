"""NorT5 in torch, with the published tensor names. `correctors/seq2seq/nort5.py` has the same for ONNX Runtime."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from korrektur.correctors.seq2seq.config import NorT5Config
from korrektur.correctors.seq2seq.nort5 import nort5_buckets


class Relation(NamedTuple):
    table: Tensor  # an embedding for each bucket of distances
    buckets: Tensor  # for each query and key
    is_visible: Tensor


def _plain_norm(width: int, config: NorT5Config) -> nn.LayerNorm:
    return nn.LayerNorm(width, config.layer_norm_eps, elementwise_affine=False)


class Distances(nn.Module):
    def __init__(self, config: NorT5Config) -> None:
        super().__init__()
        self.relative_embedding = nn.Parameter(torch.randn(2 * config.position_bucket_size - 1, config.hidden_size))
        self.relative_layer_norm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self._buckets = nort5_buckets(config)

    def forward(self, queries: int, is_visible: Tensor) -> Relation:
        farthest, device = len(self._buckets) // 2, is_visible.device
        distances = torch.arange(queries, device=device)[:, None] - torch.arange(is_visible.shape[-1], device=device)
        buckets = torch.as_tensor(self._buckets, device=device)[distances.clamp(-farthest, farthest) + farthest]
        return Relation(self.relative_layer_norm(self.relative_embedding), buckets, is_visible)


class Attention(nn.Module):
    def __init__(self, config: NorT5Config, dropout: float) -> None:
        super().__init__()
        width = config.hidden_size
        self.in_proj_q, self.in_proj_k, self.in_proj_v, self.out_proj = (nn.Linear(width, width) for _ in range(4))
        self.norm = _plain_norm(width, config)
        self.post_layer_norm = nn.LayerNorm(width, config.layer_norm_eps)
        self.dropout = nn.Dropout(dropout)
        self._heads = config.num_attention_heads

    def forward(self, rows: Tensor, others: Tensor, relation: Relation) -> Tensor:
        rows, others = self.norm(rows), self.norm(others)
        queries, keys = self._by_head(self.in_proj_q(rows)), self._by_head(self.in_proj_k(others))
        scores = queries @ keys.mT
        buckets = relation.buckets.expand(scores.shape)
        scores = scores + (queries @ self._by_head(self.in_proj_k(relation.table)).mT).gather(3, buckets)
        scores = scores + (self._by_head(self.in_proj_q(relation.table)) @ keys.mT).gather(2, buckets)
        scores = (scores * (3 * queries.shape[-1]) ** -0.5).masked_fill(~relation.is_visible, -torch.inf)
        mixed = self.dropout(scores.softmax(-1)) @ self._by_head(self.in_proj_v(others))
        result: Tensor = self.dropout(self.post_layer_norm(self.out_proj(mixed.transpose(1, 2).flatten(2))))
        return result

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.reshape(*rows.shape[:-1], self._heads, -1).transpose(-2, -3)


class Gate(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        value, gate = rows.chunk(2, dim=-1)
        return value * functional.gelu(gate, approximate="tanh")


def _feed_forward(config: NorT5Config, dropout: float) -> nn.ModuleDict:
    width, inner = config.hidden_size, config.intermediate_size
    expand, contract = nn.Linear(width, 2 * inner, bias=False), nn.Linear(inner, width, bias=False)
    steps = _plain_norm(width, config), expand, Gate(), _plain_norm(inner, config), contract, nn.Dropout(dropout)
    return nn.ModuleDict({"mlp": nn.Sequential(*steps)})


class Encoder(nn.Module):
    def __init__(self, config: NorT5Config, dropout: float) -> None:
        super().__init__()
        self.relative_embedding = Distances(config)
        self.layers = nn.ModuleList(
            nn.ModuleDict({"attention": Attention(config, dropout), "mlp": _feed_forward(config, dropout)})
            for _ in range(config.num_hidden_layers)
        )

    def forward(self, rows: Tensor, is_real: Tensor) -> Tensor:
        relation = self.relative_embedding(rows.shape[1], is_real)
        for layer in self.layers:
            rows = rows + layer.get_submodule("attention")(rows, rows, relation)
            rows = rows + layer.get_submodule("mlp.mlp")(rows)
        return rows


class Decoder(nn.Module):
    def __init__(self, config: NorT5Config, dropout: float) -> None:
        super().__init__()
        self.self_relative_embedding, self.cross_relative_embedding = Distances(config), Distances(config)
        self.layers = nn.ModuleList(
            nn.ModuleDict(
                {
                    "self_attention": Attention(config, dropout),
                    "cross_attention": Attention(config, dropout),
                    "mlp": _feed_forward(config, dropout),
                }
            )
            for _ in range(config.num_hidden_layers)
        )

    def forward(self, rows: Tensor, encoded: Tensor, is_real: Tensor) -> Tensor:
        length = rows.shape[1]
        own = self.self_relative_embedding(length, is_real.new_ones(length, length).tril())
        cross = self.cross_relative_embedding(length, is_real)
        for layer in self.layers:
            rows = rows + layer.get_submodule("self_attention")(rows, rows, own)
            rows = rows + layer.get_submodule("cross_attention")(rows, encoded, cross)
            rows = rows + layer.get_submodule("mlp.mlp")(rows)
        return rows


class NorT5Network(nn.Module):
    def __init__(self, config: NorT5Config, dropout: float) -> None:
        super().__init__()
        width, words = config.hidden_size, config.vocab_size
        self.embedding = nn.ModuleDict({"word_embedding": nn.Embedding(words, width)})
        self.embedding_norm = nn.Sequential(_plain_norm(width, config), nn.Dropout(dropout))
        self.encoder, self.decoder = Encoder(config, dropout), Decoder(config, dropout)
        head = nn.Sequential(_plain_norm(width, config), nn.Dropout(dropout), nn.Linear(width, words))
        self.classifier = nn.ModuleDict({"nonlinearity": head})

    def forward(self, ids: Tensor, mask: Tensor, decoder_ids: Tensor) -> Tensor:
        source, said = (self.embedding_norm(self.embedding["word_embedding"](side)) for side in (ids, decoder_ids))
        is_real = mask[:, None, None].bool()
        logits: Tensor = self.classifier["nonlinearity"](self.decoder(said, self.encoder(source, is_real), is_real))
        return logits
