"""Rejections, dictionaries, types that are off, and settings that change while the server runs."""

import json

import pytest

from support.commands import run
from support.editor import Editor

TEXT = "She have a red car. We will recieve it soon.\n"


@pytest.fixture
def env(tmp_path, stored_models):
    return {"XDG_CONFIG_HOME": str(tmp_path / "config")}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def uri(project):
    return (project / "a.md").as_uri()


def opened(env, project, text=TEXT, **arguments):
    editor = Editor(env=env, rootUri=project.as_uri(), **arguments)
    editor.open((project / "a.md").as_uri(), text, "markdown")
    return editor


def codes(editor, uri, version=1):
    return [diagnostic["code"] for diagnostic in editor.finished(uri, version)[1]]


def checked_types(env, project):
    report = run("check", "--format", "json", stdin=TEXT, cwd=project, env=env).stdout
    return [finding["type"] for finding in json.loads(report)]


def test_a_rejection_outlasts_edits_and_restarts_until_it_is_undone(env, project, uri):
    with opened(env, project) as editor:
        editor.execute(editor.command(uri, editor.finished(uri)[1][0], "korrektur.reject"))
        assert codes(editor, uri) == ["R:SPELL"]
    with opened(env, project, "# News\n\nIt is late. She have a red van. He have two dogs.\n") as editor:
        (kept,) = editor.finished(uri)[1]
        assert kept["range"]["start"] == {"line": 2, "character": 35}
        (listed,) = editor.execute({"command": "korrektur.listRejections"})
        assert (listed["original"], listed["replacement"]) == ("have", "has")
        assert listed["id"] in run("rejections", "list", cwd=project, env=env).stdout
        assert checked_types(env, project) == ["R:SPELL"]
        editor.execute({"command": "korrektur.undoRejection", "arguments": [listed["id"]]})
        assert codes(editor, uri) == ["R:VERB:SVA"] * 2


@pytest.mark.parametrize(("scope", "folder"), [("user", "config/korrektur"), ("workspace", "project/.korrektur")])
def test_a_word_goes_to_the_dictionary_that_was_chosen(env, project, uri, scope, folder):
    with opened(env, project) as editor:
        editor.execute(editor.command(uri, editor.finished(uri)[1][1], "korrektur.addToDictionary", scope=scope))
        assert codes(editor, uri) == ["R:VERB:SVA"]
    assert (project.parent / folder / "dictionary.txt").read_text() == "# korrektur dictionary, format 1\nrecieve\n"
    assert checked_types(env, project) == ["R:VERB:SVA"]


def test_a_type_is_turned_off_and_a_stale_or_malformed_action_does_nothing(env, project, uri):
    with opened(env, project) as editor:
        agreement, spelling = editor.finished(uri)[1]
        stale = editor.command(uri, agreement, "korrektur.reject")
        editor.execute(editor.command(uri, spelling, "korrektur.disableType"))
        assert codes(editor, uri) == ["R:VERB:SVA"]
        editor.change(uri, TEXT + "\nIt is new.\n", 2)
        editor.execute(stale)
        assert "error" in editor.response("workspace/executeCommand", stale | {"arguments": [{"uri": 3}]})
        assert codes(editor, uri, 2) == ["R:VERB:SVA"]
        assert editor.execute({"command": "korrektur.listRejections"}) == []


def test_each_folder_has_its_settings_and_they_apply_without_a_restart(env, tmp_path):
    folders = [tmp_path / "one", tmp_path / "two"]
    for folder in folders:
        folder.mkdir()
    (folders[0] / "korrektur.toml").write_text('disabled_types = ["SPELL"]')
    one, two = ((folder / "a.md").as_uri() for folder in folders)
    listed = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
    with Editor(env=env, capabilities={"workspace": {"configuration": True}}, workspaceFolders=listed) as editor:
        for uri, wanted in (one, ["R:VERB:SVA"]), (two, ["R:VERB:SVA", "R:SPELL"]):
            editor.open(uri, TEXT)
            assert codes(editor, uri) == wanted
        editor.settings[folders[0].as_uri()] = {"disabled_types": ["R:VERB:SVA"]}
        editor.notify("workspace/didChangeConfiguration", {"settings": None})
        assert codes(editor, one) == ["R:SPELL"]

        (folders[1] / "korrektur.toml").write_text('explanations = "nb"\nstrictnes = 1')
        editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
        assert "«recieve»" in editor.finished(two)[1][1]["message"]
        (shown,) = editor.sent("window/showMessage")
        assert "did you mean strictness" in shown["message"]


def test_a_damaged_list_is_reported_and_kept(env, project, uri):
    (path := project / ".korrektur/rejections.txt").parent.mkdir()
    path.write_text("<<<<<<< HEAD\n")
    with opened(env, project) as editor:
        editor.execute(editor.command(uri, editor.finished(uri)[1][0], "korrektur.reject"))
        assert codes(editor, uri) == ["R:SPELL"]
        assert f"{path}: line 1 is damaged" in editor.sent("window/showMessage")[0]["message"]
    assert "<<<<<<< HEAD" in path.read_text() and '"have", "has"' in path.read_text()
