"""What the encoder's and the decoder's ONNX graphs share across architectures.

Every token comes with its position, and -1 marks one to ignore. So the rows of a batch can be at
different places in their sentences, and the decoder can read any number of tokens in one run.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from onnx import TensorProto

from korrektur.correctors.seq2seq.network import DECODER_FILE, EMBEDDINGS_FILE, ENCODER_FILE, SELECTOR_FILE
from korrektur.runtime.graphs import Array, Graph

Attention = Literal["encoder", "decoder", "cross"]

_MASKED = -1e30


class Relation(NamedTuple):
    """How queries stand to keys, in tensors of rows, 1, queries and keys. Every layer shares it."""

    kind: Attention
    distances: str  # the query's position minus the key's
    mask: str  # to add to the scores


class Transformer(Graph, ABC):
    """An instance builds one graph. Subclasses give the blocks."""

    embedding_name: str
    width: int
    heads: int
    head_size: int
    encoder_layers: int
    decoder_layers: int

    def __init__(self, path: Path, tensors: Mapping[str, Array], *, int8: bool) -> None:
        super().__init__(path)
        self._tensors = tensors
        self._int8 = int8
        # Rounding to int8 magnifies the float32 noise that padding and batch shapes bring to attention's sums.
        self._exact: type[np.floating] = np.float64 if int8 else np.float32

    def build_encoder(self, on_layer: Callable[[], None]) -> None:
        """It gives the keys and values that each layer of the decoder attends to."""
        rows, positions = self._tokens()
        relation = self._relate("encoder", positions, positions)
        for layer in range(self.encoder_layers):
            queries, keys, values = self._queries_keys_values(rows, layer, "encoder")
            rows = self.node("Add", rows, self._attend(queries, keys, values, layer, relation))
            rows = self.node("Add", rows, self._feed_forward(rows, layer, "encoder"))
            on_layer()
        rows = self._encoded(rows)
        self.output("encoded", rows)
        for layer in range(self.decoder_layers):
            for part, value in zip(("keys", "values"), self._source_keys_values(rows, layer), strict=True):
                self.output(f"source.{layer}.{part}", value, self._exact)
        self.save()

    def build_decoder(self, on_layer: Callable[[], None]) -> None:
        rows, positions = self._tokens()
        own = self._relate("decoder", positions, self.input("key_positions", np.int64, ["rows", "keys"]))
        cross = self._relate("cross", positions, self.input("source_positions", np.int64, ["rows", "source"]))
        for layer in range(self.decoder_layers):
            queries, *new = self._queries_keys_values(rows, layer, "decoder")
            known = [self.node("Concat", *pair, axis=2) for pair in zip(self._cache("past", layer), new, strict=True)]
            for part, value in zip(("keys", "values"), known, strict=True):
                self.output(f"present.{layer}.{part}", value, self._exact)
            rows = self.node("Add", rows, self._attend(queries, known[0], known[1], layer, own))
            keys, values = self._cache("source", layer)
            rows = self.node("Add", rows, self._attend(self._cross_queries(rows, layer), keys, values, layer, cross))
            rows = self.node("Add", rows, self._feed_forward(rows, layer, "decoder"))
            on_layer()
        logits = self._logits(rows)
        scores, ids = self.nodes("TopK", 2, self.node("LogSoftmax", logits), self.input("best", np.int64, [1]))
        self.output("logits", logits)
        self.output("ids", ids, np.int64)
        self.output("scores", scores)
        self.save()

    @property
    def _key_size(self) -> int:
        return self.head_size

    def _embedded(self, rows: str) -> str:
        return rows

    @abstractmethod
    def _queries_keys_values(self, rows: str, layer: int, kind: Attention) -> list[str]: ...

    @abstractmethod
    def _cross_queries(self, rows: str, layer: int) -> str: ...

    @abstractmethod
    def _source_keys_values(self, encoded: str, layer: int) -> list[str]: ...

    @abstractmethod
    def _attend(self, queries: str, keys: str, values: str, layer: int, relation: Relation) -> str: ...

    @abstractmethod
    def _feed_forward(self, rows: str, layer: int, kind: Attention) -> str: ...

    @abstractmethod
    def _encoded(self, rows: str) -> str: ...

    @abstractmethod
    def _logits(self, rows: str) -> str: ...

    def _tokens(self) -> tuple[str, str]:
        embeddings = self.input("embeddings", np.float32, ["rows", "tokens", self.width])
        return self._embedded(embeddings), self.input("positions", np.int64, ["rows", "tokens"])

    def _cache(self, name: str, layer: int) -> list[str]:
        sizes = {"keys": self._key_size, "values": self.head_size}
        return [
            self.input(f"{name}.{layer}.{part}", self._exact, ["rows", self.heads, name, size])
            for part, size in sizes.items()
        ]

    def _relate(self, kind: Attention, queries: str, keys: str) -> Relation:
        keys = self.node("Unsqueeze", keys, np.array([1, 2]))
        distances = self.node("Sub", self.node("Unsqueeze", queries, np.array([1, 3])), keys)
        is_hidden = self.node("Less", keys, np.array(0))
        if kind == "decoder":
            is_hidden = self.node("Or", is_hidden, self.node("Less", distances, np.array(0)))
        return Relation(kind, distances, self.node("Where", is_hidden, self._number(_MASKED), self._number(0)))

    def _by_distance(self, table: Array, distances: str) -> str:
        """`table` has a row for each distance from -n to n. Those beyond take its ends."""
        farthest = len(table) // 2
        clipped = self.node("Clip", distances, np.array(-farthest), np.array(farthest))
        return self.node("Gather", table, self.node("Add", clipped, np.array(farthest)))

    def _dense(self, rows: str, name: str) -> str:
        return self._denses(rows, name)[0]

    def _denses(self, rows: str, *names: str) -> list[str]:
        """Several linear maps of the same rows, which are quantized once."""
        maps = [(self._tensors[f"{name}.weight"], self._tensors.get(f"{name}.bias")) for name in names]
        if not self._int8:
            return [self.linear(rows, *linear) for linear in maps]
        mean, spread = (self._tensors[f"{names[0]}.input_{kind}"] for kind in ("mean", "spread"))
        return self.int8_linears(rows, maps, mean, spread)

    def _project(self, rows: str, *names: str) -> list[str]:
        """Each map's result, as a tensor of rows, heads, tokens and channels."""
        shaped = (self.node("Reshape", it, np.array([0, 0, -1, self.head_size])) for it in self._denses(rows, *names))
        heads = [self.node("Transpose", it, perm=[0, 2, 1, 3]) for it in shaped]
        return [self.node("Cast", it, to=TensorProto.DOUBLE) for it in heads] if self._int8 else heads

    def _products(self, queries: str, keys: str) -> str:
        return self.node("MatMul", queries, self.node("Transpose", keys, perm=[0, 1, 3, 2]))

    def _mix(self, scores: str, values: str) -> str:
        mixed = self.node("MatMul", self.node("Softmax", scores), values)
        mixed = self.node("Cast", mixed, to=TensorProto.FLOAT) if self._int8 else mixed
        return self.node("Reshape", self.node("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))

    def _number(self, value: float) -> Array:
        return np.array(value, self._exact)


def write_network(
    new_graph: Callable[..., Transformer],
    tensors: Mapping[str, Array],
    folder: Path,
    on_layer: Callable[[float], None],
    *,
    int8: bool,
) -> None:
    """The files that `Network` reads."""
    encoder, decoder = (new_graph(folder / name, tensors, int8=int8) for name in (ENCODER_FILE, DECODER_FILE))
    layers = encoder.encoder_layers + encoder.decoder_layers
    shares = (done / (layers + 1) for done in range(1, layers + 1))
    on_layer(0)
    encoder.build_encoder(lambda: on_layer(next(shares)))
    decoder.build_decoder(lambda: on_layer(next(shares)))
    np.save(folder / EMBEDDINGS_FILE, tensors[encoder.embedding_name])

    # Picks rows and tokens out of a cache without taking it off its device.
    selector, dtype = Graph(folder / SELECTOR_FILE), np.float64 if int8 else np.float32
    slots = selector.node("Flatten", selector.input("cache", dtype, ["rows", "heads", "tokens", "size"]), axis=3)
    wanted = selector.input("slots", np.int64, ["kept_rows", "heads", "kept_tokens"])
    selector.output("selected", selector.node("Gather", slots, wanted), dtype)
    selector.save()
    on_layer(1)
