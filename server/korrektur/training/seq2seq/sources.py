"""Works out what a name, a hub id or a folder stands for, and reads the model there."""

from pathlib import Path

from tokenizers import Tokenizer

from korrektur.correctors.seq2seq.config import CONFIG_FILE
from korrektur.errors import KorrekturError
from korrektur.progress import Progress
from korrektur.runtime.catalogue import published_manifests, read_seq2seq_manifest
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import MANIFEST_FILE, Seq2SeqManifest
from korrektur.training.seq2seq.checkpoints import Checkpoint, read_checkpoint
from korrektur.training.seq2seq.hub import fetch_checkpoint
from korrektur.training.seq2seq.tokenizer_files import read_tokenizer


def known_manifest(source: str, name: str = "") -> Seq2SeqManifest | None:
    """The folder's own manifest, or that of the published checkpoint which `source` or `name` names."""
    if (Path(source) / MANIFEST_FILE).is_file():
        return read_seq2seq_manifest(Path(source))
    names = {source.lower(), name.lower()}
    return next(
        (known for known in published_manifests().values() if names & {known.name, known.repository.lower()}), None
    )


def read_source(
    source: str, tokenizer_repository: str, progress: Progress, *, download: bool
) -> tuple[Checkpoint, Tokenizer | None]:
    folder = Path(source)
    if folder.is_file():
        raise KorrekturError(f"{source}: a file; give the folder that holds it and its {CONFIG_FILE}")
    if any(folder.glob("checkpoint.bin")):
        raise KorrekturError(
            f"{source}: a folder; to install GRECO's scorer, give its file, {folder / 'checkpoint.bin'}"
        )
    manifest = known_manifest(source)
    if not folder.is_dir():
        folder = fetch_checkpoint(manifest.repository if manifest else source, download=download)
    if manifest and manifest.base:
        base = fetch_base(manifest.base, download=download, progress=progress)
        return read_checkpoint(folder, base.weights), Tokenizer.from_file(str(base.tokenizer))
    checkpoint = read_checkpoint(folder)
    return checkpoint, read_tokenizer(folder, checkpoint.config, tokenizer_repository, download=download)
