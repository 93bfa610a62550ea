"""The published scorer, DeBERTa-v3 with a word head and a gap head, as an ONNX graph."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from korrektur.encoder.graph import EncoderGraph
from korrektur.runtime.graphs import Array

if TYPE_CHECKING:
    from korrektur.greco.scorers.deberta_config import DebertaConfig


class DebertaGraph(EncoderGraph):
    """Its tensors have the published names, without `lm.`, and the embeddings are `subwords`."""

    def write(self, config: "DebertaConfig", on_layer: Callable[[float], None]) -> None:
        self.epsilon = config.layer_norm_eps
        self._heads = config.num_attention_heads
        self._lookups = [self.input(it, np.int64, ["subwords", "subwords"]) for it in ("by_query", "by_key")]
        distances = self.weights["encoder.rel_embeddings.weight"]
        distances = distances - distances.mean(axis=1, keepdims=True)
        distances /= np.sqrt(distances.var(axis=1, keepdims=True) + self.epsilon)
        distances = distances * self.weights["encoder.LayerNorm.weight"] + self.weights["encoder.LayerNorm.bias"]

        rows = self.embeddings("embeddings.LayerNorm")
        for layer in range(config.num_hidden_layers):
            name = f"encoder.layer.{layer}"
            mixed = self.dense(
                self._attend(rows, distances, f"{name}.attention.self"), f"{name}.attention.output.dense"
            )
            rows = self.norm(self.node("Add", rows, mixed), f"{name}.attention.output.LayerNorm")
            expanded = self.node("Gelu", self.dense(rows, f"{name}.intermediate.dense"))
            contracted = self.dense(expanded, f"{name}.output.dense")
            rows = self.norm(self.node("Add", rows, contracted), f"{name}.output.LayerNorm")
            on_layer((layer + 1) / (config.num_hidden_layers + 1))
        for output, head in (("words", "token_proj"), ("gaps", "gap_proj")):
            self.output(output, self.dense(self.node("Tanh", self.dense(rows, f"{head}.0")), f"{head}.2"))
        self.save()

    def _attend(self, rows: str, distances: Array, name: str) -> str:
        """Content attends to content and to distance, and distance attends to content."""
        size = self.width // self._heads

        def by_head(part: str) -> str:
            split = self.node("Reshape", self.dense(rows, f"{name}.{part}"), np.array([0, 0, self._heads, size]))
            return self.node("Transpose", split, perm=[0, 2, 1, 3])

        def with_distances(content: str, part: str, lookup: str) -> str:
            projected = distances @ self.weights[f"{name}.{part}.weight"].T + self.weights[f"{name}.{part}.bias"]
            table = self.node("MatMul", content, projected.reshape(-1, self._heads, size).transpose(1, 2, 0))
            return self.node("Gather", self.node("Reshape", table, np.array([0, 0, -1])), lookup, axis=2)

        query, key, value = map(by_head, ("query_proj", "key_proj", "value_proj"))
        scores = self.node(
            "Sum",
            self.node("MatMul", query, self.node("Transpose", key, perm=[0, 1, 3, 2])),
            with_distances(query, "key_proj", self._lookups[0]),
            with_distances(key, "query_proj", self._lookups[1]),
        )
        shares = self.node("Softmax", self.node("Mul", scores, np.array((3 * size) ** -0.5, np.float32)))
        mixed = self.node("Transpose", self.node("MatMul", shares, value), perm=[0, 2, 1, 3])
        return self.node("Reshape", mixed, np.array([0, 0, self.width]))
