"""Two small fitted networks: whether a word is a slip, and whether a suggestion then mends it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CALIBRATION_FILE = "calibration.json"


class Network(NamedTuple):
    """It has one hidden layer."""

    hidden_weights: NDArray[np.float64]
    hidden_biases: NDArray[np.float64]
    output_weights: NDArray[np.float64]
    output_bias: NDArray[np.float64]

    def chances(self, rows: Sequence[Sequence[float]]) -> list[float]:
        if not rows:
            return []
        hidden = np.maximum(np.array(rows) @ self.hidden_weights + self.hidden_biases, 0)
        logits = np.clip(hidden @ self.output_weights + self.output_bias, -12, 12)
        return list(map(float, 1 / (1 + np.exp(-logits))))


class Calibration(NamedTuple):
    slip: Network
    fix: Network

    @classmethod
    def load(cls, folder: Path) -> "Calibration":
        tables = json.loads((folder / CALIBRATION_FILE).read_bytes())
        return cls(**{name: Network(*map(np.array, arrays)) for name, arrays in tables.items()})

    def to_json(self) -> str:
        tables = {name: [array.round(4).tolist() for array in network] for name, network in self._asdict().items()}
        return json.dumps(tables, separators=(",", ":"))
