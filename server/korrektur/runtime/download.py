"""Fetches a base model from the Hugging Face hub, and checks its hashes."""

import errno
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock

from korrektur.errors import KorrekturError, first_line
from korrektur.files import checksum
from korrektur.progress import Progress
from korrektur.runtime.excerpts import Excerpter, digest_of_rows
from korrektur.runtime.manifests import Base, BaseFile, Excerpt

_WEIGHTS = "model.safetensors"
_TOKENIZER = "tokenizer.json"
_SECONDS_BEFORE_RETRIES = (1, 2, 4, 8)
_SECONDS_UNTIL_ABANDONED = 600
_SECONDS_OF_QUICK_FAILURE = 0.9
_PAUSE_PER_WAIT = 30
_LONGEST_PAUSE = 300
_WRONG_CHECKSUM = "the download has the wrong checksum"

Fetched = TypeVar("Fetched", bound=Path | None)


@dataclass
class _Outage:
    """A hub that kept us waiting in vain is left alone for a while, so that not every model and file waits for it."""

    until: float = -math.inf
    advice: str = ""


_outage = _Outage()


class BaseFiles(NamedTuple):
    weights: Path
    tokenizer: Path


def is_downloaded(base: Base) -> bool:
    has_weights = _cached(base, _WEIGHTS) or (base.excerpt and _excerpt_path(base, base.excerpt).is_file())
    return bool(has_weights and _cached(base, _TOKENIZER))


def fetch_base(base: Base, *, download: bool, progress: Progress, rows: Sequence[int] = ()) -> BaseFiles:
    """The base's files in the hub's cache, which other programs share.

    A caller that needs only some `rows` of the embeddings may get the weights' excerpt.
    """
    if not base.excerpt or base.excerpt.rows != digest_of_rows(rows) or _cached(base, _WEIGHTS):
        base = base.whole

    def fetch(name: str, expected: BaseFile) -> Path:
        path = _cached(base, name)
        if path and _is_intact(path, expected):
            return path
        if path:
            path.resolve().unlink()
            path.unlink(missing_ok=True)
        _require_leave(base, download)
        path = _download(base, name, progress, partial(_fetch, base, name))
        if not _is_intact(path, expected):
            raise KorrekturError(f"{path}: {_WRONG_CHECKSUM}. Check your proxy and try again.")
        return path

    tokenizer = fetch(_TOKENIZER, base.tokenizer)
    excerpt = _fetch_excerpt(base, base.excerpt, rows, download, progress) if base.excerpt else None
    base = base.whole
    return BaseFiles(excerpt or fetch(_WEIGHTS, base.weights), tokenizer)


def _require_leave(base: Base, download: bool) -> None:
    if not download:
        raise KorrekturError(
            f"{base} is needed, but the setting `download` is false. Set it to true for one run, "
            f"or run: {_manual_download(base)}"
        )


def _fetch_excerpt(
    base: Base, excerpt: Excerpt, rows: Sequence[int], download: bool, progress: Progress
) -> Path | None:
    """None if the server has no byte ranges."""
    from huggingface_hub import hf_hub_url

    from korrektur.runtime.ranges import NoRangesError, RangeReader

    path = _excerpt_path(base, excerpt)

    def write(report: Callable[[int], None]) -> Path | None:
        _require_hub(base, _WEIGHTS)
        read = RangeReader(hf_hub_url(base.repository, _WEIGHTS, revision=base.revision), _SECONDS_BEFORE_RETRIES)
        draft, received = path.with_suffix(".incomplete"), 0
        try:
            with draft.open("wb") as file:
                for part, count in Excerpter(read, base.weights.size, excerpt.table, rows).parts():
                    file.write(part)
                    report(received := received + count)
            if checksum(draft) != excerpt.sha256:
                raise KorrekturError(_WRONG_CHECKSUM)
            return draft.replace(path)
        except NoRangesError:
            return None
        finally:
            draft.unlink(missing_ok=True)

    if path.is_file() and checksum(path) == excerpt.sha256:
        return path
    _require_leave(base, download)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):  # the tagger and the scorer share it
        is_there = path.is_file() and checksum(path) == excerpt.sha256
        return path if is_there else _download(base, _WEIGHTS, progress, write)


def _excerpt_path(base: Base, excerpt: Excerpt) -> Path:
    return _repository_folder(base) / "excerpts" / f"{excerpt.sha256}.safetensors"


