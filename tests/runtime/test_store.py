import os
import subprocess
import sys

import pytest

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
