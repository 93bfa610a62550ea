"""Turns a model's tensors into the files that inference reads. This needs no torch."""

import hashlib
import shutil
from functools import partial
from pathlib import Path

from korrektur.correctors.seq2seq.config import CONFIG_FILE, T5Config, read_config
from korrektur.correctors.seq2seq.vocabulary import TOKENIZER_FILE
from korrektur.progress import Progress
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, Seq2SeqManifest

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
    from korrektur.correctors.seq2seq.nort5 import NorT5
    from korrektur.correctors.seq2seq.t5 import T5
    from korrektur.correctors.seq2seq.tensors import Tensors
    from korrektur.correctors.seq2seq.transformer import write_network

    tokenizer = base.tokenizer if base else manifest.folder / TOKENIZER_FILE
    if tokenizer.exists():
        shutil.copyfile(tokenizer, folder / TOKENIZER_FILE)
    shutil.copyfile(manifest.folder / CONFIG_FILE, folder / CONFIG_FILE)
    tensors = Tensors(*([base.weights] if base else []), manifest.folder / WEIGHTS_FILE)
    config = read_config(folder / CONFIG_FILE)
    new_graph = partial(T5, config) if isinstance(config, T5Config) else partial(NorT5, config)
    write_network(new_graph, tensors, folder, partial(progress, f"Preparing {manifest.name}"), int8=int8)
