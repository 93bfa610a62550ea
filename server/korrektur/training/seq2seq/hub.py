"""Downloads those files of a checkpoint on the Hugging Face hub that Korrektur reads, and no code."""

import json
from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, list_repo_files
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError, RemoteEntryNotFoundError
from huggingface_hub.utils import logging as hub_logging

from korrektur.correctors.seq2seq.config import CONFIG_FILE, read_config
from korrektur.errors import KorrekturError, first_line

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
INDEX_SUFFIX = ".index.json"
TOKENIZER_FILES = ("tokenizer_config.json", "tokenizer.json", "spiece.model")


def fetch_checkpoint(repository: str, *, download: bool) -> Path:
    """Its folder in the hub's cache."""
    obstacle = _obstacle(repository) if download else "the setting `download` is false"
    download = not obstacle  # an earlier download may still serve
    config = _fetch(repository, CONFIG_FILE, download)
    if not config:
        raise _unavailable(repository, obstacle or f"it has no {CONFIG_FILE}")
    read_config(config)  # an unknown architecture is refused before its weights are fetched
    fetch_tokenizer(repository, download=download)
    for name in WEIGHT_FILES:
        if _fetch(repository, name, download):
            return config.parent
        if index := _fetch(repository, name + INDEX_SUFFIX, download):
            for shard in shard_names(index):
                _fetch(repository, shard, download)
            return config.parent
    if obstacle:
        raise _unavailable(repository, obstacle)
    names = _list(repository)
    if len(states := [name for name in names if name.endswith(".pt")]) != 1:
        raise KorrekturError(f"{repository} has no {' or '.join(WEIGHT_FILES)}; it has: {', '.join(names)}")
    _fetch(repository, states[0], download)
    return config.parent


def fetch_tokenizer(repository: str, *, download: bool) -> Path | None:
    found = [_fetch(repository, name, download) for name in TOKENIZER_FILES]
    return next((path.parent for path in found if path), None)


def fetch_file(repository: str, name: str, *, download: bool) -> Path:
    obstacle = _obstacle(repository) if download else "the setting `download` is false"
    if path := _fetch(repository, name, not obstacle):
        return path
    raise KorrekturError(f"{name} of {repository} cannot be downloaded: {obstacle or 'there is no such file'}")


def shard_names(index: Path) -> list[str]:
    try:
        return sorted({Path(name).name for name in json.loads(index.read_bytes())["weight_map"].values()})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise KorrekturError(f"{index}: not an index of weight files") from error


def _obstacle(repository: str) -> str | None:
    """Offline, this fails at once, where a download would retry for half a minute."""
    try:
        get_hf_file_metadata(hf_hub_url(repository, CONFIG_FILE))
    except HFValidationError as error:
        raise KorrekturError(f"{repository}: not a folder, a known model or an id on the hub") from error
    except HfHubHTTPError as error:  # a busy hub is left to the download, which retries
        return None if error.response.status_code == 429 or error.response.is_server_error else _cause(error)
    except Exception as error:  # the client lets through the errors of whichever transport it uses
        return _cause(error)
    return None


def _fetch(repository: str, name: str, download: bool) -> Path | None:
    hub_logging.set_verbosity_error()
    try:
        return Path(hf_hub_download(repository, name, local_files_only=not download))
    except RemoteEntryNotFoundError:
        return None
    except Exception as error:
        if isinstance(error, LocalEntryNotFoundError) and not download:
            return None
        raise _unavailable(repository, _cause(error)) from error


def _cause(error: Exception) -> str:
    return first_line(error.__cause__ or error).rstrip(".")


def _unavailable(repository: str, cause: str) -> KorrekturError:
    return KorrekturError(
        f"{repository}: not a folder, and cannot be downloaded: {cause}. Check the name and your connection, "
        "or download it elsewhere and give its folder."
    )


def _list(repository: str) -> list[str]:
    try:
        return list_repo_files(repository)
    except Exception:  # a mirror may serve files and no listings
        return [CONFIG_FILE]
