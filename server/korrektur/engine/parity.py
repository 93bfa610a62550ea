"""Whether a model gives on the GPU what it gives on the CPU. Both read its manifest's examples, in float32."""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.network import DecoderState
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.errors import first_line
from korrektur.greco.quality import Hypothesis
from korrektur.greco.scorers.assembly import open_scorer
from korrektur.runtime.devices import Device, cuda_setup
from korrektur.runtime.manifests import Example, NeuralManifest
from korrektur.words.tokens import tokenize

TOLERANCE = 0.005  # in a probability; rounding in float32 gives far less

_PLAIN_EXAMPLE = Example(text="A test of of the GPU.", corrected="A test of the GPU.")
_PASSED_FILE = "cuda-passed-{}"


class Comparison(NamedTuple):
    difference: float  # the largest in any probability
    cpu_seconds: float
    gpu_seconds: float


def compare(manifest: NeuralManifest, folder: Path, gpu: Device, copies: int = 0) -> Comparison:
    """`folder` has the assembled model. The times are for so many `copies` of the examples, after a first reading."""
    examples = manifest.examples or [_PLAIN_EXAMPLE]
    chances, seconds = [], []
    for device in (gpu._replace(name="cpu"), gpu):
        read = _reader(manifest, folder, device)
        chances.append(np.concatenate([np.ravel(it) for it in read(examples)]))
        started = time.perf_counter()
        if copies:
            read(copies * examples)
        seconds.append(time.perf_counter() - started)
    return Comparison(float(np.abs(chances[0] - chances[1]).max()), *seconds)


def try_on_gpu(manifest: NeuralManifest, folder: Path, gpu: Device, copies: int = 0) -> tuple[Comparison | None, str]:
    """The comparison, if the model ran, and what is wrong, if anything."""
    try:
        found = compare(manifest, folder, gpu, copies)
    except Exception as error:  # ONNX Runtime's errors have no common base
        return None, f"on the GPU, {manifest.name} fails ({first_line(error)})"
    if found.difference <= TOLERANCE:
        return found, ""
    return found, f"on the GPU, {manifest.name} differs from the CPU by {found.difference:.2g} in a probability"


def gpu_fault(manifest: NeuralManifest, folder: Path, gpu: Device) -> str:
    """What is wrong, if anything. A pass holds until the model, the GPU, its driver or ONNX Runtime changes."""
    passed = folder / _PASSED_FILE.format(hashlib.sha256(cuda_setup().encode()).hexdigest()[:16])
    if passed.exists():
        return ""
    _, fault = try_on_gpu(manifest, folder, gpu)
    if not fault:
        with suppress(OSError):
            passed.touch()
    return fault


def _reader(
    manifest: NeuralManifest, folder: Path, device: Device
) -> Callable[[Sequence[Example]], list[NDArray[Any]]]:
    """Gives the model's probabilities."""
    if manifest.kind == "tagger":
        tagger = TaggerModel(folder, device)
        return lambda examples: _tagged(tagger, _texts(examples))
    if manifest.kind == "seq2seq":
        rewriter = Seq2SeqModel(folder, device)
        return lambda examples: _rewritten(rewriter, manifest.prefix, _texts(examples))
    scorer = open_scorer(manifest, folder, device)

    def scored(examples: Sequence[Example]) -> list[NDArray[Any]]:
        # A scorer reads equal sentences once.
        pairs = (Hypothesis(f"{at}. {it.text}", f"{at}. {it.corrected}") for at, it in enumerate(examples, 1))
        return [1 / (1 + np.exp(-odds)) for odds in scorer.odds(list(pairs), tokenized=False)]

    return scored


def _texts(examples: Sequence[Example]) -> list[str]:
    return [text for it in examples for text in (it.text, it.corrected)]


def _tagged(model: TaggerModel, texts: Sequence[str]) -> list[NDArray[Any]]:
    return [side.labels for prediction in model.predict(list(map(tokenize, texts))) for side in prediction]


def _rewritten(model: Seq2SeqModel, prefix: str, texts: Sequence[str]) -> list[NDArray[Any]]:
    """The decoder is fed a copy, since left to itself it might settle a near tie differently.

    It reads that in two runs, and the rows change places between them, so that the cache of keys is tried too.
    """
    vocabulary = model.vocabulary
    state = DecoderState(model, [vocabulary.source(prefix + text) for text in texts])
    copies = [[vocabulary.start, *vocabulary.target(text)] for text in texts]
    end = min(map(len, copies))
    (first,) = state.read([it[: end // 2] for it in copies], ["scores"])
    state.keep(range(len(texts))[::-1], len(texts) * [end // 2])
    (second,) = state.read([it[end // 2 : end] for it in reversed(copies)], ["scores"])
    return [np.exp(first), np.exp(second)]
