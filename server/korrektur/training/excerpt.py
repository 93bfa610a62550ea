"""Writes in a trained model's manifest what a user needs to fetch only the embeddings that it keeps."""

import hashlib
import threading
from pathlib import Path

import tomlkit

from korrektur.edits import Span
from korrektur.files import replacing
from korrektur.runtime.excerpts import Excerpter, digest_of_rows, kept_rows
from korrektur.runtime.manifests import MANIFEST_FILE, WEIGHTS_FILE, Excerpt

_EMBEDDINGS = "roberta.embeddings.word_embeddings.weight"


def record_excerpt(folder: Path, base_weights: Path) -> None:
    """`base_weights` is the whole file."""
    path = folder / MANIFEST_FILE
    manifest = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
    base = manifest["base"]
    assert isinstance(base, dict)
    if rows := kept_rows(folder / WEIGHTS_FILE):
        base["excerpt"] = tomlkit.inline_table()
        base["excerpt"].update(_excerpt(base_weights, rows).model_dump())
    else:
        base.pop("excerpt", None)
    with replacing(path) as draft:
        draft.write_text(tomlkit.dumps(manifest), encoding="utf-8")


def _excerpt(weights: Path, rows: list[int]) -> Excerpt:
    digest, lock = hashlib.sha256(), threading.Lock()
    with weights.open("rb") as file:

        def read(span: Span) -> bytes:
            with lock:
                file.seek(span.start)
                return file.read(span.end - span.start)

        excerpter = Excerpter(read, weights.stat().st_size, _EMBEDDINGS, rows)
        for part, _ in excerpter.parts():
            digest.update(part)
    return Excerpt(
        table=_EMBEDDINGS, rows=digest_of_rows(rows), sha256=digest.hexdigest(), download=excerpter.bytes_to_read
    )
