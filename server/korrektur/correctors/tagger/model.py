"""Runs a tagger's network on ONNX Runtime."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.tagger import assembly
from korrektur.encoder.inputs import EncoderInputs, locate_slots
from korrektur.encoder.subwords import Encoding
from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device
from korrektur.runtime.sessions import Session
from korrektur.words.tokens import Token

_BATCH_SUBWORDS = 512
_SENTENCES_AT_A_TIME = 512
_USUAL_SUBWORDS = 24


def goes_on(error_chance: float, subwords: int, least_chance: float, always_read: int = 0) -> bool:
    """A short sentence costs less to read, so a smaller chance of an error will do."""
    return subwords <= always_read or error_chance >= least_chance * min(1, subwords / _USUAL_SUBWORDS)


class Predictions(NamedTuple):
    """A row of probabilities for each token or gap, and the vocabulary's logits where they matter."""

    labels: NDArray[Any]
    words: dict[int, NDArray[Any]]


class Prediction(NamedTuple):
    tokens: Predictions
    gaps: Predictions


class State(NamedTuple):
    """A sentence on its way through the layers."""

    encoding: Encoding
    rows: NDArray[Any]
    error_chance: float = 1.0  # the gate's, at the last exit


class TaggerModel:
    def __init__(self, folder: Path, device: Device) -> None:
        self._inputs = EncoderInputs(folder)
        graphs = {int(path.stem.partition("-")[2]): path for path in folder.glob(assembly.EXIT_FILE.format("*"))}
        self.exits = {layer: Session(graphs[layer], device) for layer in sorted(graphs)}
        self._session = Session(folder / assembly.GRAPH_FILE, device)
        # With no padding, no sentence affects another.
        self._batcher = Batcher(_BATCH_SUBWORDS * device.batch_factor, pads=False, at_once=device.runs_at_once)
        self.provider = self._session.provider

    def predict(self, sentences: Sequence[Sequence[Token]]) -> list[Prediction]:
        return list(self.predict_past_gate(sentences, {}).values())

    def predict_past_gate(
        self, sentences: Sequence[Sequence[Token]], least_chances: Mapping[int, float], always_read: int = 0
    ) -> dict[int, Prediction]:
        """For those sentences, by index, whose chance of an error is high enough at each exit of the gate."""
        predictions: dict[int, Prediction] = {}
        for first in range(0, len(sentences), _SENTENCES_AT_A_TIME):
            states = dict(enumerate(self.embed(sentences[first : first + _SENTENCES_AT_A_TIME]), first))
            for layer in self.exits:
                advanced = zip(states, self.advance(list(states.values()), layer), strict=True)
                least = least_chances.get(layer, 0)
                states = {at: it for at, it in advanced if goes_on(it.error_chance, len(it.rows), least, always_read)}
            predictions.update(zip(states, self.finish(list(states.values())), strict=True))
        return predictions

    def embed(self, sentences: Sequence[Sequence[Token]]) -> list[State]:
        return [State(it, self._inputs.embed(it)) for it in map(self._inputs.subwords.encode, sentences)]

    def advance(self, states: Sequence[State], layer: int) -> list[State]:
        """From the exit before this one."""

        def run(batch: list[State]) -> list[State]:
            outputs = self.exits[layer].run({"embeddings": np.stack([it.rows for it in batch])}, [])
            return list(map(State, (it.encoding for it in batch), *outputs))

        return self._batcher.map(run, states, lambda state: len(state.rows))

    def finish(self, states: Sequence[State]) -> list[Prediction]:
        return self._batcher.map(self._run, states, lambda state: len(state.rows))

    def _run(self, states: list[State]) -> list[Prediction]:
        encodings, rows = [it.encoding for it in states], np.stack([it.rows for it in states])
        names = [
            "word_labels",
            "has_replacement",
            "replacement_logits",
            "gap_labels",
            "has_insertion",
            "insertion_logits",
        ]
        outputs = self._session.run({"embeddings": rows, **locate_slots(encodings, rows.shape[1])}, names)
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
