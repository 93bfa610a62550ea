"""Runs a tagger's network on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.tagger import assembly
from korrektur.encoder.inputs import EncoderInputs
from korrektur.encoder.subwords import Encoding
from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device
from korrektur.runtime.sessions import Session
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
    def __init__(self, folder: Path, device: Device) -> None:
        self._inputs = EncoderInputs(folder)
        self._session = Session(folder / assembly.GRAPH_FILE, device)
        # With no padding, no sentence affects another.
        self._batcher = Batcher(_BATCH_SUBWORDS * device.batch_factor, pads=False)
        self.provider = self._session.provider

    def predict(self, sentences: Sequence[Sequence[Token]]) -> list[Prediction]:
        encodings = [self._inputs.subwords.encode(tokens) for tokens in sentences]
        return self._batcher.map(self._run, encodings, lambda encoding: len(encoding.ids))

    def _run(self, encodings: list[Encoding]) -> list[Prediction]:
        names = [
            "word_labels",
            "has_replacement",
            "replacement_logits",
            "gap_labels",
            "has_insertion",
            "insertion_logits",
        ]
        outputs = self._session.run(self._inputs.of(encodings), names)
        tokens = _by_sentence(outputs[:3], [len(encoding.starts) - 1 for encoding in encodings])
        gaps = _by_sentence(outputs[3:], [len(encoding.starts) for encoding in encodings])
        return list(map(Prediction, tokens, gaps))


def _by_sentence(outputs: list[NDArray[Any]], lengths: list[int]) -> list[Predictions]:
    labels, has_words, logits = outputs
    cuts = np.cumsum(lengths)[:-1]
    rows = iter(logits)
    return [
        Predictions(chances, {int(index): next(rows) for index in np.flatnonzero(flags)})
        for chances, flags in zip(np.split(labels, cuts), np.split(has_words, cuts), strict=True)
    ]
