"""The server outlives what editors, disks and models do to it."""

import subprocess
import sys

import pytest

from korrektur.runtime.store import store_folder
from support.editor import SERVE, Editor

URI = "file:///notes/a%20b.md"
TEXT = "She have a red car."


@pytest.fixture(scope="module")
def editor(stored_models):
    with Editor() as editor:
        yield editor


def count_findings(editor, text=TEXT, uri=URI):
    editor.open(uri, text)
    state, diagnostics = editor.finished(uri)
    assert state == "done"
    return len(diagnostics)


def messages(editor):
    return [params["message"] for params in editor.sent("window/showMessage")]


def test_500_edits_at_once(editor):
    editor.open(URI, "")
    for version in range(2, 502):
        editor.change(URI, f"We sold {version} apples. {TEXT}", version)
    assert len(editor.finished(URI, 501)[1]) == 1


def test_malformed_messages(editor):
    editor.send_bytes(b'{"jsonrpc": "2.0", "id": ')
    editor.send_bytes(b"\xff[]")
    editor.send({"id": "nobody asked", "result": 1})
    editor.notify("textDocument/didOpen", {"textDocument": 3})
    editor.change("file:///never-opened.md", TEXT, 2)
    assert "error" in editor.response("no/such/method")
    assert "error" in editor.response("textDocument/hover", {"position": "here"})
    assert "error" in editor.response("workspace/executeCommand", {"command": "korrektur.reject"})
    assert count_findings(editor) == 1


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("word " * 2_000_001, "10,000,000 characters"),
        ("\nWe sold " + "this,that," * 3000, "line 2 goes past the limit"),
    ],
    ids=["file", "sentence"],
)
def test_a_limit_is_named_with_the_file(editor, text, limit):
    editor.open(URI, text)
    assert editor.finished(URI) == ("failed", [])
    assert "a b.md: " in messages(editor)[-1] and limit in messages(editor)[-1]


def test_pages_with_no_full_stop(editor):
    assert count_findings(editor, "we walked along the river and " * 300 + "we saw the libary", "file:///long.txt") >= 1


def test_a_models_own_tokens_are_only_text(editor):
    text = "She have a <mask> car, and </s> is a <extra_id_0> tag."
    editor.open("file:///tokens.txt", text)
    fixed = editor.accept_all("file:///tokens.txt", text, editor.finished("file:///tokens.txt")[1])
    assert fixed.startswith("She has") and all(it in fixed for it in ("<mask>", "</s>", "<extra_id_0>"))


def test_a_damaged_model_is_named_and_made_again_with_progress(own_cache, tmp_path):
    (tagger := tmp_path / "korrektur/models/en-tagger").unlink()
    for entry in (store_folder() / "en-tagger/int8").iterdir():
        (tagger / "int8" / entry.name).mkdir(parents=True)
        for file in entry.iterdir():
            (tagger / "int8" / entry.name / file.name).write_bytes(file.read_bytes()[:5000])
    with Editor(capabilities={"window": {"workDoneProgress": True}}, env=own_cache) as editor:
        assert count_findings(editor) == 1
        assert any("en-tagger is damaged" in it["message"] for it in editor.sent("window/logMessage"))
        begin, *_, end = (params["value"] for params in editor.sent("$/progress"))
        assert (begin["title"], end["kind"]) == ("Preparing en-tagger", "end")


def test_a_corrector_that_fails_is_reported_once_and_the_others_go_on(stored_models, tmp_path):
    breaking = "import korrektur.correctors.tagger.corrector as it; it.Tagger.propose = None; import korrektur.__main__"
    with Editor(command=[sys.executable, "-c", breaking, "serve"]) as editor:
        assert [count_findings(editor), count_findings(editor, "He have a dog.", "file:///b.md")] == [1, 1]
        (shown,) = messages(editor)
        assert "Going on without en-tagger" in shown
        assert editor.sent("korrektur/status")[-1]["missing"] == ["en-tagger"]
        assert editor.request("korrektur/info", {"uri": URI})["missing"] == ["en-tagger"]


def test_a_library_that_loads_late_does_not_meet_the_protocols_input():
    """On Windows it would hang there, as NumPy does."""
    looking = (
        "import os, korrektur.lsp.server as it; "
        "it.Server.on_info = lambda *_: os.path.samestat(os.fstat(0), os.stat(os.devnull)); import korrektur.__main__"
    )
    with Editor(command=[sys.executable, "-c", looking, "serve"]) as editor:
        assert editor.request("korrektur/info", {}) is True


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell's limit on the size of files")
@pytest.mark.parametrize("fault", ["full disk", "read-only home"])
def test_nothing_can_be_written(own_cache, tmp_path, fault):
    command, env = SERVE, own_cache | {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    if fault == "full disk":
        command = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", *SERVE]
    else:  # permissions would not stop root
        (tmp_path / "config").touch()
        (tmp_path / "korrektur/results.sqlite").mkdir()
    with Editor(command=command, env=env) as editor:
        editor.open(URI, TEXT)
        editor.execute(editor.command(URI, editor.finished(URI)[1][0], "korrektur.reject"))
        assert "rejections.txt: cannot be written" in messages(editor)[-1]
        assert count_findings(editor, "He have a dog.", "file:///b.md") == 1


def test_it_exits_when_its_input_closes():
    with Editor() as editor:
        editor.process.stdin.close()
        assert editor.process.wait(60) == 1


def test_it_exits_when_its_editor_dies():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        editor = Editor(processId=parent.pid)
        parent.kill()
    with editor:
        assert editor.process.wait(60) == 1
