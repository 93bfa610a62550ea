"""The models beside the built-in ones: those that the user has installed, and the published ones that we know."""

import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.files import data_folder
from korrektur.runtime.devices import is_thorough
from korrektur.runtime.manifests import (
    CombinerManifest,
    CorrectorManifest,
    InstalledManifest,
    Manifest,
    ScorerManifest,
    Seq2SeqManifest,
    builtin_folder,
    builtin_manifests,
    model_folders,
    read_manifest,
)
from korrektur.settings import Settings

_NAME = re.compile(r"\w[\w.+-]{0,99}")


def installed_folder() -> Path:
    return data_folder() / "models"


def installed_names() -> list[str]:
    return [folder.name for folder in model_folders(installed_folder())]


def installed_manifest(name: str) -> InstalledManifest:
    try:
        manifest = read_manifest(installed_folder() / name)
        return manifest if manifest.kind == "scorer" else read_seq2seq_manifest(manifest.folder)
    except KorrekturError as error:
        raise KorrekturError(f"{error}. Mend it, or run: korrektur models remove {name}") from error


def find_manifest(name: str) -> Manifest:
    """Of a model that is built in or installed."""
    if name in installed_names():
        return installed_manifest(name)
    if manifest := builtin_manifests().get(name):
        return manifest
    if name in published_manifests():
        raise KorrekturError(f"{name} is not installed; run: korrektur models install {name}")
    raise KorrekturError(f"{name}: no such model; `korrektur models list` shows them")


def correctors(language: str) -> dict[str, CorrectorManifest]:
    manifests = [*builtin_manifests().values(), *map(installed_manifest, installed_names())]
    return {it.name: it for it in manifests if it.reads(language) and isinstance(it, CorrectorManifest)}


def combiner(language: str, systems: Collection[str] = (), *, commercial: bool) -> CombinerManifest:
    """A language has two, of which one is for commercial use. Correctors that are named get the one that knows most."""
    both = [it for it in builtin_manifests().values() if it.kind == "combiner" and it.language == language]
    allowed = (it for it in both if it.commercial or not commercial)
    return max(allowed, key=lambda it: (len({*systems} & {*it.correctors}), not it.commercial))


def chosen_correctors(language: str, systems: Collection[str], settings: Settings) -> list[CorrectorManifest]:
    """Without `systems`, they are the combiner's, and the installed ones that are on and allowed."""
    known, installed = correctors(language), installed_names()
    on = (it for it in known.values() if it.name in installed and it.kind == "seq2seq" and it.default)
    added = [it.name for it in on if it.commercial or not settings.commercial]
    usual = combiner(language, commercial=settings.commercial)
    names = systems or [*usual.chosen(thorough=is_thorough(settings)), *added]
    for name in names:
        check_licence(known[name], settings)
    return [known[name] for name in sorted(set(names))]


def check_licence(manifest: Manifest, settings: Settings) -> None:
    if settings.commercial and not manifest.commercial:
        raise KorrekturError(
            f"the setting `commercial` rules out {manifest.name}, whose licence is: {manifest.licence}"
        )


def scorers_of(combiner: CombinerManifest, settings: Settings) -> tuple[ScorerManifest | None, ScorerManifest | None]:
    """The one that gives it evidence, and the one that gives a second opinion."""
    is_asked = combiner.second_opinion and is_thorough(settings)
    return (
        scorer(combiner.language) if combiner.scorer else None,
        scorer(combiner.language, combiner.second_opinion) if is_asked else None,
    )


def scorer(language: str, name: str = "", *, largest: bool = False) -> ScorerManifest:
    """Unless one is named, an installed scorer takes the place of the built-in ones."""
    if not name:
        installed = map(installed_manifest, installed_names())
        defaults = (it for it in installed if it.kind == "scorer" and it.reads(language) and it.default)
        return next(defaults, builtin_scorer(language, largest=largest))
    manifest = find_manifest(name)
    if manifest.kind != "scorer" or not manifest.reads(language):
        raise KorrekturError(f"{name} is not a scorer for {language}; {builtin_scorer(language).name} is")
    return manifest


def builtin_scorer(language: str, *, largest: bool = False) -> ScorerManifest:
    scorers = (it for it in builtin_manifests().values() if it.kind == "scorer" and it.reads(language))
    return sorted(scorers, key=lambda it: it.base.size if it.base else 0)[-1 if largest else 0]


def published_manifests() -> dict[str, Seq2SeqManifest]:
    return {folder.name: read_seq2seq_manifest(folder) for folder in model_folders(builtin_folder() / "published")}


def read_seq2seq_manifest(folder: Path) -> Seq2SeqManifest:
    manifest = read_manifest(folder)
    if manifest.kind != "seq2seq":
        raise KorrekturError(
            f"{folder}: a {manifest.kind}; only T5, mT5, ByT5 and NorT5 correctors, and scorers, can be installed"
        )
    return manifest


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise KorrekturError(f"“{name}” cannot name a model: give --name a name of letters, digits and hyphens")
    if name.lower() in builtin_manifests():
        raise KorrekturError(f"{name} is a built-in model: give another name with --name")


@contextmanager
def installing(name: str) -> Iterator[Path]:
    """Yields an empty folder of this name, which takes the place of any model so named if all goes well."""
    target = installed_folder() / name
    with _workshop() as workshop:
        (draft := workshop / "new" / name).mkdir(parents=True)
        yield draft
        if target.exists():
            target.rename(workshop / "old")
        draft.rename(target)


def remove(name: str) -> None:
    from korrektur.runtime import store

    if name not in installed_names():
        cause = "built in, and cannot be removed" if name in builtin_manifests() else "not installed"
        raise KorrekturError(f"{name} is {cause}")
    with _workshop() as workshop:
        (installed_folder() / name).rename(workshop / "old")
    store.discard_entries(name)


@contextmanager
def _workshop() -> Iterator[Path]:
    """A folder for unfinished work, which one process has at a time. It also clears what a killed one left."""
    from filelock import FileLock

    workshop = data_folder() / "unfinished"
    try:
        installed_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(data_folder() / "models.lock"):
            shutil.rmtree(workshop, ignore_errors=True)
            workshop.mkdir()
            try:
                yield workshop
            finally:
                shutil.rmtree(workshop, ignore_errors=True)
    except OSError as error:
        raise KorrekturError(f"{error.filename or installed_folder()}: {error.strerror or error}") from error
