"""Opens a neural model from the store. Its first use downloads its base and assembles it."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from korrektur.correctors.seq2seq import assembly as seq2seq_assembly
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger import assembly as tagger_assembly
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import Edit
from korrektur.engine.parity import gpu_fault
from korrektur.errors import KorrekturError, first_line
from korrektur.greco.quality import Scorer
from korrektur.greco.scorers import assembly as scorer_assembly
from korrektur.greco.scorers.guidance import LEAST_SUPPORT, GuidedScorer
from korrektur.languages.language import Language
from korrektur.progress import Progress
from korrektur.runtime import store
from korrektur.runtime.devices import Device, choose_device, give_up_cuda
from korrektur.runtime.download import fetch_base
from korrektur.runtime.excerpts import kept_rows
from korrektur.runtime.manifests import (
    WEIGHTS_FILE,
    NeuralManifest,
    ScorerManifest,
    TaggerManifest,
    builtin_manifest,
)
from korrektur.settings import Settings

logger = logging.getLogger(__name__)


class _Model(Protocol):
    provider: str


Model = TypeVar("Model", bound=_Model)

_in_use: WeakValueDictionary[tuple[Path, Device], Any] = WeakValueDictionary()
"""Two written standards share a tagger, and so its memory."""


def store_key(manifest: NeuralManifest, device: Device) -> store.Key:
    try:
        if manifest.kind == "tagger":
            digest = tagger_assembly.assembly_digest(manifest)
        elif manifest.kind == "scorer":
            digest = scorer_assembly.assembly_digest(manifest)
        else:
            digest = seq2seq_assembly.assembly_digest(manifest)
    except OSError as error:
        raise KorrekturError(f"{error.filename}: {error.strerror}") from error
    return store.Key(manifest.name, "int8" if is_int8(manifest, device) else "float32", digest)


def prepare(manifest: NeuralManifest, device: Device, settings: Settings, progress: Progress) -> Path:
    """The folder of the assembled model."""

    def build(folder: Path) -> None:
        int8 = is_int8(manifest, device)
        base = None
        if manifest.base:
            rows = kept_rows(manifest.folder / WEIGHTS_FILE) if manifest.base.excerpt else []
            base = fetch_base(manifest.base, download=settings.download, progress=progress, rows=rows)
        if manifest.kind == "seq2seq":
            seq2seq_assembly.assemble(manifest, base, folder, progress, int8=int8)
        elif manifest.kind == "scorer":
            scorer_assembly.assemble(manifest, base, folder, progress, int8=int8)
        elif base:
            tagger_assembly.assemble(manifest, base, folder, progress, int8=int8)

    return store.ensure_entry(store_key(manifest, device), build, progress)


def load_model(
    kind: Callable[[Path, Device], Model], manifest: NeuralManifest, settings: Settings, progress: Progress
) -> Model:
    device = choose_device(settings)
    folder = prepare(manifest, device, settings, progress)
    if device.name == "cuda" and (fault := gpu_fault(manifest, folder, device)):
        give_up_cuda(fault)
        return load_model(kind, manifest, settings, progress)
    try:
        model: Model = _in_use.get((folder, device)) or kind(folder, device)
    except KorrekturError as error:
        raise KorrekturError(f"{manifest.name}: {error}") from error
    except Exception as error:  # each of the readers has errors of its own
        cause = first_line(error)
        raise KorrekturError(f"{folder}: cannot be loaded; delete it to have it made again. {cause}") from error
    _in_use[folder, device] = model
    logger.info("%s runs on %s, in %s.", manifest.name, model.provider, folder.parent.name)
    return model


@contextmanager
def loading_the_parser(language: Language) -> Iterator[None]:
    """spaCy's import keeps Python busy, and ONNX Runtime's loading does not, so they run side by side."""
    with ThreadPoolExecutor(1) as beside:
        annotator = beside.submit(getattr, language, "annotator")
        yield
        annotator.result()


def load_scorer(manifest: ScorerManifest, settings: Settings, progress: Progress) -> Scorer:
    return load_model(partial(scorer_assembly.open_scorer, manifest), manifest, settings, progress)


def load_guided_scorer(manifest: ScorerManifest, language: Language, settings: Settings, progress: Progress) -> Scorer:
    """For other systems' outputs. Among our own correctors, ESC already weighs the tagger's confidence."""
    scorer = load_scorer(manifest, settings, progress)
    if not manifest.guidance:
        return scorer
    own = builtin_manifest(f"{manifest.language}-tagger", TaggerManifest)
    guide = own.in_standard(language.code).making_nothing(LEAST_SUPPORT)
    speller = Speller(guide.its_speller(), language.lexicon, None)
    tagger = Tagger(guide, load_model(TaggerModel, guide, settings, progress), language.lexicon, speller)

    def edits(sources: list[str]) -> list[list[Edit]]:
        return [[it.edit for it in candidates or ()] for candidates in tagger.propose(sources)]

    return GuidedScorer(scorer, edits, manifest.guidance)


def is_int8(manifest: NeuralManifest, device: Device) -> bool:
    return device.takes_int8 and (manifest.kind == "tagger" or manifest.int8)
