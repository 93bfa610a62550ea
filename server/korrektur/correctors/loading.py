"""Opens a neural model from the store. Its first use downloads its base and assembles it."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar

from korrektur.correctors.seq2seq import assembly as seq2seq_assembly
from korrektur.correctors.tagger import assembly as tagger_assembly
from korrektur.errors import KorrekturError, first_line
from korrektur.progress import Progress
from korrektur.runtime import store
from korrektur.runtime.devices import Device, choose_device
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import NeuralManifest
from korrektur.settings import Settings

logger = logging.getLogger(__name__)


class _Model(Protocol):
    provider: str


Model = TypeVar("Model", bound=_Model)


def store_key(manifest: NeuralManifest, device: Device) -> store.Key:
    try:
        if manifest.kind == "tagger":
            digest = tagger_assembly.assembly_digest(manifest)
        else:
            digest = seq2seq_assembly.assembly_digest(manifest)
    except OSError as error:
        raise KorrekturError(f"{error.filename}: {error.strerror}") from error
    return store.Key(manifest.name, "int8" if is_int8(manifest, device) else "float32", digest)


def load_model(
    kind: Callable[[Path, Device], Model], manifest: NeuralManifest, settings: Settings, progress: Progress
) -> Model:
    device = choose_device(settings)

    def build(folder: Path) -> None:
        int8 = is_int8(manifest, device)
        if manifest.kind == "tagger":
            files = fetch_base(manifest.base, download=settings.download, progress=progress)
            tagger_assembly.assemble(manifest, files, folder, progress, int8=int8)
        else:
            base = fetch_base(manifest.base, download=settings.download, progress=progress) if manifest.base else None
            seq2seq_assembly.assemble(manifest, base, folder, progress, int8=int8)

    folder = store.ensure_entry(store_key(manifest, device), build, progress)
    try:
        model = kind(folder, device)
    except KorrekturError as error:
        raise KorrekturError(f"{manifest.name}: {error}") from error
    except Exception as error:  # each of the readers has errors of its own
        cause = first_line(error)
        raise KorrekturError(f"{folder}: cannot be loaded; delete it to have it made again. {cause}") from error
    logger.info("%s runs on %s, in %s.", manifest.name, model.provider, folder.parent.name)
    return model


def is_int8(manifest: NeuralManifest, device: Device) -> bool:
    return device.takes_int8 and (manifest.kind == "tagger" or manifest.int8)
