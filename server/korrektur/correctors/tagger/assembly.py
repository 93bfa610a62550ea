"""Joins a tagger's own weights with its base, into the files that inference reads."""

import hashlib
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.correctors.tagger.subwords import Subwords
from korrektur.progress import Progress
from korrektur.runtime.base_model import read_tokenizer, read_weights, word_embeddings
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, TaggerManifest

GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
SUBWORDS_FILE = "subwords.npy"
POSITIONS_FILE = "positions.npy"

_LAYOUT = "1"  # a new value makes every cache assemble its models again


def assembly_digest(manifest: TaggerManifest) -> str:
    digest = hashlib.sha256((_LAYOUT + manifest.base.weights.sha256).encode())
    for name in (WEIGHTS_FILE, INVENTORY_FILE):
        digest.update((manifest.folder / name).read_bytes())
    return digest.hexdigest()[:16]


def assemble(manifest: TaggerManifest, base: BaseFiles, folder: Path, progress: Progress, *, int8: bool) -> None:
    from korrektur.correctors.tagger.graph import write_graph

    task = f"Preparing {manifest.name}"
    progress(task, 0)
    own = load_file(manifest.folder / WEIGHTS_FILE)
    pieces = own.pop("pieces", None)
    weights = read_weights(base.weights, pieces) | {name: array.astype(np.float32) for name, array in own.items()}
    tokenizer = read_tokenizer(base.tokenizer, pieces)
    inventory = Inventory.load(manifest.folder)

    vocabulary = word_embeddings(weights["subwords"], inventory.word_pieces(Subwords(tokenizer)))
    picking_labels = [inventory.label_ids[label] for label in (actions.REPLACE, actions.SPELL)]
    write_graph(
        folder / GRAPH_FILE,
        weights,
        vocabulary,
        picking_labels,
        int8=int8,
        on_layer=lambda share: progress(task, share),
    )
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    # Outside the graph, the table can be memory-mapped: a document needs few of its rows.
    np.save(folder / SUBWORDS_FILE, weights["subwords"].astype(np.float16))
    np.save(folder / POSITIONS_FILE, weights["positions"])
    progress(task, 1)
