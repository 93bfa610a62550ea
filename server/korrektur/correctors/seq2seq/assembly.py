"""Turns a model's tensors into the files that inference reads. This needs no torch."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from korrektur.correctors.seq2seq.config import CONFIG_FILE, Config, T5Config, read_config
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE
from korrektur.progress import Progress
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, Seq2SeqManifest

ENCODER_FILE = "encoder.onnx"
DECODER_FILE = "decoder.onnx"
SELECTOR_FILE = "selector.onnx"
EMBEDDINGS_FILE = "embeddings.npy"

_LAYOUT = "1"  # a new value makes every cache assemble its models again


def assembly_digest(manifest: Seq2SeqManifest) -> str:
    digest = hashlib.sha256((_LAYOUT + (manifest.base.weights.sha256 if manifest.base else "")).encode())
    # An installed model's weights are too large to read at every start.
    for name in () if manifest.checksums else (WEIGHTS_FILE, CONFIG_FILE):
        digest.update((manifest.folder / name).read_bytes())
    digest.update(" ".join(manifest.checksums.values()).encode())
    return digest.hexdigest()[:16]


def assemble(
    manifest: Seq2SeqManifest, base: BaseFiles | None, folder: Path, progress: Progress, *, int8: bool
) -> None:
    from korrektur.correctors.seq2seq.tensors import Tensors

    tokenizer = base.tokenizer if base else manifest.folder / TOKENIZER_FILE
    if tokenizer.exists():
        shutil.copyfile(tokenizer, folder / TOKENIZER_FILE)
    shutil.copyfile(manifest.folder / CONFIG_FILE, folder / CONFIG_FILE)
    tensors = Tensors(*([base.weights] if base else []), manifest.folder / WEIGHTS_FILE)
    _write_graphs(read_config(folder / CONFIG_FILE), tensors, folder, f"Preparing {manifest.name}", progress, int8)


def _write_graphs(
    config: Config, tensors: Mapping[str, np.ndarray], folder: Path, task: str, progress: Progress, int8: bool
) -> None:
    from korrektur.correctors.seq2seq.nort5 import NorT5
    from korrektur.correctors.seq2seq.t5 import T5
    from korrektur.runtime.graphs import Graph

    encoder, decoder = (
        T5(config, path, tensors, int8=int8)
        if isinstance(config, T5Config)
        else NorT5(config, path, tensors, int8=int8)
        for path in (folder / ENCODER_FILE, folder / DECODER_FILE)
    )
    layers = encoder.encoder_layers + encoder.decoder_layers
    shares = (done / (layers + 1) for done in range(1, layers + 1))
    progress(task, 0)
    encoder.build_encoder(lambda: progress(task, next(shares)))
    decoder.build_decoder(lambda: progress(task, next(shares)))
    np.save(folder / EMBEDDINGS_FILE, tensors[encoder.embedding_name])

    # Picks rows and tokens out of a cache without taking it off its device.
    selector, dtype = Graph(folder / SELECTOR_FILE), np.float64 if int8 else np.float32
    slots = selector.node("Flatten", selector.input("cache", dtype, ["rows", "heads", "tokens", "size"]), axis=3)
    wanted = selector.input("slots", np.int64, ["kept_rows", "heads", "kept_tokens"])
    selector.output("selected", selector.node("Gather", slots, wanted), dtype)
    selector.save()
    progress(task, 1)
