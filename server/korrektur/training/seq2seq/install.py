"""Converts a checkpoint into an installed corrector, and checks the result against torch."""

import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from korrektur.correctors.seq2seq.assembly import assemble
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.network import DecoderState
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE, Vocabulary, load_vocabulary
from korrektur.engine.loading import load_model
from korrektur.errors import KorrekturError
from korrektur.files import checksum
from korrektur.progress import Progress, silent
from korrektur.runtime import catalogue
from korrektur.runtime.devices import Device, choose_device
from korrektur.runtime.graphs import Array
from korrektur.runtime.manifests import MANIFEST_FILE, Seq2SeqManifest, builtin_folder, builtin_manifests
from korrektur.settings import Settings
from korrektur.training.calibration import sample_sentences
from korrektur.training.recipes import write_toml
from korrektur.training.seq2seq.memory import naming_memory_errors
from korrektur.training.seq2seq.networks import Example, calibrate, predict
from korrektur.training.seq2seq.sources import known_manifest, read_source
from korrektur.training.seq2seq.writing import write_description, write_weights
from korrektur.words.spacing import show
from korrektur.words.tokens import tokenize

logger = logging.getLogger(__name__)

_COMPARED_SENTENCES = 6
_FLOAT32_TOLERANCE = 1e-3  # of the logits' own size
_INT8_TOLERANCE = 0.02  # the mean share of probability that may move to other ids


class _Reference(NamedTuple):
    example: Example
    logits: Array


def install(
    source: str, name: str, changes: Mapping[str, Any], settings: Settings, progress: Progress
) -> Seq2SeqManifest:
    """`changes` are to the manifest. Without a `name`, the model keeps its own."""
    if source in builtin_manifests():
        source = str(builtin_folder() / source)
    known = known_manifest(source, name)
    name = name or (known.folder if known else Path(source)).resolve().name
    catalogue.check_name(name)
    choose_device(settings)
    with naming_memory_errors(source), catalogue.installing(name) as folder:
        manifest, references = _convert(source, known, folder, changes, settings, progress)
        device = Device("cpu", settings.threads)
        error = max(_relative_error(*pair) for pair in _compare(manifest, references, device, progress, int8=False))
        if not error <= _FLOAT32_TOLERANCE:
            raise KorrekturError(
                f"{source}: the converted model differs from torch's by {error:.2g}, and was not installed"
            )
        logger.info("In float32, it differs from torch by %.0e at most.", error)
        pairs = _compare(manifest, references, device, progress, int8=True)
        moved = np.concatenate([_moved_probability(*pair) for pair in pairs]).mean()
        int8 = bool(moved <= _INT8_TOLERANCE)
        logger.info(
            "In int8, %.1f%% of its probability moves, so a CPU will use %s.",
            100 * moved,
            "int8" if int8 else "float32",
        )
        checksums = {path.name: checksum(path) for path in sorted(folder.iterdir())}
        write_toml(folder / MANIFEST_FILE, manifest.model_copy(update={"int8": int8, "checksums": checksums}))
    manifest = catalogue.read_seq2seq_manifest(catalogue.installed_folder() / name)
    load_model(Seq2SeqModel, manifest, settings, progress)
    return manifest


@torch.no_grad()
def _convert(
    source: str,
    known: Seq2SeqManifest | None,
    folder: Path,
    changes: Mapping[str, Any],
    settings: Settings,
    progress: Progress,
) -> tuple[Seq2SeqManifest, list[_Reference]]:
    checkpoint, tokenizer = read_source(
        source, known.tokenizer_repository if known else "", progress, download=settings.download
    )
    values: dict[str, Any] = {"format": 1, "kind": "seq2seq", "licence": "unknown: see its model card"}
    values |= known.model_dump(exclude={"base", "default"}) if known else {}
    if "language" not in values | dict(changes):
        raise KorrekturError(f"{source}: not a model that Korrektur knows, so give its language: --language en or nb")
    manifest = Seq2SeqManifest.model_validate(values | dict(changes) | {"folder": folder})

    write_description(folder, checkpoint.config, tokenizer)
    vocabulary = load_vocabulary(checkpoint.config, folder / TOKENIZER_FILE if tokenizer else None)
    examples = _sample(manifest, vocabulary)
    network = checkpoint.network()
    statistics = calibrate(network, ([example] for example in examples), vocabulary.start)
    write_weights(folder, checkpoint.tensors | statistics)
    logits = (predict(network, [example], vocabulary.start)[0][0].numpy() for example in examples[:_COMPARED_SENTENCES])
    return manifest, list(map(_Reference, examples, logits))


def _sample(manifest: Seq2SeqManifest, vocabulary: Vocabulary) -> list[Example]:
    sentences = sample_sentences(manifest.language)
    shown = (show(tokenize(sentence), tokenized=manifest.tokenized) for sentence in sentences)
    return [Example(vocabulary.source(manifest.prefix + text), vocabulary.target(text)) for text in shown]


def _compare(
    manifest: Seq2SeqManifest, references: list[_Reference], device: Device, progress: Progress, *, int8: bool
) -> list[tuple[Array, Array]]:
    """The logits of ONNX Runtime and of torch. The decoder reads each sentence in two parts, to try its cache."""
    task = f"Checking {manifest.name} in {'int8' if int8 else 'float32'}"
    progress(task, 0)
    with tempfile.TemporaryDirectory(dir=manifest.folder.parent, ignore_cleanup_errors=True) as folder:
        assemble(manifest, None, Path(folder), silent, int8=int8)
        model = Seq2SeqModel(Path(folder), device)
        pairs = []
        for example, expected in references:
            state = DecoderState(model, [example.source])
            said, half = [model.vocabulary.start, *example.target[:-1]], len(example.target) // 2
            (first,) = state.read([said[:half]], ["logits"])
            state.keep([0], [half])
            (second,) = state.read([said[half:]], ["logits"])
            pairs.append((np.concatenate([first[0], second[0]]), expected))
            progress(task, len(pairs) / len(references))
    return pairs


def _relative_error(found: Array, expected: Array) -> float:
    return float(np.nan_to_num(np.abs(found - expected).max() / np.abs(expected).max(initial=1), nan=np.inf))


def _moved_probability(found: Array, expected: Array) -> Array:
    moved: Array = (torch.tensor(found).softmax(-1) - torch.tensor(expected).softmax(-1)).abs().sum(-1).numpy() / 2
    return moved
