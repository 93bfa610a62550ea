"""Runs a tagger's network on ONNX Runtime."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from korrektur.correctors.tagger import assembly
from korrektur.correctors.tagger.subwords import Encoding, Subwords
from korrektur.errors import KorrekturError
from korrektur.progress import Progress
from korrektur.runtime import store
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import TaggerManifest
from korrektur.runtime.sessions import open_session
from korrektur.settings import Settings
from korrektur.words.tokens import Token

_BATCH_SUBWORDS = 512


class Predictions(NamedTuple):
    """A row of probabilities for each token or gap, and the vocabulary's logits where they matter."""

    labels: NDArray[Any]
    words: dict[int, NDArray[Any]]


class Prediction(NamedTuple):
    tokens: Predictions
    gaps: Predictions


class TaggerModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._subwords = Subwords(Tokenizer.from_file(str(folder / assembly.TOKENIZER_FILE)))
        self._embeddings = np.load(folder / assembly.SUBWORDS_FILE, mmap_mode="r")
        self._positions = np.load(folder / assembly.POSITIONS_FILE)
        self._session = open_session(folder / assembly.GRAPH_FILE, threads)

    @classmethod
    def load(cls, manifest: TaggerManifest, settings: Settings, progress: Progress) -> "TaggerModel":
        """Open the stored model. First use downloads its base and assembles it."""

        def build(folder: Path) -> None:
            base = fetch_base(manifest.base, download=settings.download, progress=progress)
            assembly.assemble(manifest, base, folder, progress)

        folder = store.ensure_entry(manifest.name, assembly.assembly_digest(manifest), build, progress)
        try:
            return cls(folder, settings.threads)
        except Exception as error:  # each of the three readers has errors of its own
            cause = str(error).partition("\n")[0]
            raise KorrekturError(f"{folder}: cannot be loaded; delete it to have it made again. {cause}") from error

    def predict(self, sentences: Sequence[Sequence[Token]]) -> list[Prediction]:
        """Only sentences of one length share a batch: with no padding, none affects another."""
        encodings = [self._subwords.encode(tokens) for tokens in sentences]
        predictions: dict[int, Prediction] = {}
        order = sorted(range(len(encodings)), key=lambda index: len(encodings[index].ids))
        for length, group in groupby(order, key=lambda index: len(encodings[index].ids)):
            indices, size = list(group), max(1, _BATCH_SUBWORDS // length)
            for batch in (indices[start : start + size] for start in range(0, len(indices), size)):
                predictions.update(zip(batch, self._run([encodings[index] for index in batch]), strict=True))
        return [predictions[index] for index in range(len(encodings))]

    def _run(self, encodings: list[Encoding]) -> list[Prediction]:
        ids = np.array([encoding.ids for encoding in encodings])
        starts = [np.array(encoding.starts) + row * ids.shape[1] for row, encoding in enumerate(encodings)]
        inputs = {
            "embeddings": self._embeddings[ids] + self._positions[: ids.shape[1]],
            "word_ends": np.concatenate([np.stack([row[:-1], row[1:] - 1], axis=1) for row in starts]),
            "gap_sides": np.concatenate([np.stack([row - 1, row], axis=1) for row in starts]),
        }
        names = [
            "word_labels",
            "has_replacement",
            "replacement_logits",
            "gap_labels",
            "has_insertion",
            "insertion_logits",
        ]
        outputs = self._session.run(names, inputs)
        tokens = _by_sentence(outputs[:3], [len(row) - 1 for row in starts])
        gaps = _by_sentence(outputs[3:], [len(row) for row in starts])
        return list(map(Prediction, tokens, gaps))


def _by_sentence(outputs: list[NDArray[Any]], lengths: list[int]) -> list[Predictions]:
    labels, has_words, logits = outputs
    cuts = np.cumsum(lengths)[:-1]
    rows = iter(logits)
    return [
        Predictions(chances, {int(index): next(rows) for index in np.flatnonzero(flags)})
        for chances, flags in zip(np.split(labels, cuts), np.split(has_words, cuts), strict=True)
    ]