def _repository_folder(base: Base) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE
    from huggingface_hub.file_download import repo_folder_name

    return Path(HF_HUB_CACHE, repo_folder_name(repo_id=base.repository, repo_type="model"))


def _cached(base: Base, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(base.repository, name, revision=base.revision)
    return Path(found) if isinstance(found, str) else None


def _is_intact(path: Path, expected: BaseFile) -> bool:
    return checksum(path) == expected.sha256


def _manual_download(base: Base) -> str:
    return f"hf download {base.repository} {_WEIGHTS} {_TOKENIZER} --revision {base.revision}"


def _download(base: Base, name: str, progress: Progress, fetch: Callable[[Callable[[int], None]], Fetched]) -> Fetched:
    from huggingface_hub.utils import logging as hub_logging

    # The hub client logs each retry and advice on tokens; its failure is reported below, once.
    hub_logging.set_verbosity_error()
    if time.monotonic() < _outage.until:
        raise _unavailable(base, _outage.advice)
    _remove_parts(base, "*.incomplete", older_than=_SECONDS_UNTIL_ABANDONED)
    task, before, last_sign_of_life = f"Downloading {base}", base.tokenizer.size * (name == _WEIGHTS), time.monotonic()

    def report(received: int) -> None:
        nonlocal last_sign_of_life
        last_sign_of_life = time.monotonic()
        progress(task, min((before + received) / base.size, 0.999))

    try:
        path = fetch(report)
    except Exception as error:  # the client lets through the errors of whichever transport it uses
        waited = time.monotonic() - last_sign_of_life
        _outage.advice = _advice(error)
        if waited > _SECONDS_OF_QUICK_FAILURE:
            _outage.until = time.monotonic() + min(waited * _PAUSE_PER_WAIT, _LONGEST_PAUSE)
        raise _unavailable(base, _outage.advice) from error
    if path and name == _WEIGHTS:
        _remove_parts(base, f"{base.weights.sha256}*.incomplete")
        progress(task, 1)
    return path


def _require_hub(base: Base, name: str) -> None:
    """Offline, this fails at once, where the download would retry for half a minute. Any answer will do."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    with suppress(HfHubHTTPError):
        get_hf_file_metadata(hf_hub_url(base.repository, name, revision=base.revision))


def _fetch(base: Base, name: str, report: Callable[[int], None]) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError

    _require_hub(base, name)
    download = partial(hf_hub_download, base.repository, name, revision=base.revision, tqdm_class=_meter(report))
    for pause in _SECONDS_BEFORE_RETRIES:
        try:
            return Path(download())
        except HfHubHTTPError as error:  # the client retries all but a server's error on the file itself
            if not error.response.is_server_error:
                raise
        time.sleep(pause)
    return Path(download())


def _meter(report: Callable[[int], None]) -> Any:
    from tqdm import tqdm

    class Meter(tqdm):  # type: ignore[type-arg]
        """Xet counts the bytes twice: as they arrive, and as they are written."""

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(disable=True)
            self._arrived = self._written = 0

        def update(self, n: float | None = 1) -> None:
            self._written += int(n or 0)
            report(max(self._arrived, self._written))

        def update_transfer(self, count: int) -> None:
            self._arrived += count
            self.update(0)

        def set_transfer_postfix_str(self, *args: Any, **kwargs: Any) -> None:
            pass

    return Meter


def _remove_parts(base: Base, pattern: str, older_than: float = -math.inf) -> None:
    """A process that was killed while downloading leaves its part behind, and the client never resumes it."""
    with suppress(OSError):
        for part in (_repository_folder(base) / "blobs").glob(pattern):
            if time.time() - part.stat().st_mtime > older_than:
                part.unlink()


def _advice(error: BaseException) -> str:
    from huggingface_hub.errors import HfHubHTTPError

    if isinstance(error, KorrekturError):
        return f"{error}. Check your proxy and try again"
    for cause in (error, error.__cause__):
        if isinstance(cause, HfHubHTTPError):
            return f"the hub answered {cause.response.status_code} {cause.response.reason_phrase}. Try again later"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EACCES, errno.EROFS):
        return f"{error.strerror}. Make room for it in the Hugging Face cache, or name another by HF_HUB_CACHE"
    return f"{first_line(error.__cause__ or error).rstrip('.')}. Connect to the internet and try again"


def _unavailable(base: Base, advice: str) -> KorrekturError:
    return KorrekturError(
        f"cannot download {base}: {advice}; it is needed only once. "
        f"Or copy the Hugging Face cache from a computer that has run: {_manual_download(base)}"
    )
