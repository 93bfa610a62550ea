"""Files that are paused or excluded, and notebooks' cells, which share their file's fate."""

import json

import pytest

from support.commands import run
from support.editor import Editor

TEXT = "We will recieve it soon.\n"


@pytest.fixture(scope="module")
def running(stored_models):
    with Editor() as editor:
        yield editor


@pytest.fixture
def editor(running, tmp_path):
    folders = [{"uri": tmp_path.as_uri(), "name": "project"}]
    running.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": folders, "removed": []}})
    running.notifications.clear()
    return running


def result(editor, uri, version=1):
    state, diagnostics = editor.finished(uri, version)
    return state, len(diagnostics)


def opened(editor, uri, text=TEXT):
    editor.open(uri, text, "markdown")
    return result(editor, uri)


def set_paused(editor, uri, is_paused):
    """Without waiting for the answer, which comes after the status."""
    params = {"command": "korrektur.pause" if is_paused else "korrektur.resume", "arguments": [uri]}
    editor.send({"id": f"{uri} {is_paused}", "method": "workspace/executeCommand", "params": params})


def close(editor, uri):
    editor.notify("textDocument/didClose", {"textDocument": {"uri": uri}})


def test_a_pause_holds_for_one_file_through_edits_and_reopening(editor, tmp_path):
    one, other = ((tmp_path / name).as_uri() for name in ("one.md", "other.md"))
    assert opened(editor, one) == ("done", 1)
    set_paused(editor, one, True)
    assert result(editor, one) == ("paused", 0)
    assert opened(editor, other) == ("done", 1)
    editor.change(one, TEXT * 2, 2)
    assert result(editor, one, 2) == ("paused", 0)
    close(editor, one)
    assert opened(editor, one) == ("paused", 0)
    set_paused(editor, one, False)
    assert result(editor, one) == ("done", 1)
    assert "error" in editor.response("workspace/executeCommand", {"command": "korrektur.pause"})


def test_a_new_document_does_not_inherit_the_pause_of_one_with_its_name(editor):
    opened(editor, uri := "untitled:Untitled-1")
    set_paused(editor, uri, True)
    assert result(editor, uri) == ("paused", 0)
    close(editor, uri)
    assert opened(editor, uri) == ("done", 1)


def test_the_server_excludes_what_check_does(editor, tmp_path):
    settings = tmp_path / "korrektur.toml"
    settings.write_text('exclude = ["/vendor", "old *.md", "!old news.md", "drafts/"]')
    kept = ["a.md", "docs/vendor/a.md", "old news.md"]
    excluded = ["vendor/a.md", "docs/old æ.md", "docs/drafts/deep/old news.md"]
    for path in (tmp_path / it for it in kept + excluded):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(TEXT)
    (tmp_path / "link.md").symlink_to(tmp_path / excluded[0])
    excluded.append("link.md")

    results = {it: opened(editor, (tmp_path / it).as_uri()) for it in kept + excluded}
    assert results == dict.fromkeys(kept, ("done", 1)) | dict.fromkeys(excluded, ("excluded", 0))
    report = run("check", "--force-exclude", "--format", "json", *results, cwd=tmp_path).stdout
    assert sorted(it["path"] for it in json.loads(report)) == kept

    settings.write_text('exclude = ["/a.md"]')
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert result(editor, (tmp_path / "a.md").as_uri()) == ("excluded", 0)
    assert result(editor, (tmp_path / "vendor/a.md").as_uri()) == ("done", 1)


def test_a_malformed_pattern_is_reported_and_the_check_goes_on(editor, tmp_path):
    (tmp_path / "korrektur.toml").write_text("exclude = ['a\\']")
    assert opened(editor, (tmp_path / "a.md").as_uri()) == ("done", 1)
    assert "exclude" in editor.sent("window/showMessage")[0]["message"]


@pytest.mark.parametrize(
    ("host", "scheme"), [("", "ZmlsZQ%3D%3D"), ("//ssh-remote%2Bwork", "dnNjb2RlLXJlbW90ZQ%3D%3D")]
)
def test_a_cell_has_the_settings_words_and_pause_of_its_notebook(editor, tmp_path, host, scheme):
    def cell(notebook, number):
        return f"vscode-notebook-cell:{host}{(tmp_path / notebook).as_uri().removeprefix('file://')}#W{number}s{scheme}"

    (tmp_path / "korrektur.toml").write_text('exclude = ["old.ipynb"]')
    (tmp_path / ".korrektur").mkdir()
    (tmp_path / ".korrektur/dictionary.txt").write_text("libary\n")
    assert opened(editor, cell("old.ipynb", 0)) == ("excluded", 0)
    assert opened(editor, cell("my notes.ipynb", 0), "We will recieve it at the libary.") == ("done", 1)
    set_paused(editor, cell("my notes.ipynb", 0), True)
    assert opened(editor, cell("my notes.ipynb", 1)) == ("paused", 0)
