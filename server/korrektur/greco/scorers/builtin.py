"""Runs a built-in scorer on ONNX Runtime. It reads a source once, however many hypotheses that has."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.encoder.inputs import EncoderInputs, join_with_base
from korrektur.greco.quality import Hypothesis
from korrektur.greco.scorers.pairing import Pairing, Role, pair, slot_order
from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.sessions import Session
from korrektur.words.spacing import detokenize
from korrektur.words.tokens import tokenize, words_of

_READER_FILE = "reader.onnx"
_JUDGE_FILE = "judge.onnx"
_BATCH_SUBWORDS = 512
_CACHED_SOURCES = 1000
_HYPOTHESES_AT_A_TIME = 2000


def assemble(own_file: Path, base: BaseFiles, folder: Path, on_layer: Callable[[float], None], *, int8: bool) -> None:
    from korrektur.greco.scorers.builtin_graphs import JudgeGraph, ReaderGraph

    weights = join_with_base(own_file, base, folder)
    ReaderGraph(folder / _READER_FILE, weights, int8).write(on_layer)
    JudgeGraph(folder / _JUDGE_FILE, weights, int8).write()


class Judgement(NamedTuple):
    odds: NDArray[Any]  # for each slot
    is_changed: NDArray[Any]

    def adjusted(self, caution: float, tolerance: float) -> NDArray[Any]:
        """`caution` is taken off a changed slot's log odds, and `tolerance` is a kept slot's least probability.

        With no tolerance, a plain error is so unlikely that any change to it is a gain.
        """
        kept = np.log((np.exp(self.odds, dtype=np.float64) + tolerance) / (1 - tolerance))
        odds: NDArray[Any] = np.where(self.is_changed, self.odds - caution, kept)
        return odds


def as_written(tokenized: Hypothesis) -> Hypothesis:
    return Hypothesis(*(detokenize(side.split()).text for side in tokenized))


class BuiltinScorer:
    def __init__(self, folder: Path, device: Device, caution: float = 0.0, tolerance: float = 0.0) -> None:
        self._inputs = EncoderInputs(folder)
        self._reader = Session(folder / _READER_FILE, device)
        self._judge = Session(folder / _JUDGE_FILE, device)
        self._batcher = Batcher(_BATCH_SUBWORDS * device.batch_factor, pads=False, at_once=device.runs_at_once)
        self.caution = caution
        self.tolerance = tolerance
        self._sources: dict[str, NDArray[Any]] = {}
        self.provider = self._reader.provider

    def words(self, text: str, *, tokenized: bool) -> list[str]:
        return words_of(detokenize(text.split()).text if tokenized else text)

    def odds(self, hypotheses: Sequence[Hypothesis], *, tokenized: bool) -> list[NDArray[Any]]:
        hypotheses = list(map(as_written, hypotheses)) if tokenized else hypotheses
        if hypotheses and self._sources.keys().isdisjoint(it.source for it in hypotheses):
            self._sources = {}  # they are large, and were kept for a search that has ended
        return [
            judgement.adjusted(self.caution, self.tolerance)
            for start in range(0, len(hypotheses), _HYPOTHESES_AT_A_TIME)
            for judgement in self.judge(hypotheses[start : start + _HYPOTHESES_AT_A_TIME])
        ]

    def judge(self, hypotheses: Sequence[Hypothesis]) -> list[Judgement]:
        sources = dict.fromkeys(source for source, _ in hypotheses)
        if len(self._sources) > _CACHED_SOURCES:
            self._sources = {source: self._sources[source] for source in sources.keys() & self._sources.keys()}
        pairings = {
            it: pair(tokenize(it.source), tokenize(it.text), self._inputs.subwords)
            for it in (*(Hypothesis(source, source) for source in sources), *hypotheses)
        }
        unread = [it for it in pairings if it.source != it.text or it.source not in self._sources]
        read = self._batcher.map(self._read, [pairings[it] for it in unread], lambda pairing: len(pairing.marks))
        slots = dict(zip(unread, read, strict=True))
        self._sources |= {it.source: rows.copy() for it, rows in slots.items() if it.source == it.text}
        return [
            self._judged(pairings[it], slots.get(it, self._sources[it.source]), self._sources[it.source])
            for it in hypotheses
        ]

    def _read(self, pairings: list[Pairing]) -> list[NDArray[Any]]:
        inputs = self._inputs.of([pairing.encoding for pairing in pairings])
        (slots,) = self._reader.run(inputs | {"marks": np.array([pairing.marks for pairing in pairings])}, ["slots"])
        sizes = np.array([len(pairing.roles) for pairing in pairings])
        return np.split(slots[slot_order((sizes // 2).tolist())], sizes.cumsum()[:-1])

    def _judged(self, pairing: Pairing, own: NDArray[Any], source: NDArray[Any]) -> Judgement:
        inputs = {"own": own, "sources": source[pairing.sources], "roles": pairing.roles}
        return Judgement(self._judge.run(inputs, ["odds"])[0], pairing.roles >= Role.DELETION)
