"""The tagger's network as an ONNX graph. `training/tagger/network.py` has the same in torch."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from korrektur.runtime.base_model import HEAD_SIZE, Weights, count_layers
from korrektur.runtime.graphs import Array, Graph

_LEAST_CHANCE_TO_PICK = np.array(0.03, np.float32)


def write_graph(
    path: Path,
    weights: Weights,
    vocabulary: Array,
    picking_labels: list[int],
    *,
    int8: bool,
    on_layer: Callable[[float], None],
) -> None:
    """`weights` has the base's tensors and the tagger's own. A batch has sentences of one length, unpadded."""
    graph = _TaggerGraph(path, weights, int8)
    width = vocabulary.shape[1]
    rows = graph.norm(graph.input("embeddings", np.float32, ["sentences", "subwords", width]), "embedding_norm")
    layers = count_layers(weights)
    for layer in range(layers):
        rows = graph.layer(rows, f"layers.{layer}", width // HEAD_SIZE)
        on_layer((layer + 1) / (layers + 1))
    rows = graph.node("Reshape", rows, np.array([-1, width]))

    def pairs(name: str) -> str:
        picked = graph.node("Gather", rows, graph.input(name, np.int64, [name, 2]))
        return graph.node("Reshape", picked, np.array([-1, 2 * width]))

    words, gaps = pairs("word_ends"), pairs("gap_sides")
    first_subwords = graph.node("Slice", words, np.array([0]), np.array([width]), np.array([1]))
    embeddings = graph.constant(vocabulary.T)
    graph.pick("replacement", first_subwords, graph.classify("word_labels", words), picking_labels, embeddings)
    graph.pick("insertion", gaps, graph.classify("gap_labels", gaps), [1], embeddings)
    graph.save()


class _TaggerGraph(Graph):
    def __init__(self, path: Path, weights: Weights, int8: bool) -> None:
        super().__init__(path)
        self._weights = weights
        self._int8 = int8

    def layer(self, rows: str, name: str, heads: int) -> str:
        parts = self.nodes("Split", 3, self._dense(rows, f"{name}.attention"), axis=-1, num_outputs=3)
        mixed = self._dense(self.node("MultiHeadAttention", *parts, num_heads=heads), f"{name}.attention_out")
        rows = self.norm(self.node("Add", rows, mixed), f"{name}.attention_norm")
        expanded = self.node("Gelu", self._dense(rows, f"{name}.expand"))
        return self.norm(self.node("Add", rows, self._dense(expanded, f"{name}.contract")), f"{name}.output_norm")

    def norm(self, rows: str, name: str) -> str:
        return self.node("LayerNormalization", rows, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def classify(self, name: str, rows: str) -> str:
        hidden = self.node("Gelu", self._dense(rows, f"{name}.dense"))
        chances = self.node("Softmax", self._dense(hidden, f"{name}.output"))
        self.output(name, chances)
        return chances

    def pick(self, name: str, rows: str, chances: str, labels: list[int], embeddings: str) -> None:
        """Scores the vocabulary, for only those rows where one of `labels` has a chance."""
        chance = self.node(
            "ReduceSum", self.node("Gather", chances, np.array(labels), axis=1), np.array([1]), keepdims=0
        )
        is_wanted = self.node("Greater", chance, _LEAST_CHANCE_TO_PICK)
        wanted = self.node("Compress", rows, is_wanted, axis=0)
        hidden = self.norm(self.node("Gelu", self._dense(wanted, f"{name}.dense")), f"{name}.norm")
        logits = self.node("Add", self.node("MatMul", hidden, embeddings), self._weights[f"{name}.bias"])
        self.output(f"has_{name}", is_wanted, np.bool_)
        self.output(f"{name}_logits", logits)

    def _dense(self, rows: str, name: str) -> str:
        def part(kind: str) -> Array:
            return self._weights[f"{name}.{kind}"]

        weight = part("weight")
        if f"{name}.lora_up" in self._weights:
            weight = weight + part("lora_up") @ part("lora_down")
        if self._int8 and f"{name}.input_mean" in self._weights:
            return self.int8_linears(rows, [(weight, part("bias"))], part("input_mean"), part("input_spread"))[0]
        return self.linear(rows, weight, part("bias"))
