"""Reads a RoBERTa base model's tokenizer and weights, cut down to the subwords in use."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Weights = dict[str, NDArray[Any]]

HEAD_SIZE = 64
LINEAR_MAPS = ("attention", "attention_out", "expand", "contract")

_LAYER_PARTS = {
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}
_FIRST_POSITION = 2
_ROWS_AT_A_TIME = 10_000


def read_tokenizer(path: Path, pieces: NDArray[Any] | None) -> "Tokenizer":
    """A tokenizer for single words. With `pieces`, it knows those rows of a unigram vocabulary."""
    from tokenizers import Tokenizer

    spec = json.loads(path.read_bytes())
    spec.update(added_tokens=[], post_processor=None, decoder=None)
    if "merges" not in spec["model"]:
        # The default adds a space before every text, which would hide attached punctuation.
        spec["pre_tokenizer"] = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "never"}
    if pieces is not None:
        spec["model"]["vocab"] = [spec["model"]["vocab"][piece] for piece in pieces]
    return Tokenizer.from_str(json.dumps(spec))


def read_weights(path: Path, pieces: NDArray[Any] | None) -> Weights:
    from safetensors import safe_open

    with safe_open(path, "numpy") as file:
        weights = {
            "positions": file.get_tensor("roberta.embeddings.position_embeddings.weight")[_FIRST_POSITION:]
            + file.get_tensor("roberta.embeddings.token_type_embeddings.weight")[0],
            "subwords": _rows(file.get_slice("roberta.embeddings.word_embeddings.weight"), pieces),
            "subword_bias": _rows(file.get_slice("lm_head.bias"), pieces),
        }
        names = {
            "embedding_norm": "roberta.embeddings.LayerNorm",
            "word_dense": "lm_head.dense",
            "word_norm": "lm_head.layer_norm",
        }
        for layer in range(sum(name.endswith("query.bias") for name in list(file.keys()))):
            prefix = f"roberta.encoder.layer.{layer}"
            names |= {f"layers.{layer}.{ours}": f"{prefix}.{its}" for ours, its in _LAYER_PARTS.items()}
            for kind in ("weight", "bias"):
                parts = [f"{prefix}.attention.self.{part}.{kind}" for part in ("query", "key", "value")]
                weights[f"layers.{layer}.attention.{kind}"] = np.concatenate(list(map(file.get_tensor, parts)))
        for ours, its in names.items():
            for kind in ("weight", "bias"):
                weights[f"{ours}.{kind}"] = file.get_tensor(f"{its}.{kind}")
    return weights


def count_layers(weights: Weights) -> int:
    return sum(name.endswith(".expand.bias") for name in weights)


def picker_start(weights: Weights) -> Weights:
    """The masked-word head's first map, as it reads a word's row, and the two rows beside a gap."""
    weight, bias = weights["word_dense.weight"], weights["word_dense.bias"]
    return {
        "replacement.dense.weight": weight,
        "replacement.dense.bias": bias,
        "insertion.dense.weight": np.tile(weight, 2) / 2,
        "insertion.dense.bias": bias,
    }


def word_embeddings(subwords: NDArray[Any], words: list[list[int]]) -> NDArray[Any]:
    """A row for each word: the mean of its subwords' rows."""
    return np.stack([subwords[pieces].mean(axis=0) for pieces in words])


def _rows(table: Any, rows: NDArray[Any] | None) -> NDArray[Any]:
    """The given rows, which are in order, without holding the whole table in memory."""
    size = table.get_shape()[0]
    rows = np.arange(size) if rows is None or len(rows) == size else rows  # an excerpt has no others
    blocks = []
    for start in range(0, size, _ROWS_AT_A_TIME):
        end = min(size, start + _ROWS_AT_A_TIME)
        blocks.append(table[start:end][rows[(rows >= start) & (rows < end)] - start])
    return np.concatenate(blocks)
