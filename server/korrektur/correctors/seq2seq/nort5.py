"""The blocks of NorT5, as ONNX nodes. `training/seq2seq/nort5.py` has the same in torch.

Its attention adds two terms to the product of query and key: each of them times the other's
projection of their distance. A key's term for every distance is cached beside the key.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from korrektur.correctors.seq2seq.transformer import Attention, Relation, Transformer
from korrektur.runtime.graphs import Array

if TYPE_CHECKING:
    from korrektur.correctors.seq2seq.config import NorT5Config

_DISTANCE_TABLES = {
    "encoder": "encoder.relative_embedding",
    "decoder": "decoder.self_relative_embedding",
    "cross": "decoder.cross_relative_embedding",
}


def nort5_buckets(config: "NorT5Config") -> Array:
    """The row of the distance table for each distance from a key to its query, from the farthest ahead."""
    farthest, exact = config.max_position_embeddings - 1, config.position_bucket_size // 2
    distances = np.arange(-farthest, farthest + 1)
    steps = (exact - 1) * np.log(np.maximum(np.abs(distances), exact) / exact) / np.log(farthest / exact)
    far = np.sign(distances) * (exact + np.ceil(steps - 1e-9).astype(np.int64))
    buckets: Array = np.where(np.abs(distances) <= exact, distances, far) + config.position_bucket_size - 1
    return buckets


class NorT5(Transformer):
    embedding_name = "embedding.word_embedding.weight"

    def __init__(self, config: "NorT5Config", path: Path, tensors: Mapping[str, Array], *, int8: bool) -> None:
        super().__init__(path, tensors, int8=int8)
        self._config = config
        self.width, self.heads = config.hidden_size, config.num_attention_heads
        self.head_size = self.width // self.heads
        self.encoder_layers = self.decoder_layers = config.num_hidden_layers

    @property
    def _key_size(self) -> int:
        return self.head_size + 2 * self._config.position_bucket_size - 1

    def _embedded(self, rows: str) -> str:
        return self._norm(rows, self.width)

    def _relate(self, kind: Attention, queries: str, keys: str) -> Relation:
        relation = super()._relate(kind, queries, keys)
        buckets = self._by_distance(nort5_buckets(self._config), relation.distances)
        return relation._replace(distances=self.node("Expand", buckets, np.array([1, self.heads, 1, 1])))

    def _queries_keys_values(self, rows: str, layer: int, kind: Attention) -> list[str]:
        names = (f"{_attention(layer, kind)}.in_proj_{part}" for part in "qkv")
        queries, keys, values = self._project(self._norm(rows, self.width), *names)
        return [queries, self._with_distance_terms(keys, layer, kind), values]

    def _cross_queries(self, rows: str, layer: int) -> str:
        return self._project(self._norm(rows, self.width), f"{_attention(layer, 'cross')}.in_proj_q")[0]

    def _source_keys_values(self, encoded: str, layer: int) -> list[str]:
        names = (f"{_attention(layer, 'cross')}.in_proj_{part}" for part in "kv")
        keys, values = self._project(self._norm(encoded, self.width), *names)
        return [self._with_distance_terms(keys, layer, "cross"), values]

    def _attend(self, queries: str, keys: str, values: str, layer: int, relation: Relation) -> str:
        sizes = np.array([self.head_size, self._key_size - self.head_size])
        keys, key_terms = self.nodes("Split", 2, keys, sizes, axis=-1)
        query_terms = self.node("MatMul", queries, self._projected_distances(layer, relation.kind, "k"))
        by_query = self.node("GatherElements", query_terms, relation.distances, axis=3)
        key_terms = self.node("Transpose", key_terms, perm=[0, 1, 3, 2])
        by_key = self.node("GatherElements", key_terms, relation.distances, axis=2)
        total = self.node("Add", self._products(queries, keys), self.node("Add", by_query, by_key))
        scores = self.node("Add", self.node("Mul", total, self._number((3 * self.head_size) ** -0.5)), relation.mask)
        block = _attention(layer, relation.kind)
        gain, bias = (self._tensors[f"{block}.post_layer_norm.{part}"] for part in ("weight", "bias"))
        mixed = self._dense(self._mix(scores, values), f"{block}.out_proj")
        return self.node("LayerNormalization", mixed, gain, bias, epsilon=self._config.layer_norm_eps)

    def _feed_forward(self, rows: str, layer: int, kind: Attention) -> str:
        maps = f"{kind}.layers.{layer}.mlp.mlp"
        expanded = self._dense(self._norm(rows, self.width), f"{maps}.1")
        value, gate = self.nodes("Split", 2, expanded, axis=-1, num_outputs=2)
        gated = self.node("Mul", value, self.node("Gelu", gate, approximate="tanh"))
        return self._dense(self._norm(gated, self._config.intermediate_size), f"{maps}.4")

    def _encoded(self, rows: str) -> str:
        return rows

    def _logits(self, rows: str) -> str:
        return self._dense(self._norm(rows, self.width), "classifier.nonlinearity.2")

    def _norm(self, rows: str, width: int) -> str:
        return self.node("LayerNormalization", rows, np.ones(width, np.float32), epsilon=self._config.layer_norm_eps)

    def _with_distance_terms(self, keys: str, layer: int, kind: Attention) -> str:
        return self.node(
            "Concat", keys, self.node("MatMul", keys, self._projected_distances(layer, kind, "q")), axis=-1
        )

    def _projected_distances(self, layer: int, kind: Attention, part: str) -> Array:
        """A constant of heads, channels and distances."""
        tensors, name, projection = self._tensors, _DISTANCE_TABLES[kind], f"{_attention(layer, kind)}.in_proj_{part}"
        table = tensors[f"{name}.relative_embedding"]
        table = (table - table.mean(-1, keepdims=True)) / np.sqrt(
            table.var(-1, keepdims=True) + self._config.layer_norm_eps
        )
        table = table * tensors[f"{name}.relative_layer_norm.weight"] + tensors[f"{name}.relative_layer_norm.bias"]
        projected: Array = table @ tensors[f"{projection}.weight"].T + tensors[f"{projection}.bias"]
        return projected.T.reshape(self.heads, self.head_size, -1).astype(self._exact)


def _attention(layer: int, kind: Attention) -> str:
    if kind == "encoder":
        return f"encoder.layers.{layer}.attention"
    return f"decoder.layers.{layer}.{'self' if kind == 'decoder' else 'cross'}_attention"
