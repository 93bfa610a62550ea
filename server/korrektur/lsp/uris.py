"""The file that a document is, or is a part of."""

from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pygls.uris import to_fs_path

_CELL_SCHEME = "vscode-notebook-cell"
_LOCAL_NOTEBOOK = b64encode(b"file").decode()  # a cell's fragment ends with its notebook's scheme


def whole_of(uri: str) -> str:
    """For a cell, its notebook's URI. Any other stays as it is."""
    if not uri.startswith(f"{_CELL_SCHEME}:"):
        return uri
    _, host, path, _, fragment = urlsplit(uri)
    if not path.startswith("/"):
        return f"untitled:{path}"
    # In a remote window, the host is the one that the server runs on.
    return f"file://{host if unquote(fragment).endswith(_LOCAL_NOTEBOOK) else ''}{path}"


def path_of(uri: str) -> Path | None:
    whole = whole_of(uri)
    path = to_fs_path(whole) if whole.startswith("file:") else None
    return Path(path) if path else None
