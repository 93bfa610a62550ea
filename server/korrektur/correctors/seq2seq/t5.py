"""The blocks of T5, T5 v1.1, mT5 and ByT5, as ONNX nodes."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from korrektur.correctors.seq2seq.transformer import Attention, Relation, Transformer
from korrektur.runtime.graphs import Array

if TYPE_CHECKING:
    from korrektur.correctors.seq2seq.config import T5Config


def t5_buckets(config: "T5Config", *, is_causal: bool) -> Array:
    """The bucket of each distance from a key to its query, from the farthest ahead to the farthest behind."""
    farthest = config.relative_attention_max_distance
    distances = np.arange(-farthest, farthest + 1)
    count = config.relative_attention_num_buckets // (1 if is_causal else 2)
    sizes = np.maximum(distances, 0) if is_causal else np.abs(distances)
    exact = count // 2
    # Some distances lie just on a bucket's edge, and must not be rounded below it.
    steps = np.log(np.maximum(sizes, exact) / exact) / np.log(farthest / exact) * (count - exact) + 1e-9
    buckets: Array = np.where(sizes < exact, sizes, np.minimum(exact + steps.astype(np.int64), count - 1))
    return buckets if is_causal else buckets + count * (distances < 0)


class T5(Transformer):
    embedding_name = "shared.weight"

    def __init__(self, config: "T5Config", path: Path, tensors: Mapping[str, Array], *, int8: bool) -> None:
        super().__init__(path, tensors, int8=int8)
        self._config = config
        self.width, self.heads, self.head_size = config.d_model, config.num_heads, config.d_kv
        self.encoder_layers, self.decoder_layers = config.num_layers, config.num_decoder_layers

    def _relate(self, kind: Attention, queries: str, keys: str) -> Relation:
        relation = super()._relate(kind, queries, keys)
        if kind == "cross":
            return relation
        biases = self._tensors[f"{_attention(0, kind)}.relative_attention_bias.weight"]
        table = biases[t5_buckets(self._config, is_causal=kind == "decoder")].astype(self._exact)
        by_head = self._by_distance(table, self.node("Squeeze", relation.distances, np.array([1])))
        bias = self.node("Transpose", by_head, perm=[0, 3, 1, 2])
        return relation._replace(mask=self.node("Add", relation.mask, bias))

    def _queries_keys_values(self, rows: str, layer: int, kind: Attention) -> list[str]:
        normed = self._norm(rows, f"{kind}.block.{layer}.layer.0.layer_norm")
        return self._project(normed, *(f"{_attention(layer, kind)}.{part}" for part in "qkv"))

    def _cross_queries(self, rows: str, layer: int) -> str:
        normed = self._norm(rows, f"decoder.block.{layer}.layer.1.layer_norm")
        return self._project(normed, f"{_attention(layer, 'cross')}.q")[0]

    def _source_keys_values(self, encoded: str, layer: int) -> list[str]:
        return self._project(encoded, *(f"{_attention(layer, 'cross')}.{part}" for part in "kv"))

    def _attend(self, queries: str, keys: str, values: str, layer: int, relation: Relation) -> str:
        scores = self.node("Add", self._products(queries, keys), relation.mask)
        return self._dense(self._mix(scores, values), f"{_attention(layer, relation.kind)}.o")

    def _feed_forward(self, rows: str, layer: int, kind: Attention) -> str:
        block = f"{kind}.block.{layer}.layer.{1 if kind == 'encoder' else 2}"
        normed, maps = self._norm(rows, f"{block}.layer_norm"), f"{block}.DenseReluDense"
        if self._config.feed_forward_proj == "relu":
            return self._dense(self.node("Relu", self._dense(normed, f"{maps}.wi")), f"{maps}.wo")
        gate, value = self._denses(normed, f"{maps}.wi_0", f"{maps}.wi_1")
        return self._dense(self.node("Mul", self.node("Gelu", gate, approximate="tanh"), value), f"{maps}.wo")

    def _encoded(self, rows: str) -> str:
        return self._norm(rows, "encoder.final_layer_norm")

    def _logits(self, rows: str) -> str:
        rows = self._norm(rows, "decoder.final_layer_norm")
        if self._config.scale_decoder_outputs:
            rows = self.node("Mul", rows, np.array(self.width**-0.5, np.float32))
        return self._dense(rows, "lm_head")

    def _norm(self, rows: str, name: str) -> str:
        gain = self._tensors[f"{name}.weight"]
        return self.node("SimplifiedLayerNormalization", rows, gain, epsilon=self._config.layer_norm_epsilon, axis=-1)


def _attention(layer: int, kind: Attention) -> str:
    if kind == "cross":
        return f"decoder.block.{layer}.layer.1.EncDecAttention"
    return f"{kind}.block.{layer}.layer.0.SelfAttention"
