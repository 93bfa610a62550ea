"""The real server over stdio, with the real models."""

import pytest

from support import tiny
from support.commands import DOCUMENTS
from support.editor import Editor

URI = "file:///notes/a.md"


@pytest.fixture(scope="module", params=["utf-8", "utf-16", "utf-32"])
def any_editor(request, stored_models):
    with Editor(request.param) as editor:
        assert editor.capabilities["positionEncoding"] == request.param
        yield editor


@pytest.fixture(scope="module")
def editor(stored_models):
    with Editor(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}}) as editor:
        yield editor


@pytest.fixture
def uri(request):
    return f"file:///notes/{request.node.originalname}.md"


@pytest.mark.parametrize("case", DOCUMENTS)
def test_accepting_every_fix_gives_the_right_text(any_editor, case):
    uri = f"file:///{case['id']}/{case['filename']}"
    any_editor.open(uri, case["text"])
    state, diagnostics = any_editor.finished(uri)
    assert state == "done"
    assert any_editor.accept_all(uri, case["text"], diagnostics) == case["fixed"]


def test_unusual_line_separators_do_not_shift_a_fix(any_editor, uri):
    text = "It was late.\u2028We left.\f😀\rShe have a red car.\n"
    any_editor.open(uri, text, "plaintext")
    assert any_editor.accept_all(uri, text, any_editor.finished(uri)[1]) == text.replace("have", "has")


def test_changes_of_a_range_are_made_where_the_editor_made_them(any_editor, uri):
    any_editor.open(uri, text := "It was late.\u2028We left.\f😀\rZoë will receive it.\n", "plaintext")
    column = len("Zoë will ".encode()) if any_editor.encoding == "utf-8" else len("Zoë will ")
    start, end = ({"line": 1, "character": column + it} for it in (0, len("receive")))
    changes = [{"range": {"start": start, "end": end}, "text": "recieve"}]
    any_editor.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2}, "contentChanges": changes})
    assert any_editor.capabilities["textDocumentSync"]["change"] == 2
    assert any_editor.accept_all(uri, text.replace("cei", "cie"), any_editor.finished(uri, 2)[1]) == text


def test_a_diagnostic_and_its_versioned_fix(editor, uri):
    editor.open(uri, "My aunt is doctor.", "markdown")
    _, (diagnostic,) = editor.finished(uri)
    assert (diagnostic["source"], diagnostic["code"]) == ("korrektur", "M:DET")
    assert editor.span("My aunt is doctor.", diagnostic["range"]) == (8, 10)
    action, *_ = editor.actions(uri, diagnostic)
    assert (action["title"], action["kind"]) == ("Add “a”", "quickfix")
    assert action["edit"]["documentChanges"][0]["textDocument"] == {"uri": uri, "version": 1}
    assert editor.actions(uri, diagnostic, only=["source.organizeImports"]) == []


def test_a_close_runner_up_is_a_second_fix_and_the_diagnostic_says_how_sure_and_who(large_scorer):
    with Editor(options={"thorough": True}) as editor:
        editor.open(URI, "I study English since 2010.")
        _, (diagnostic,) = editor.finished(URI)
        actions = editor.actions(URI, diagnostic)
    assert 0.4 < diagnostic["data"]["confidence"] < 0.9
    assert set() < set(diagnostic["data"]["systems"]) <= {"en-tagger", "en-t5"}
    assert [(action["title"], action["isPreferred"]) for action in actions[:2]] == [
        ("Change “study” to “have studied”", True),
        ("Change “study” to “have been studying”", False),
    ]


def test_the_language_id_comes_before_the_file_name(editor):
    editor.open("untitled:1", "```\nShe have a red car.\n```\n", "markdown")
    assert editor.finished("untitled:1") == ("done", [])


def test_only_the_newest_version_is_answered(stored_models):
    with Editor(options={"debounce": 3000}) as editor:
        editor.open(URI, "She have a red car.")
        _, (diagnostic,) = editor.finished(URI)
        for version in range(2, 10):
            editor.change(URI, "Well. " * version + "She have a red car.", version)
        assert editor.actions(URI, diagnostic) == []  # it has moved
        assert len(editor.finished(URI, 9)[1]) == 1
        assert [it["version"] for it in editor.sent("korrektur/status") if it["state"] == "done"] == [1, 9]
        assert [status["state"] for status in editor.sent("korrektur/status") if status["version"] == 9] == [
            "checking",
            "done",
        ]


def test_a_long_document_shows_its_opening_first_and_loses_nothing(editor, uri):
    paragraphs = [f"The baker sold {number} loaves." for number in range(120)]
    paragraphs[1], paragraphs[70] = "They has a new oven.", "We walked to the libary."
    editor.open(uri, text := "\n\n".join(paragraphs), "markdown")
    state, diagnostics = editor.finished(uri)
    published = [it["diagnostics"] for it in editor.sent("textDocument/publishDiagnostics") if it["uri"] == uri]
    assert [it["range"]["start"]["line"] for it in next(filter(None, published))] == [2]
    assert state == "done"
    assert [text[slice(*editor.span(text, it["range"]))] for it in diagnostics] == ["has", "libary"]


def test_a_long_document_holds_up_no_other_and_stops_when_closed(editor, uri):
    editor.open("file:///long.txt", "\n\n".join(f"The shop sold {number} apples." for number in range(50_000)))
    editor.open(uri, "He have a blue car.")
    assert len(editor.finished(uri)[1]) == 1
    editor.notify("textDocument/didClose", {"textDocument": {"uri": "file:///long.txt"}})
    editor.change(uri, "He has a blue car.", 2)
    assert editor.finished(uri, 2) == ("done", [])
    assert [it["state"] for it in editor.sent("korrektur/status") if it["uri"] == "file:///long.txt"] == ["checking"]
    assert {"uri": "file:///long.txt", "diagnostics": []} in editor.sent("textDocument/publishDiagnostics")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\0\ud800\ufeff",
        "> " * 5000 + "deep",
        "[" * 20_000,
        "We saw the " + "a" * 100_000,
        "It is the" + ", " * 3000,
    ],
    ids=["empty", "not text", "nested", "brackets", "one word", "marks"],
)
def test_no_document_stops_the_server(editor, uri, text):
    editor.open(uri, text, "markdown")
    assert editor.finished(uri)[0] == "done"


def test_with_no_model_to_be_had_the_speller_goes_on_and_one_message_says_why(tmp_path):
    with Editor(env=tiny.offline_environment(tmp_path)) as editor:
        editor.open(URI, "We will recieve it.")
        assert [it["data"]["fix"]["newText"] for it in editor.finished(URI)[1]] == ["receive"]
        editor.change(URI, "We will receive it.", 2)
        assert editor.finished(URI, 2) == ("done", [])
        assert sorted(editor.sent("korrektur/status")[-1]["missing"]) == ["en-scorer", "en-tagger"]
        if not editor.sent("window/showMessage"):  # no check waits for the download to fail
            editor.wait(lambda it: it.get("method") == "window/showMessage")
        (shown,) = editor.sent("window/showMessage")
        assert "Connect to the internet" in shown["message"]


def test_shutdown_and_exit():
    with Editor() as editor:
        editor.request("shutdown")
        editor.notify("exit")
        assert editor.process.wait(60) == 0
