"""Only the embeddings that a model keeps are fetched, and they are verified all the same."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load, save, save_file

from korrektur.encoder.base_model import read_weights
from korrektur.errors import KorrekturError
from korrektur.runtime.excerpts import Excerpter, digest_of_rows, kept_rows
from korrektur.runtime.manifests import WEIGHTS_FILE, builtin_manifests, read_manifest
from korrektur.training.excerpt import record_excerpt
from support import tiny

ROWS = np.array([0, 1, 2, 5, 255, 260], np.int32)
TABLE = np.arange(600 * 1000, dtype=np.float32).reshape(600, 1000)
FILE = save({"before": np.ones(3, np.int8), "table": TABLE, "z": np.arange(5.0)}, {"format": "pt"})
FETCH = """
import sys
from pathlib import Path
from korrektur import KorrekturError
from korrektur.progress import silent
from korrektur.runtime import download, excerpts, manifests

download._SECONDS_BEFORE_RETRIES = (0, 0)
folder = Path(sys.argv[1])
base, rows = manifests.read_manifest(folder).base, excerpts.kept_rows(folder / manifests.WEIGHTS_FILE)
try:
    print(download.fetch_base(base, download=sys.argv[2] == "download", progress=silent, rows=rows).weights, end="")
except KorrekturError as error:
    sys.exit(str(error))
assert download.is_downloaded(base)
"""


def excerpt_of(content, rows):
    excerpter = Excerpter(lambda span: content[span.start : span.end], len(content), "table", rows)
    parts, counts = zip(*excerpter.parts(), strict=True)
    assert sum(counts) == excerpter.bytes_to_read
    return b"".join(parts)


@settings(max_examples=30)
@given(st.sets(st.integers(0, len(TABLE) - 1), min_size=1).map(sorted))
def test_an_excerpt_has_the_kept_rows_and_every_other_tensor(rows):
    tensors, expected = load(excerpt_of(FILE, rows)), load(FILE) | {"table": TABLE[rows]}
    assert tensors.keys() == expected.keys() and all(np.array_equal(tensors[it], expected[it]) for it in expected)


@pytest.mark.parametrize(
    "content",
    [b"<html>Please log in</html>", FILE[:-9], FILE.replace(b"table", b"other"), FILE.replace(b"[600,", b"[0  ,")],
    ids=["a web page", "cut short", "no table", "no rows"],
)
def test_a_wrong_header_is_refused(content):
    with pytest.raises(KorrekturError, match="wrong header"):
        excerpt_of(content, [1])


def test_each_builtin_model_that_drops_rows_has_their_excerpt():
    """`korrektur train` writes it in the manifest, which must be copied with the weights."""
    for manifest in (it for it in builtin_manifests().values() if it.kind in ("tagger", "scorer")):
        rows, excerpt = kept_rows(manifest.folder / WEIGHTS_FILE), manifest.base.excerpt
        assert (excerpt and excerpt.rows) == (digest_of_rows(rows) if rows else None), manifest.name


@pytest.fixture
def model(tiny_base, tmp_path):
    folder = tiny.write_manifest(tmp_path / "model", tiny_base)
    save_file({"pieces": ROWS}, folder / WEIGHTS_FILE)
    (tmp_path / "whole").write_bytes(tiny_base["model.safetensors"])
    record_excerpt(folder, tmp_path / "whole")
    return folder


@pytest.fixture
def fetch(hub, model):
    def fetch(mode="download"):
        env = os.environ | hub.environment | {"HF_TOKEN": "made-up"}
        result = subprocess.run([sys.executable, "-c", FETCH, model, mode], env=env, capture_output=True, text=True)
        return result.stderr if result.returncode else Path(result.stdout)

    return fetch


def test_less_is_fetched_from_where_the_hub_points_and_the_weights_are_the_same(fetch, hub, model, tiny_base, tmp_path):
    with tiny.Hub(tiny_base, tmp_path) as content_server:
        hub.content_server = content_server.environment["HF_ENDPOINT"]
        content_server.refusals["GET"] = [503]
        path = fetch()
    own, whole = read_weights(path, ROWS), read_weights(tmp_path / "whole", ROWS)
    assert own.keys() == whole.keys() and all(np.array_equal(own[it], whole[it]) for it in whole)
    spans, tokens = zip(*content_server.ranges, strict=True)
    assert sum(map(len, spans[2:])) == read_manifest(model).base.excerpt.download
    assert sum(map(len, spans)) < len(tiny_base["model.safetensors"]) - 60_000
    assert set(tokens) == {None} and not hub.downloads
    assert fetch("forbidden") == path


def test_a_changed_row_is_refused_and_nothing_is_kept(fetch, hub, tiny_base, tmp_path):
    row = load(content := tiny_base["model.safetensors"])["roberta.embeddings.word_embeddings.weight"][255].tobytes()
    hub.files["model.safetensors"] = content.replace(row, row[::-1])
    assert "wrong checksum" in fetch()
    assert [it for it in tmp_path.rglob("excerpts/*") if it.suffix != ".lock"] == []


def test_a_server_without_ranges_sends_the_whole(fetch, hub, tiny_base):
    hub.takes_ranges = False
    assert fetch().read_bytes() == tiny_base["model.safetensors"]


def test_weights_that_keep_other_rows_than_the_manifest_says_get_the_whole(fetch, hub, model, tiny_base):
    save_file({"pieces": ROWS[:-1]}, model / WEIGHTS_FILE)
    assert fetch().read_bytes() == tiny_base["model.safetensors"] and not hub.ranges
