"""Every choice is confirmed, listed and undone. One server serves all, since each start loads the models."""

import pytest

from korrektur.lsp.type_names import type_in_words
from support.editor import Editor

TEXT = "She have a red car. We will recieve it soon.\n"
BOTH = ["R:VERB:SVA", "R:SPELL"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def running(home, stored_models):
    with Editor(env={"XDG_CONFIG_HOME": str(home)}) as editor:
        yield editor


@pytest.fixture
def editor(running, home, uri):
    running.notifications.clear()
    running.choice, running.refused = None, ()
    yield running
    running.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    running.execute({"command": "korrektur.listChoices"})  # all before it has then been answered
    for path in home.rglob("*.txt"):
        path.unlink()


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "a.md").as_uri()


def codes(editor, uri):
    return [it["code"] for it in editor.finished(uri)[1]]


def choose(editor, uri, name, **wanted):
    editor.open(uri, TEXT, "markdown")
    editor.execute(editor.command(uri, editor.finished(uri)[1][1], f"korrektur.{name}", **wanted))


@pytest.mark.parametrize(
    ("name", "wanted", "confirmation"),
    [
        ("reject", {}, "Rejected “recieve → receive”."),
        ("addToDictionary", {"scope": "user"}, "Added “recieve” to your dictionary."),
        ("addToDictionary", {"scope": "workspace"}, "Added “recieve” to the workspace's dictionary."),
        ("disableType", {}, "Turned off “Spelling” everywhere."),
    ],
)
def test_a_choice_is_confirmed_with_a_button_that_undoes_it(editor, uri, name, wanted, confirmation):
    editor.choice = "Undo"
    choose(editor, uri, name, **wanted)
    assert BOTH in (codes(editor, uri) for _ in range(2))  # the check with the choice may have ended first
    assert [it["message"] for it in editor.sent("window/showMessageRequest")] == [f"Korrektur: {confirmation}"]
    assert editor.execute({"command": "korrektur.listChoices"}) == []


def test_menus_and_confirmations_are_in_the_language_of_the_explanations(editor, uri, tmp_path):
    (tmp_path / "korrektur.toml").write_text('explanations = "nb"')
    editor.open(uri, TEXT, "markdown")
    action = next(it for it in editor.actions(uri, editor.finished(uri)[1][0]) if it["title"].startswith("Slå av"))
    assert action["title"] == "Slå av «Samsvar mellom subjekt og verb» overalt"
    editor.execute(action["command"])
    (offer,) = editor.sent("window/showMessageRequest")
    assert "Slo av «Samsvar mellom subjekt og verb»" in offer["message"] and offer["actions"] == [{"title": "Angre"}]


def test_an_editor_without_buttons_still_gets_the_confirmation(editor, uri):
    editor.refused = ["window/showMessageRequest"]
    choose(editor, uri, "reject")
    editor.execute({"command": "korrektur.listChoices"})
    assert [it["message"] for it in editor.sent("window/showMessage")] == ["Korrektur: Rejected “recieve → receive”."]


def test_one_list_has_all_that_is_stored_and_undoes_any_of_it(editor, uri, home, tmp_path):
    stored = {
        home / "korrektur/disabled-types.txt": "R:VERB:SVA\n",
        home / "korrektur/dictionary.txt": "recieve\n",
        tmp_path / ".korrektur/dictionary.txt": "# ours\nGeilo\nrecieve\n",
        home / "korrektur/rejections.txt": '["en", "aunt is", "", "a", "doctor"]\n',
    }
    for path, lines in stored.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"# korrektur {path.stem}, format 1\n{lines}")
    editor.open(uri, TEXT, "markdown")
    assert codes(editor, uri) == []
    listed = editor.execute({"command": "korrektur.listChoices"})
    assert [(it["kind"], it["label"], it["detail"], it.get("project")) for it in listed] == [
        ("type", "Subject–verb agreement", "R:VERB:SVA", None),
        ("word", "recieve", "", None),
        ("word", "Geilo", "", tmp_path.name),
        ("word", "recieve", "", tmp_path.name),
        ("rejection", "+ a", "… aunt is doctor …", None),
    ]

    for index, left in (0, BOTH[:1]), (1, BOTH[:1]), (3, BOTH), (4, BOTH):
        editor.execute({"command": "korrektur.undoChoice", "arguments": [listed[index]["id"]]})
        assert codes(editor, uri) == left
    assert editor.execute({"command": "korrektur.listChoices"}) == [listed[2]]
    assert (tmp_path / ".korrektur/dictionary.txt").read_text() == "# korrektur dictionary, format 1\n# ours\nGeilo\n"
    editor.execute({"command": "korrektur.undoChoice", "arguments": [listed[0]["id"]]})
    assert "no longer stored" in editor.sent("window/showMessage")[-1]["message"]


@pytest.mark.parametrize(
    ("error_type", "language", "name"),
    [
        ("M:DET", "en", "Article or determiner (missing)"),
        ("R:DET", "en", "Article or determiner (wrong)"),
        ("u:punct", "en", "Punctuation (not needed)"),
        ("PUNCT", "en", "Punctuation"),
        ("R:ORTH", "nb", "Capitals or hyphens"),
        ("R:ORTH:SPLIT", "en", "Split compound"),
        ("R:NOTHING", "en", "R:NOTHING"),
    ],
)
def test_a_type_is_named_in_words(error_type, language, name):
    assert type_in_words(error_type, language, "en") == name
