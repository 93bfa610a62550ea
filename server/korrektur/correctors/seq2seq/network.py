"""Runs an encoder and its decoder on ONNX Runtime. Keys and values stay on the device between steps."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from korrektur.runtime.devices import Device
from korrektur.runtime.embeddings import Embeddings
from korrektur.runtime.sessions import Session

Array = NDArray[Any]

ENCODER_FILE = "encoder.onnx"
DECODER_FILE = "decoder.onnx"
SELECTOR_FILE = "selector.onnx"
EMBEDDINGS_FILE = "embeddings.npy"

_IGNORED = -1


class Network:
    def __init__(self, folder: Path, device: Device) -> None:
        self.embeddings = Embeddings(folder / EMBEDDINGS_FILE)
        self.encoder = Session(folder / ENCODER_FILE, device)
        self.decoder = Session(folder / DECODER_FILE, device)
        self.selector = Session(folder / SELECTOR_FILE, device)
        self.provider = self.decoder.provider


class DecoderState:
    """A batch of sources, and what the decoder has read so far for each."""

    def __init__(self, network: Network, sources: Sequence[Sequence[int]]) -> None:
        self._network = network
        self._source_positions = _positions(np.array([len(source) for source in sources]), max(map(len, sources)))
        inputs = {"embeddings": network.embeddings[_padded(sources)], "positions": self._source_positions}
        names = [name for name in network.decoder.inputs if name.startswith("source.")]
        self._source = dict(zip(names, network.encoder.run_on_device(inputs, [], names), strict=True))
        self._past: dict[str, Any] = {
            name: np.zeros((len(sources), shape[1], 0, shape[3]), dtype)
            for name, (shape, dtype) in network.decoder.inputs.items()
            if name.startswith("past.")
        }
        self._heads = next(iter(self._past.values())).shape[1]
        self._origins = np.arange(len(sources))
        self._lengths = np.zeros(len(sources), np.int64)
        self._slots = 0

    def read(
        self, tokens: Sequence[Sequence[int]], outputs: Sequence[str] = ("ids", "scores"), best: int = 1
    ) -> list[Array]:
        """Feed each row its next tokens. Gives the `best` ids to follow each, and their log probabilities."""
        ids = _padded(tokens)
        positions = self._lengths[:, None] + np.arange(ids.shape[1])
        inputs = {
            "embeddings": self._network.embeddings[ids],
            "positions": positions,
            "key_positions": np.concatenate([_positions(self._lengths, self._slots), positions], axis=1),
            "source_positions": self._source_positions,
            "best": np.array([min(best, len(self._network.embeddings))]),
        }
        present = [name.replace("past", "present") for name in self._past]
        results = self._network.decoder.run_on_device(inputs | self._source | self._past, outputs, present)
        self._past = dict(zip(self._past, results[len(outputs) :], strict=True))
        self._newest = self._slots
        self._slots += ids.shape[1]
        return results[: len(outputs)]

    def keep(self, rows: Sequence[int], counts: Sequence[int]) -> None:
        """After a `read`: go on with these rows, which may repeat, and with so many of the tokens that each was fed."""
        kept = np.array(rows)
        earlier = self._lengths[kept, None]
        lengths = earlier[:, 0] + counts
        if not np.array_equal(kept, np.arange(len(self._lengths))) or (lengths < self._slots).any():
            order = np.arange(lengths.max())
            slots = np.minimum(np.where(order < earlier, order, order - earlier + self._newest), self._slots - 1)
            self._past = self._select(self._past, kept, slots, self._slots)
            self._slots = len(order)
        if not np.array_equal(self._origins[kept], self._origins):
            width = self._source_positions.shape[1]
            self._source = self._select(self._source, kept, np.arange(width)[None], width)
            self._source_positions, self._origins = self._source_positions[kept], self._origins[kept]
        self._lengths = lengths

    def _select(self, cache: dict[str, Any], rows: Array, slots: Array, width: int) -> dict[str, Any]:
        flat = (rows[:, None, None] * self._heads + np.arange(self._heads)[:, None]) * width + slots[:, None]
        return {
            name: self._network.selector.run_on_device({"cache": tensor, "slots": flat}, [], ["selected"])[0]
            for name, tensor in cache.items()
        }


def _padded(rows: Sequence[Sequence[int]]) -> Array:
    width = max(map(len, rows))
    return np.array([[*row, *[0] * (width - len(row))] for row in rows])


def _positions(lengths: Array, width: int) -> Array:
    return np.where(np.arange(width) < lengths[:, None], np.arange(width), _IGNORED)
