"""Findings come before any download, and the models join as they arrive."""

import sqlite3
import sys
import time
from contextlib import closing

import pytest

from korrektur.progress import silent
from korrektur.runtime.download import fetch_base
from korrektur.runtime.manifests import builtin_manifests
from korrektur.runtime.store import store_folder
from support import tiny
from support.editor import Editor

URI = "file:///notes/first.md"
TEXT = "We will recieve it.\n\nSend it to the the server.\n\nMy sister have two cats.\n"
NETWORKS = ["en-scorer", "en-tagger"]


def fixes(diagnostics):
    return [it["data"]["fix"]["newText"] for it in diagnostics if it["data"]["fix"]]


def status(editor):
    return editor.sent("korrektur/status")[-1]


def stored_sentences(folder):
    with closing(sqlite3.connect(folder / "cache/korrektur/results.sqlite")) as database:
        return database.execute("SELECT count(*) FROM results").fetchone()[0]


def link(name, folder):
    (models := folder / "cache/korrektur/models").mkdir(parents=True, exist_ok=True)
    (models / name).symlink_to(store_folder() / name)


@pytest.fixture
def slow_hub(stored_models, tmp_path):
    """It has the tagger's real base, and stops halfway through it."""
    base = builtin_manifests()["en-tagger"].base
    files = fetch_base(base, download=True, progress=silent)
    with tiny.Hub({f"{base.repository}/{it.name}": it.read_bytes() for it in files}, tmp_path) as hub:
        hub.may_finish.clear()
        yield hub


def test_checks_go_on_during_a_download_and_the_tagger_joins_by_itself(slow_hub, tmp_path):
    link("en-scorer", tmp_path)
    env = slow_hub.environment | {"KORREKTUR_NO_CACHE": ""}
    with Editor(capabilities={"window": {"workDoneProgress": True}}, options={"thorough": True}, env=env) as editor:
        editor.open(URI, TEXT)
        assert fixes(editor.finished(URI)[1]) == ["receive", ""]
        assert status(editor)["missing"] == ["en-scorer-large", "en-t5", "en-tagger"]
        assert slow_hub.halfway.wait(60)
        editor.change(URI, TEXT + "\nThe libary is closed.\n", 2)
        assert fixes(editor.finished(URI, 2)[1]) == ["receive", "", "library"]
        assert set(slow_hub.repositories) == {"FacebookAI/roberta-base"} and not editor.sent("window/showMessage")

        editor.notifications.clear()
        slow_hub.may_finish.set()
        assert fixes(editor.finished(URI, 2)[1]) == ["receive", "", "has", "library"]
        assert status(editor)["missing"] == ["en-scorer-large", "en-t5"]
        for published in editor.sent("textDocument/publishDiagnostics"):
            assert {"receive", "", "library"} <= set(fixes(published["diagnostics"]))

        if not editor.sent("window/showMessage"):
            editor.wait(lambda it: it.get("method") == "window/showMessage")
        assert "Going on without en-t5: cannot download" in editor.sent("window/showMessage")[0]["message"]
    assert stored_sentences(tmp_path) == 0


def test_models_that_another_process_has_fetched_join_every_open_document(stored_models, tmp_path):
    env = tiny.offline_environment(tmp_path) | {"KORREKTUR_NO_CACHE": ""}
    impatient = "import korrektur.engine.failures as it; it._SECONDS_BETWEEN_TRIES = 2; import korrektur.__main__"
    other = "file:///notes/other.md"
    with Editor(command=[sys.executable, "-c", impatient, "serve"], options={"download": False}, env=env) as editor:
        editor.open(URI, TEXT)
        assert fixes(editor.finished(URI)[1]) == ["receive", ""]
        assert (status(editor)["missing"], stored_sentences(tmp_path)) == (NETWORKS, 0)
        for name in NETWORKS:
            (tmp_path / "cache/korrektur/models" / name / "int8").rmdir()
            (tmp_path / "cache/korrektur/models" / name).rmdir()
            link(name, tmp_path)
        time.sleep(2)
        editor.open(other, "It is late.")
        assert fixes(editor.finished(URI)[1]) == ["receive", "", "has"]
        assert status(editor)["missing"] == [] and stored_sentences(tmp_path) >= 3


def test_a_sure_finding_comes_before_the_networks_answer_and_stays(stored_models, tmp_path):
    waiting = (
        "import os, time, korrektur.correctors.tagger.corrector as it; propose = it.Tagger.propose\n"
        "def when_allowed(*arguments):\n"
        f"    while not os.path.exists({str(allowed := tmp_path / 'allowed')!r}): time.sleep(0.01)\n"
        "    return propose(*arguments)\n"
        "it.Tagger.propose = when_allowed; import korrektur.__main__"
    )

    def assert_shown_ahead(version, ahead, final):
        while fixes(editor.published(URI, version)) != ahead:
            pass
        editor.notifications.clear()
        allowed.touch()
        assert fixes(editor.finished(URI, version)[1]) == final
        assert all({*ahead} <= {*fixes(it["diagnostics"])} for it in editor.sent("textDocument/publishDiagnostics"))
        allowed.unlink()

    with Editor(command=[sys.executable, "-c", waiting, "serve"]) as editor:
        editor.open(URI, text := "We will definately come.\n\nMy sister have two cats.\n")
        assert_shown_ahead(1, ["definitely"], ["definitely", "has"])
        editor.change(URI, text + "\nThe goverment has changed the law.\n", 2)
        assert_shown_ahead(2, ["definitely", "has", "government"], ["definitely", "has", "government"])
