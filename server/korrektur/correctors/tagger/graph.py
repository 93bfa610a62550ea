"""The tagger's network as ONNX graphs. `training/tagger` and `training/gate` have the same in torch."""

from collections.abc import Callable

import numpy as np

from korrektur.encoder.base_model import count_layers
from korrektur.encoder.graph import EncoderGraph
from korrektur.runtime.graphs import Array

_LEAST_CHANCE_TO_PICK = np.array(0.03, np.float32)


class _Stage(EncoderGraph):
    def _layers(self, layers: range, on_layer: Callable[[float], None]) -> str:
        rows = self.rows() if layers.start else self.embeddings()
        for layer in layers:
            rows = self.layer(rows, layer)
            on_layer((layer + 1) / (count_layers(self.weights) + 1))
        return rows


class ExitGraph(_Stage):
    """Some of the layers, and the gate's guess at whether the rest would find anything."""

    def write(self, layers: range, on_layer: Callable[[float], None]) -> None:
        rows, name = self._layers(layers, on_layer), f"exits.{layers.stop}"
        self.output("rows", rows)
        if f"{name}.dense.weight" in self.weights:  # it is not while the gate trains
            hidden = self.node("Transpose", self.node("Gelu", self.dense(rows, f"{name}.dense")), perm=[0, 2, 1])
            mixed = self.node(
                "Conv", hidden, *(self.weights[f"{name}.mix.{it}"] for it in ("weight", "bias")), pads=[1, 1]
            )
            odds = self.dense(self.node("Transpose", self.node("Gelu", mixed), perm=[0, 2, 1]), f"{name}.output")
            self.output(
                "error_chance", self.node("Sigmoid", self.node("ReduceLogSumExp", odds, np.array([1, 2]), keepdims=0))
            )
        self.save()


class TaggerGraph(_Stage):
    def write(
        self, first_layer: int, vocabulary: Array, picking_labels: list[int], on_layer: Callable[[float], None]
    ) -> None:
        words, gaps = self.words_and_gaps(self._layers(range(first_layer, count_layers(self.weights)), on_layer))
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
