import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter

from korrektur.runtime.download import _meter
from support import tiny

# Stores a copy of the base, as a tagger's first use stores its assembled graph.
FIRST_USE = """
import shutil, sys
from pathlib import Path
from korrektur import KorrekturError
from korrektur.runtime import download, manifests, store

def progress(task, share):
    print(task, share, file=sys.stderr, flush=True)

def build(folder):
    base = manifests.read_manifest(Path(sys.argv[1])).base
    files = download.fetch_base(base, download=sys.argv[2] == "download", progress=progress)
    shutil.copy(files.weights, folder / "copy")

try:
    print(store.ensure_entry(store.Key("tiny", "int8", sys.argv[3]), build, progress) / "copy", end="")
except KorrekturError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def start(hub, tiny_base, tmp_path):
    model = tiny.write_manifest(tmp_path / "model", tiny_base)

    def start(mode="download", digest="one", env=None):
        command = [sys.executable, "-c", FIRST_USE, model, mode, digest]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=os.environ | (env or hub.environment), text=True, **pipes)

    return start


@pytest.fixture
def assert_stored(tiny_base, tmp_path):
    def assert_stored(process):
        path, log = process.communicate(timeout=60)
        assert process.returncode == 0, log
        assert (tmp_path / path).read_bytes() == tiny_base["model.safetensors"]
        return log

    return assert_stored


def test_first_use_reports_the_size_and_later_ones_need_no_hub(start, assert_stored, hub):
    assert "Downloading tests/tiny (0 MB) 1\n" in assert_stored(start())
    hub.files.clear()
    assert assert_stored(start()) == ""


def test_a_killed_download_leaves_nothing_behind(start, assert_stored, hub, tmp_path):
    hub.may_finish.clear()
    process = start()
    assert hub.halfway.wait(60)
    process.kill()
    process.communicate()
    hub.may_finish.set()
    assert_stored(start())
    assert [*tmp_path.rglob("*.incomplete"), *tmp_path.rglob("partial")] == []


def test_two_processes_download_once(start, assert_stored, hub):
    hub.may_finish.clear()
    first = start()
    assert hub.halfway.wait(60)
    second = start()
    assert second.stderr.readline().startswith("Waiting for another process")
    hub.may_finish.set()
    assert_stored(first)
    assert_stored(second)
    assert len(hub.downloads) == 1


def test_a_download_with_the_wrong_hash_is_refused_and_fetched_anew(start, assert_stored, hub, tiny_base):
    hub.files["model.safetensors"] = tiny_base["model.safetensors"][::-1]
    assert "wrong checksum" in start().communicate()[1]
    hub.files.update(tiny_base)
    assert_stored(start())


def test_download_false_asks_the_hub_for_nothing(start, hub):
    assert "`download` is false" in start("forbidden").communicate()[1]
    assert not hub.downloads


def test_offline_the_message_says_what_to_do(start, tmp_path):
    message = start(env=tiny.offline_environment(tmp_path)).communicate()[1]
    assert "Connect to the internet" in message
    assert "hf download tests/tiny" in message


def test_new_versions_need_no_download_and_two_are_kept(start, assert_stored, hub, tmp_path):
    assert_stored(start())
    assert_stored(start("forbidden", digest="two"))
    assert_stored(start("forbidden", digest="three"))
    assert {path.parent.name for path in tmp_path.rglob("copy")} == {"two", "three"}


def test_a_busy_hub_is_asked_again(start, assert_stored, hub):
    hub.refusals.update(HEAD=[429, 503], GET=[503])
    assert_stored(start())
    assert hub.refusals == {"HEAD": [], "GET": []}


def test_a_hub_that_refuses_is_not_blamed_on_the_connection(start, hub):
    hub.refusals["HEAD"] = [403] * 9
    message = start().communicate()[1]
    assert "the hub answered 403" in message and "Connect" not in message


def test_a_dead_hub_is_waited_for_once(hub, tiny_base, tmp_path):
    hub.is_silent = True
    hub.may_finish.clear()
    attempts = FIRST_USE.partition("try:")[0] + (
        "for _ in range(3):\n    try: build(None)\n    except KorrekturError as error: print(error)"
    )
    command = [sys.executable, "-c", attempts, tiny.write_manifest(tmp_path / "model", tiny_base), "download"]
    environment = os.environ | hub.environment | {"HF_HUB_ETAG_TIMEOUT": "1"}
    output = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60).stdout
    assert (output.count("cannot download"), hub.requests) == (3, 1)


def test_old_parts_go_even_if_the_download_fails_and_a_running_ones_stays(start, hub, tmp_path):
    (blobs := tmp_path / "hub/models--tests--tiny/blobs").mkdir(parents=True)
    for name in ("old", "running"):
        (blobs / f"{name}.incomplete").touch()
    os.utime(blobs / "old.incomplete", (0, 0))
    hub.files.clear()
    assert "cannot download" in start().communicate()[1]
    assert [path.stem for path in blobs.iterdir()] == ["running"]


def test_xet_counts_each_byte_once():
    counts = []
    options = {"reconstruction_desc": "", "total": 100, "log_level": 0, "tqdm_class": _meter(counts.append)}
    with XetDownloadProgressReporter(**options) as reporter:
        for arrived, written in ((40, 0), (60, 50), (90, 100)):
            rates = {"total_bytes_completion_rate": 1, "total_transfer_bytes_completion_rate": 1}
            done = {"total_bytes_completed": written, "total_transfer_bytes_completed": arrived}
            reporter.update_progress(SimpleNamespace(total_bytes=100, **done, **rates))
    assert counts == sorted(counts) and (counts[0], counts[-1]) == (40, 100)
