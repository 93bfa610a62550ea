"""Joins a tagger's own weights with its base and its gate, into the files that inference reads."""

import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import INVENTORY_FILE, Inventory
from korrektur.encoder.base_model import picker_start, word_embeddings
from korrektur.encoder.inputs import EncoderInputs, join_with_base
from korrektur.progress import Progress
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, GateManifest, TaggerManifest, builtin_manifest

GRAPH_FILE = "model.onnx"
EXIT_FILE = "exit-{}.onnx"

_LAYOUT = "2"  # a new value makes every cache assemble its models again


def gate_of(manifest: TaggerManifest) -> GateManifest | None:
    return builtin_manifest(manifest.gate, GateManifest) if manifest.gate else None


def assembly_digest(manifest: TaggerManifest) -> str:
    digest = hashlib.sha256((_LAYOUT + manifest.base.weights.sha256).encode())
    for name in (WEIGHTS_FILE, INVENTORY_FILE):
        digest.update((manifest.folder / name).read_bytes())
    if gate := gate_of(manifest):
        digest.update((gate.folder / WEIGHTS_FILE).read_bytes())
    return digest.hexdigest()[:16]


def assemble(
    manifest: TaggerManifest, base: BaseFiles, folder: Path, progress: Progress, *, int8: bool, cuts: Sequence[int] = ()
) -> None:
    """The layers are cut at the gate's exits, or else at `cuts`. A GPU, which has no int8, reads them all at once."""
    from korrektur.correctors.tagger.graph import ExitGraph, TaggerGraph

    report = partial(progress, f"Preparing {manifest.name}")
    report(0)
    weights = join_with_base(manifest.folder / WEIGHTS_FILE, base, folder)
    weights = picker_start(weights) | weights
    if int8 and (gate := gate_of(manifest)):
        weights |= {name: it.astype(np.float32) for name, it in load_file(gate.folder / WEIGHTS_FILE).items()}
        cuts = sorted(gate.exits)
    for first, end in pairwise([0, *cuts]):
        ExitGraph(folder / EXIT_FILE.format(end), weights, int8).write(range(first, end), report)
    inventory = Inventory.load(manifest.folder)
    vocabulary = word_embeddings(weights["subwords"], inventory.word_pieces(EncoderInputs(folder).subwords))
    picking_labels = [inventory.label_ids[label] for label in (actions.REPLACE, actions.SPELL)]
    TaggerGraph(folder / GRAPH_FILE, weights, int8).write(max(cuts, default=0), vocabulary, picking_labels, report)
    report(1)
