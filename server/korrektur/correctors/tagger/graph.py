"""The tagger's network as an ONNX graph. `training/tagger/network.py` has the same in torch."""

from collections.abc import Callable

import numpy as np

from korrektur.encoder.base_model import count_layers
from korrektur.encoder.graph import EncoderGraph
from korrektur.runtime.graphs import Array

_LEAST_CHANCE_TO_PICK = np.array(0.03, np.float32)


class TaggerGraph(EncoderGraph):
    def write(self, vocabulary: Array, picking_labels: list[int], on_layer: Callable[[float], None]) -> None:
        rows = self.embeddings()
        layers = count_layers(self.weights)
        for layer in range(layers):
            rows = self.layer(rows, layer)
            on_layer((layer + 1) / (layers + 1))
        words, gaps = self.words_and_gaps(rows)
        first_subwords = self.node("Slice", words, np.array([0]), np.array([self.width]), np.array([1]))
        embeddings = self.constant(vocabulary.T)
        self._pick("replacement", first_subwords, self._classify("word_labels", words), picking_labels, embeddings)
        self._pick("insertion", gaps, self._classify("gap_labels", gaps), [1], embeddings)
        self.save()

    def _classify(self, name: str, rows: str) -> str:
        hidden = self.node("Gelu", self.dense(rows, f"{name}.dense"))
        chances = self.node("Softmax", self.dense(hidden, f"{name}.output"))
        self.output(name, chances)
        return chances

    def _pick(self, name: str, rows: str, chances: str, labels: list[int], embeddings: str) -> None:
        """Scores the vocabulary, for only those rows where one of `labels` has a chance."""
        chance = self.node(
            "ReduceSum", self.node("Gather", chances, np.array(labels), axis=1), np.array([1]), keepdims=0
        )
        is_wanted = self.node("Greater", chance, _LEAST_CHANCE_TO_PICK)
        wanted = self.node("Compress", rows, is_wanted, axis=0)
        hidden = self.norm(self.node("Gelu", self.dense(wanted, f"{name}.dense")), f"{name}.norm")
        logits = self.node("Add", self.node("MatMul", hidden, embeddings), self.weights[f"{name}.bias"])
        self.output(f"has_{name}", is_wanted, np.bool_)
        self.output(f"{name}_logits", logits)
