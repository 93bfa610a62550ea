"""The encoder as an ONNX graph. `training/encoder.py` has the same in torch."""

from pathlib import Path

import numpy as np

from korrektur.encoder.base_model import HEAD_SIZE, Weights
from korrektur.runtime.graphs import Array, Graph


class EncoderGraph(Graph):
    """`weights` has the base's tensors and the model's own. A batch has sentences of one length, unpadded."""

    epsilon = 1e-5

    def __init__(self, path: Path, weights: Weights, int8: bool) -> None:
        super().__init__(path)
        self.weights = weights
        self.width: int = weights["subwords"].shape[1]
        self._int8 = int8

    def rows(self) -> str:
        return self.input("embeddings", np.float32, ["sentences", "subwords", self.width])

    def embeddings(self, norm: str = "embedding_norm") -> str:
        return self.norm(self.rows(), norm)

    def layer(self, rows: str, number: int) -> str:
        name, heads = f"layers.{number}", self.width // HEAD_SIZE
        parts = self.nodes("Split", 3, self.dense(rows, f"{name}.attention"), axis=-1, num_outputs=3)
        mixed = self.dense(self.node("MultiHeadAttention", *parts, num_heads=heads), f"{name}.attention_out")
        rows = self.norm(self.node("Add", rows, mixed), f"{name}.attention_norm")
        expanded = self.node("Gelu", self.dense(rows, f"{name}.expand"))
        return self.norm(self.node("Add", rows, self.dense(expanded, f"{name}.contract")), f"{name}.output_norm")

    def words_and_gaps(self, rows: str) -> list[str]:
        """Each token's first and last subword side by side, and likewise those on the two sides of each gap."""
        rows = self.node("Reshape", rows, np.array([-1, self.width]))
        picked = (self.node("Gather", rows, self.input(it, np.int64, [it, 2])) for it in ("word_ends", "gap_sides"))
        return [self.node("Reshape", pairs, np.array([-1, 2 * self.width])) for pairs in picked]

    def norm(self, rows: str, name: str) -> str:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.node("LayerNormalization", rows, weight, bias, epsilon=self.epsilon)

    def dense(self, rows: str, name: str) -> str:
        def part(kind: str) -> Array:
            return self.weights[f"{name}.{kind}"]

        weight = part("weight")
        if f"{name}.lora_up" in self.weights:
            weight = weight + part("lora_up") @ part("lora_down")
        if self._int8 and f"{name}.input_mean" in self.weights:
            return self.int8_linears(rows, [(weight, part("bias"))], part("input_mean"), part("input_spread"))[0]
        return self.linear(rows, weight, part("bias"))
