"""Runs the published scorer on ONNX Runtime. It reads the source and the hypothesis as one sequence."""

import shutil
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from korrektur.greco.quality import Hypothesis
from korrektur.greco.scorers.deberta_config import CONFIG_FILE, DebertaConfig
from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device
from korrektur.runtime.embeddings import Embeddings
from korrektur.runtime.manifests import WEIGHTS_FILE
from korrektur.runtime.sessions import Session
from korrektur.words.spacing import show
from korrektur.words.tokens import tokenize

TOKENIZER_FILE = "tokenizer.json"
MARKERS = ("[CLS]", "[SEP]", "[UNK]")
_GRAPH_FILE = "model.onnx"
_SUBWORDS_FILE = "subwords.npy"
_MOST_SUBWORDS = 507  # and three markers
_BATCH_SUBWORDS = 512


def assemble(installed: Path, folder: Path, on_layer: Callable[[float], None], *, int8: bool) -> None:
    from korrektur.greco.scorers.deberta_graph import DebertaGraph

    for name in (CONFIG_FILE, TOKENIZER_FILE):
        shutil.copyfile(installed / name, folder / name)
    weights = load_file(installed / WEIGHTS_FILE)
    weights["subwords"] = weights.pop("embeddings.word_embeddings.weight")
    np.save(folder / _SUBWORDS_FILE, weights["subwords"])
    DebertaGraph(folder / _GRAPH_FILE, weights, int8).write(DebertaConfig.load(folder), on_layer)


class PairEncoding(NamedTuple):
    ids: list[int]
    separator: int  # where the gap before the first word is read
    starts: list[int]  # where each word of the hypothesis is read, and the gap after it


class PairEncoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        markers: list[Any] = list(map(self._tokenizer.token_to_id, MARKERS))
        self._open, self._separator, self._unknown = markers
        self._pieces = lru_cache(50_000)(self._encode_word)

    def encode(self, hypothesis: Hypothesis, *, tokenized: bool) -> PairEncoding:
        sides = (side.split() if tokenized else _words(side) for side in hypothesis)
        old, new = ([self._pieces(word) for word in side] for side in sides)
        source, text = list(chain(*old)), list(chain(*new))
        # The longer side is cut first.
        source = source[: max(_MOST_SUBWORDS // 2, _MOST_SUBWORDS - len(text))]
        text = text[: _MOST_SUBWORDS - len(source)]
        starts = [len(source) + 2 + at for at in accumulate(map(len, new), initial=0) if at < len(text)]
        return PairEncoding([self._open, *source, self._separator, *text, self._separator], len(source) + 1, starts)

    def _encode_word(self, word: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        return ids or [self._unknown]


def slot_odds(encoding: PairEncoding, words: NDArray[Any], gaps: NDArray[Any]) -> NDArray[Any]:
    """From the heads' outputs for each subword."""
    return np.append(gaps[encoding.separator], np.hstack([words[encoding.starts], gaps[encoding.starts]]))


def _words(text: str) -> list[str]:
    return show(tokenize(text), tokenized=True).split()


class DebertaScorer:
    def __init__(self, folder: Path, device: Device) -> None:
        self._config = DebertaConfig.load(folder)
        self._encoder = PairEncoder(folder)
        self._embeddings = Embeddings(folder / _SUBWORDS_FILE)
        self._session = Session(folder / _GRAPH_FILE, device)
        self._batcher = Batcher(_BATCH_SUBWORDS * device.batch_factor, pads=False)
        self.provider = self._session.provider

    def words(self, text: str, *, tokenized: bool) -> list[str]:
        return text.split() if tokenized else _words(text)

    def odds(self, hypotheses: Sequence[Hypothesis], *, tokenized: bool) -> list[NDArray[Any]]:
        encodings = [self._encoder.encode(hypothesis, tokenized=tokenized) for hypothesis in hypotheses]
        return self._batcher.map(self._run, encodings, lambda encoding: len(encoding.ids))

    def _run(self, encodings: list[PairEncoding]) -> list[NDArray[Any]]:
        ids = np.array([encoding.ids for encoding in encodings])
        inputs = {"embeddings": self._embeddings[ids], **self._config.lookups(ids.shape[1])}
        return list(map(slot_odds, encodings, *self._session.run(inputs, ["words", "gaps"])))
