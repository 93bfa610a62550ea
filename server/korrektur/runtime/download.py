"""Fetches a base model from the Hugging Face hub, and checks its hashes."""

from pathlib import Path
from typing import Any, NamedTuple

from korrektur.errors import KorrekturError, first_line
from korrektur.files import checksum
from korrektur.progress import Progress
from korrektur.runtime.manifests import Base, BaseFile

_WEIGHTS = "model.safetensors"
_TOKENIZER = "tokenizer.json"


class BaseFiles(NamedTuple):
    weights: Path
    tokenizer: Path


def is_downloaded(base: Base) -> bool:
    return all(_cached(base, name) for name in (_WEIGHTS, _TOKENIZER))


def fetch_base(base: Base, *, download: bool, progress: Progress) -> BaseFiles:
    """The base's files in the hub's cache, which other programs share."""

    def fetch(name: str, expected: BaseFile) -> Path:
        path = _cached(base, name)
        if path and _is_intact(path, expected):
            return path
        if path:
            path.resolve().unlink()
            path.unlink(missing_ok=True)
        if not download:
            raise KorrekturError(
                f"{base} is needed, but the setting `download` is false. Set it to true for one run, "
                f"or run: {_manual_download(base)}"
            )
        path = _download(base, name, progress)
        if not _is_intact(path, expected):
            raise KorrekturError(f"{path}: the download has the wrong checksum. Check your proxy and try again.")
        return path

    tokenizer = fetch(_TOKENIZER, base.tokenizer)
    return BaseFiles(fetch(_WEIGHTS, base.weights), tokenizer)


def _cached(base: Base, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(base.repository, name, revision=base.revision)
    return Path(found) if isinstance(found, str) else None


def _is_intact(path: Path, expected: BaseFile) -> bool:
    return checksum(path) == expected.sha256


def _manual_download(base: Base) -> str:
    return f"hf download {base.repository} {_WEIGHTS} {_TOKENIZER} --revision {base.revision}"


def _download(base: Base, name: str, progress: Progress) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils import logging as hub_logging
    from tqdm import tqdm

    task = f"Downloading {base}"
    received = 0 if name == _TOKENIZER else base.tokenizer.size

    class Meter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += int(n or 0)
            progress(task, min(received / base.size, 0.999))

    # The hub client logs each retry and advice on tokens; its failure is reported below, once.
    hub_logging.set_verbosity_error()
    try:
        # Offline, this fails at once, where the download would retry for half a minute.
        get_hf_file_metadata(hf_hub_url(base.repository, name, revision=base.revision))
        path = hf_hub_download(base.repository, name, revision=base.revision, tqdm_class=Meter)
    except Exception as error:  # the client lets through the errors of whichever transport it uses
        cause = first_line(error.__cause__ or error).rstrip(".")
        raise KorrekturError(
            f"cannot download {base}: {cause}. Connect to the internet and try again; it is needed only once. "
            f"Or copy the Hugging Face cache from a computer that has run: {_manual_download(base)}"
        ) from error
    if name == _WEIGHTS:
        # A process that was killed while downloading leaves its part behind.
        for leftover in Path(path).resolve().parent.glob(f"{base.weights.sha256}*.incomplete"):
            leftover.unlink(missing_ok=True)
        progress(task, 1)
    return Path(path)
