"""What the writer sees beside a diagnostic: hovers, inlay hints and fixes of several findings."""

import pytest
from markdown_it import MarkdownIt

from support.editor import Editor

URI = "file:///notes/a.md"
EVERYTHING = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}


@pytest.fixture(scope="module")
def editor(stored_models):
    with Editor(capabilities={"textDocument": {"hover": {"contentFormat": ["markdown"]}}}) as editor:
        yield editor


def hover(editor, diagnostic):
    params = {"textDocument": {"uri": URI}, "position": diagnostic["range"]["start"]}
    return editor.request("textDocument/hover", params)["contents"]["value"]


def test_a_hover_teaches_and_keeps_the_writers_text_as_text(editor):
    editor.open(URI, "She have a red car, see ![x](https://example.org/x.png) or <b>[this](command:quit)</b>.", "text")
    page = MarkdownIt().render(hover(editor, editor.finished(URI)[1][0]))
    assert "Example:" in page and "She <strong>has</strong> a red car" in page
    assert not any(tag in page for tag in ("<a", "<img", "<b>"))


def test_inlay_hints_show_the_replacements(editor):
    editor.open(URI, "😀 She have a red car.\n\nMy aunt is doctor.\n", "markdown")
    editor.finished(URI)
    hints = editor.request("textDocument/inlayHint", {"textDocument": {"uri": URI}, "range": EVERYTHING})
    assert [(it["position"]["line"], it["label"]) for it in hints] == [(0, "→ has"), (2, "+ a")]
    assert hints[0]["position"]["character"] == 11


def test_fixing_a_sentence_and_fixing_all(editor):
    text = "She have a red car, and we will recieve it soon. He have a dog.\n"
    editor.open(URI, text, "markdown")
    first = editor.finished(URI)[1][0]
    (sentence,) = (it for it in editor.actions(URI, first) if len(it.get("diagnostics", ())) > 1)
    fixed = "She has a red car, and we will receive it soon. He have a dog.\n"
    assert editor.edited(text, sentence["edit"]["changes"][URI]) == fixed
    # As on saving: the request comes before the check.
    editor.change(URI, "Well. " + text, 2)
    (everything,) = editor.actions(URI, first, only=["source.fixAll"])
    assert editor.edited("Well. " + text, everything["edit"]["changes"][URI]) == "Well. " + fixed.replace("have", "has")


def test_a_finding_on_the_word_being_typed_comes_in_the_end(editor):
    uri = "file:///notes/typing.md"
    editor.open(uri, "She have a red car. We will", "markdown")
    editor.finished(uri)
    editor.change(uri, "She have a red car. We will recieve", 2)
    assert [it["code"] for it in editor.finished(uri, 2)[1]] == ["R:VERB:SVA", "R:SPELL"]


def test_a_fix_that_would_harm_markup_is_shown_without_an_edit(editor):
    editor.open(URI, "I fjor *vi* kjøpte et nytt hus i byen.\n", "markdown")
    (diagnostic,) = editor.finished(URI)[1]
    assert diagnostic["data"]["fix"] is None
    assert not any("edit" in action for action in editor.actions(URI, diagnostic))
