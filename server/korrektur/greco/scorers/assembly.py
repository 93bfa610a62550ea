"""Turns a scorer of either kind into the files that inference reads, and opens them."""

import hashlib
from functools import partial
from pathlib import Path

from korrektur.files import checksum
from korrektur.greco.scorers import builtin, deberta
from korrektur.progress import Progress
from korrektur.runtime.devices import Device
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import WEIGHTS_FILE, ScorerManifest

_LAYOUT = "1"  # a new value makes every cache assemble its models again


def assembly_digest(manifest: ScorerManifest) -> str:
    # An installed model's weights are too large to read at every start.
    own = manifest.checksums.values() or [checksum(manifest.folder / WEIGHTS_FILE)]
    base = manifest.base.weights.sha256 if manifest.base else ""
    return hashlib.sha256(" ".join([_LAYOUT, base, *own]).encode()).hexdigest()[:16]


def assemble(manifest: ScorerManifest, base: BaseFiles | None, folder: Path, progress: Progress, *, int8: bool) -> None:
    report = partial(progress, f"Preparing {manifest.name}")
    report(0)
    if base:
        builtin.assemble(manifest.folder / WEIGHTS_FILE, base, folder, report, int8=int8)
    else:
        deberta.assemble(manifest.folder, folder, report, int8=int8)
    report(1)


def open_scorer(
    manifest: ScorerManifest, folder: Path, device: Device
) -> builtin.BuiltinScorer | deberta.DebertaScorer:
    if manifest.base:
        return builtin.BuiltinScorer(folder, device, manifest.caution, manifest.tolerance)
    return deberta.DebertaScorer(folder, device)
