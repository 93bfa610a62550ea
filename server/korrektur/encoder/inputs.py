"""What an assembled encoder keeps outside its graph: the tokenizer and the embeddings."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from korrektur.encoder.base_model import Weights, read_tokenizer, read_weights
from korrektur.encoder.subwords import Encoding, Subwords
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.embeddings import Embeddings

_TOKENIZER_FILE = "tokenizer.json"
_SUBWORDS_FILE = "subwords.npy"
_POSITIONS_FILE = "positions.npy"


def join_with_base(own_file: Path, base: BaseFiles, folder: Path) -> Weights:
    """All of a model's tensors. This also writes the files that `EncoderInputs` reads."""
    own = load_file(own_file)
    pieces = own.pop("pieces", None)
    weights = read_weights(base.weights, pieces) | {name: array.astype(np.float32) for name, array in own.items()}
    read_tokenizer(base.tokenizer, pieces).save(str(folder / _TOKENIZER_FILE), pretty=False)
    np.save(folder / _SUBWORDS_FILE, weights["subwords"].astype(np.float16))
    np.save(folder / _POSITIONS_FILE, weights["positions"])
    return weights


@lru_cache(2)
def _subwords(tokenizer: bytes) -> Subwords:
    """A language's tagger and scorer have the same."""
    return Subwords(Tokenizer.from_buffer(tokenizer))


class EncoderInputs:
    def __init__(self, folder: Path) -> None:
        self.subwords = _subwords((folder / _TOKENIZER_FILE).read_bytes())
        self._embeddings = Embeddings(folder / _SUBWORDS_FILE)
        self._positions = np.load(folder / _POSITIONS_FILE)

    def of(self, encodings: Sequence[Encoding]) -> dict[str, NDArray[Any]]:
        """For sentences of one length."""
        return {
            "embeddings": np.stack(list(map(self.embed, encodings))),
            **locate_slots(encodings, len(encodings[0].ids)),
        }

    def embed(self, encoding: Encoding) -> NDArray[Any]:
        """Past the encoder's last position, they start over."""
        positions = self._positions.take(range(len(encoding.ids)), axis=0, mode="wrap")
        rows: NDArray[Any] = self._embeddings[encoding.ids] + positions
        return rows


def locate_slots(encodings: Sequence[Encoding], length: int) -> dict[str, NDArray[Any]]:
    """Pairs of positions in the flattened batch: the ends of each token, and the sides of each gap."""
    starts = [np.array(encoding.starts) + row * length for row, encoding in enumerate(encodings)]
    return {
        "word_ends": np.concatenate([np.stack([row[:-1], row[1:] - 1], axis=1) for row in starts]),
        "gap_sides": np.concatenate([np.stack([row - 1, row], axis=1) for row in starts]),
    }
