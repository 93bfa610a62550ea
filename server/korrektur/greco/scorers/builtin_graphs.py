"""A built-in scorer as two ONNX graphs. `training/scorer/network.py` has the same in torch."""

from collections.abc import Callable

import numpy as np

from korrektur.encoder.base_model import count_layers
from korrektur.encoder.graph import EncoderGraph


class ReaderGraph(EncoderGraph):
    """Gives a row for each word and gap: the log odds that it is right, and features for the judge."""

    def write(self, on_layer: Callable[[float], None]) -> None:
        rows = self.embeddings()
        marks = self.node("Gather", self.weights["marks"], self.input("marks", np.int64, ["sentences", "subwords"]))
        layers = count_layers(self.weights)
        first_trained = layers - sum(name.endswith(".expand.lora_up") for name in self.weights)
        for layer in range(layers):
            rows = self.layer(self.node("Add", rows, marks) if layer == first_trained else rows, layer)
            on_layer((layer + 1) / (layers + 1))
        words, gaps = self.words_and_gaps(rows)
        slots = self.node("Concat", self._head("word_labels", words), self._head("gap_labels", gaps), axis=0)
        self.output("slots", slots)
        self.save()

    def _head(self, name: str, rows: str) -> str:
        hidden = self.node("Gelu", self.dense(rows, f"{name}.dense"))
        sizes = np.array([1, len(self.weights[f"{name}.output.bias"]) - 1])
        keep, changes = self.nodes("Split", 2, self.dense(hidden, f"{name}.output"), sizes, axis=1)
        odds = self.node("Sub", keep, self.node("ReduceLogSumExp", changes, np.array([1])))
        features = self.dense(self.node("Concat", rows, hidden, axis=1), f"{name}.features")
        return self.node("Concat", odds, features, axis=1)


class JudgeGraph(EncoderGraph):
    """Gives the log odds that a slot of the hypothesis is right, given what stood there in the source."""

    def write(self) -> None:
        size = len(self.weights["word_labels.features.bias"]) // 2
        sizes = np.array([1, size, size])
        own = self.input("own", np.float32, ["slots", 1 + 2 * size])
        sources = self.input("sources", np.float32, ["slots", "source_slots", 1 + 2 * size])
        roles = self.input("roles", np.int64, ["slots"])

        shares = self.node("Softmax", self.node("Neg", self.nodes("Split", 3, sources, sizes, axis=2)[0]), axis=1)
        source = self.node("ReduceSum", self.node("Mul", shares, sources), np.array([1]), keepdims=0)
        new_odds, new, _ = self.nodes("Split", 3, own, sizes, axis=1)
        old_odds, _, old = self.nodes("Split", 3, source, sizes, axis=1)
        joined = self.node("Concat", new, old, self.node("Mul", new, old), new_odds, old_odds, axis=1)
        bias = self.node("Gather", self.weights["judge.role_bias"], roles)
        hidden = self.node("Gelu", self.node("Add", self.dense(joined, "judge.dense"), bias))

        output = self.weights["judge.role_output"]
        terms = self.node("Concat", hidden, new_odds, old_odds, axis=1)
        weighted = self.node("Mul", terms, self.node("Gather", output[:, :-1], roles))
        total = self.node("ReduceSum", weighted, np.array([1]), keepdims=0)
        self.output("odds", self.node("Add", total, self.node("Gather", output[:, -1], roles)))
        self.save()
