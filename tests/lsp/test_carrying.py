"""Accepting goes on at any speed: findings are carried through a change, and no model is waited for."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Finding, apply_edits
from korrektur.engine.carrying import carry
from support.editor import Editor

NEVER = 60_000  # milliseconds of debounce
TEXT = "😀 She have a red car, and we will recieve it soon. My aunt is doctor.\r\n\r\nWe walked to the libary.\r\n"
FIXED = "😀 She has a red car, and we will receive it soon. My aunt is a doctor.\r\n\r\nWe walked to the library.\r\n"


def finding(text, start, end, replacement):
    about = {"type": "", "message": "", "confidence": 1, "language": "en", "systems": ()}
    return Finding(start=start, end=end, original=text[start:end], replacement=replacement, **about)


def marked(annotated):
    """The text and the findings of `She [have|has] it`."""
    text, *pieces = annotated.split("[")
    findings = []
    for piece in pieces:
        original, replacement, rest = piece.replace("]", "|").split("|")
        findings.append(finding(text + original, len(text), len(text + original), replacement))
        text += original + rest
    return text, findings


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("I want[| to] go home", "I want to go home"),
        ("I want[| to] go home", "I want tgo home"),
        ("I want[| to]\ngo home", "I want\nto go home"),
        ("I [want|want to] go home", "I want to go home"),
        ("I [want|want to] go home", "I want togo home"),
        ("I went[| to] town", "I went to town"),
        ("[in the |]in the house", "in the house"),
        ("the[ the|] end", "the end"),
        ("We [recieve|receive] it", "We recieved it"),
        ("She [have|has] cats", "They have dogs"),
        ("[Teh|The] cat", "Well. [Teh|The] cat"),
        ("We [recieve|receive]", "We [recieve|receive] it"),
        ("I want[| to] [goo|go] home", "I want to [goo|go] home"),
        ("If we [recieve|receive][|,] pay", "If we receive[|,] pay"),
        ("If we [recieve|receive][|,] pay", "If we [recieve|receive], pay"),
        ("One day she [have|has] a red car.", "That day she [have|has] a red van."),
        ("A\n\nShe [have|has] it.\n\nB", "New\n\nA\n\nShe [have|has] it.\n\nC"),
    ],
)
def test_what_a_change_leaves(before, after):
    (old, findings), (new, left) = marked(before), marked(after)
    assert carry(findings, old, new).findings == left


@given(st.lists(st.sampled_from(["to", "a", "[to|too]", "[a|to a]", "go[| to]", "a[ a|]", "[x|y][|,]"])), st.randoms())
def test_accepting_in_any_order_and_in_any_batches_fixes_all(words, chance):
    text, findings = marked(" ".join(words))
    fixed = apply_edits(text, findings)
    while findings:
        new = apply_edits(text, chance.sample(findings, chance.randint(1, min(2, len(findings)))))
        if new == text:  # an insertion and a deletion that cancel each other
            return
        text, findings = new, carry(findings, text, new).findings
    assert text == fixed


@given(st.lists(st.sampled_from(["a ", "b\n", "[ab|b] ", "[| a]", "😀", "\r\n"])), st.data())
def test_a_carried_finding_is_on_its_own_text(pieces, data):
    old, findings = marked("".join(pieces))
    new = old
    for _ in range(3):
        start = data.draw(st.integers(0, len(new)))
        new = new[:start] + data.draw(st.text("ab \n", max_size=3)) + new[start + data.draw(st.integers(0, 3)) :]
    carried = carry(findings, old, new).findings
    assert all(new[it.start : it.end] == it.original and it.end <= len(new) for it in carried)


@pytest.fixture(scope="module")
def editor(stored_models):
    with Editor(options={"debounce": NEVER}, capabilities={"workspace": {"applyEdit": True}}) as editor:
        yield editor


@pytest.mark.parametrize("seed", range(3))
def test_every_fix_is_accepted_with_no_check_between(editor, seed):
    editor.open(uri := f"file:///notes/{seed}.md", text := TEXT)
    diagnostics, version = editor.finished(uri)[1], 1
    for _ in range(len(diagnostics)):
        chosen = random.Random(seed).choice(diagnostics)
        text, version = editor.accept_all(uri, text, [chosen]), version + 1
        editor.change(uri, text, version)
        assert not any(it["isPreferred"] for it in editor.actions(uri, chosen))  # a double tap
        diagnostics = editor.sent("textDocument/publishDiagnostics")[-1]["diagnostics"]
    assert (text, diagnostics) == (FIXED, [])


def test_a_carried_finding_can_be_rejected_or_have_its_word_added(stored_models, tmp_path):
    with Editor(options={"debounce": NEVER}, env={"XDG_CONFIG_HOME": str(tmp_path)}) as editor:
        editor.open(uri := "untitled:1", TEXT)
        editor.finished(uri)
        for version, command in enumerate(["korrektur.reject", "korrektur.addToDictionary"], 2):
            editor.change(uri, "Well.\n\n" * version + TEXT, version)
            editor.execute(editor.command(uri, editor.published(uri, version)[0], command))
            assert len(editor.finished(uri, version)[1]) == 5 - version


def test_fixing_all_from_the_menu_waits_for_the_whole_check(editor):
    editor.open(uri := "file:///notes/menu.md", TEXT)
    editor.finished(uri)
    editor.change(uri, text := TEXT + "\r\nHe have a dog.\r\n", 2)
    (action,) = (it for it in editor.actions(uri, editor.published(uri, 2)[0]) if it["kind"] != "quickfix")
    assert "edit" not in action
    editor.send({"id": "all", "method": "workspace/executeCommand", "params": action["command"]})
    editor.notify("workspace/didChangeConfiguration", {"settings": {"korrektur": {"debounce": NEVER - 1}}})
    edit = editor.wait(lambda it: it.get("method") == "workspace/applyEdit")["params"]["edit"]
    assert editor.edited(text, edit["changes"][uri]) == FIXED + "\r\nHe has a dog.\r\n"


def test_fixing_all_says_so_when_the_text_changes_under_it(editor):
    editor.open(uri := "file:///notes/changing.md", TEXT)
    (first, *_) = editor.finished(uri)[1]
    editor.change(uri, TEXT + "It", 2)
    context = {"diagnostics": [], "only": ["source.fixAll"]}
    params = {"textDocument": {"uri": uri}, "range": first["range"], "context": context}
    editor.send({"id": "all", "method": "textDocument/codeAction", "params": params})
    editor.actions(uri, first)
    editor.change(uri, TEXT + "It is", 3)
    assert editor.wait(lambda it: it.get("id") == "all")["result"] == []
    assert "Nothing was fixed" in editor.sent("window/showMessage")[-1]["message"]


def test_a_long_check_never_takes_a_carried_finding_away(stored_models):
    def text(sold, colour):
        filler = [f"The baker sold {sold + number} loaves." for number in range(40)]
        return "\n\n".join([*filler, f"She have a big and {colour} car.\n"])

    with Editor(options={"debounce": 0}) as editor:
        editor.open(uri := "file:///notes/long.md", text(0, "red"))
        editor.finished(uri)
        editor.change(uri, text(100, "blue"), 2)
        editor.finished(uri, 2)
        published = [it["diagnostics"] for it in editor.sent("textDocument/publishDiagnostics") if it["version"] == 2]
    assert len(published) > 2 and all(
        [it["code"] for it in each if it["severity"] == 2] == ["R:VERB:SVA"] for each in published
    )
