"""Joins a tagger's own weights with its base, into the files that inference reads."""

import hashlib
from functools import partial
from pathlib import Path

from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.encoder.base_model import word_embeddings
from korrektur.encoder.inputs import EncoderInputs, join_with_base
from korrektur.progress import Progress
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, TaggerManifest

GRAPH_FILE = "model.onnx"

_LAYOUT = "1"  # a new value makes every cache assemble its models again


def assembly_digest(manifest: TaggerManifest) -> str:
    digest = hashlib.sha256((_LAYOUT + manifest.base.weights.sha256).encode())
    for name in (WEIGHTS_FILE, INVENTORY_FILE):
        digest.update((manifest.folder / name).read_bytes())
    return digest.hexdigest()[:16]


def assemble(manifest: TaggerManifest, base: BaseFiles, folder: Path, progress: Progress, *, int8: bool) -> None:
    from korrektur.correctors.tagger.graph import TaggerGraph

    task = f"Preparing {manifest.name}"
    progress(task, 0)
    weights = join_with_base(manifest.folder / WEIGHTS_FILE, base, folder)
    inventory = Inventory.load(manifest.folder)
    vocabulary = word_embeddings(weights["subwords"], inventory.word_pieces(EncoderInputs(folder).subwords))
    picking_labels = [inventory.label_ids[label] for label in (actions.REPLACE, actions.SPELL)]
    TaggerGraph(folder / GRAPH_FILE, weights, int8).write(vocabulary, picking_labels, partial(progress, task))
    progress(task, 1)
