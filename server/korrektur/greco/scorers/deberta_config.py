"""The part of a DeBERTa-v3 `config.json` that inference needs."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

CONFIG_FILE = "config.json"


class DebertaConfig(BaseModel):
    num_attention_heads: int
    num_hidden_layers: int
    layer_norm_eps: float
    max_position_embeddings: int
    max_relative_positions: int
    position_buckets: int

    @classmethod
    def load(cls, folder: Path) -> "DebertaConfig":
        return cls.model_validate_json((folder / CONFIG_FILE).read_bytes())

    def lookups(self, length: int) -> dict[str, NDArray[Any]]:
        """For each query and key, their place in a flattened table of subwords by distances."""
        farthest = self.max_relative_positions if self.max_relative_positions > 0 else self.max_position_embeddings
        buckets, exact = self.position_buckets, self.position_buckets // 2
        positions = np.arange(length)
        distances = positions[:, None] - positions
        # Far distances share buckets, on a logarithmic scale.
        share = np.log(np.maximum(np.abs(distances), exact) / exact) / np.log((farthest - 1) / exact)
        far = np.sign(distances) * (np.ceil(share * (exact - 1)).astype(np.int64) + exact)
        columns = np.clip(np.where(np.abs(distances) <= exact, distances, far) + buckets, 0, 2 * buckets - 1)
        return {"by_query": 2 * buckets * positions[:, None] + columns, "by_key": 2 * buckets * positions + columns}
