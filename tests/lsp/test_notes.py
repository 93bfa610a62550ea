"""A note is only worth a look: nothing accepts one of its suggestions unless the writer picks it."""

from dataclasses import replace

from lsprotocol import types

from korrektur.edits import Context, Edit, Explanation, Finding
from korrektur.engine.carrying import carry
from korrektur.engine.jobs import Snapshot
from korrektur.lsp.actions import Actions
from korrektur.lsp.documents import Document
from korrektur.lsp.hover import as_markdown
from korrektur.lsp.suggestions import inlay_hints

URI = "untitled:1"
TEXT = "She have a frob and he have a xqz."


def finding(start, end, replacement, unknown_word=""):
    explanation = Explanation(f"Write {replacement}", f"Look at *{TEXT[start:end]}*", "en")
    corrected = TEXT[:start], replacement, TEXT[end:]
    context = Context(TEXT, 0, Edit(start, end, replacement), [], unknown_word, explanation, corrected)
    about = {"type": "R:SPELL", "message": explanation.message, "confidence": 0.5, "language": "en", "systems": ()}
    return Finding(start=start, end=end, original=TEXT[start:end], replacement=replacement, context=context, **about)


def note(start, end, *suggestions):
    alternatives = tuple(finding(start, end, it) for it in suggestions)
    return replace(finding(start, end, TEXT[start:end], TEXT[start:end]), severity="note", alternatives=alternatives)


FINDINGS = [finding(4, 8, "has"), note(11, 15, "frog", "from"), finding(23, 27, "has"), note(30, 33)]


def document(text=TEXT):
    checked = Document(URI, 1, Snapshot(URI, text), "utf-16", carry(FINDINGS, TEXT, text).findings)
    checked.is_checked.set()
    return checked


def actions(index, text=TEXT):
    diagnostic = document(text).suggestions[index].diagnostic
    params = types.CodeActionParams(
        types.TextDocumentIdentifier(URI), diagnostic.range, types.CodeActionContext([diagnostic])
    )
    return Actions(document(text), takes_versions=False, takes_edits=False, has_workspace=False).for_request(params)


def edits(action):
    return [(it.range.start.character, it.new_text) for it in action.edit.changes[URI]]


def test_a_note_is_information_with_no_fix_and_no_hint():
    warning, noted, *_ = (it.diagnostic for it in document().suggestions)
    assert (warning.severity, warning.data["severity"]) == (types.DiagnosticSeverity.Warning, "warning")
    assert (noted.severity, noted.data["severity"]) == (types.DiagnosticSeverity.Information, "note")
    assert noted.data["fix"] is None
    everything = types.Range(types.Position(0, 0), types.Position(1, 0))
    assert [it.label for it in inlay_hints(document().suggestions, everything)] == ["→ has", "→ has"]


def test_its_suggestions_are_offered_but_never_preferred_or_made_with_the_fixes():
    offered = actions(1)
    assert not any(it.is_preferred for it in offered)
    fixes = [(4, "has"), (23, "has")]
    assert [edits(it) for it in offered if it.edit] == [[(11, "frog")], [(11, "from")], fixes, fixes]


def test_its_suggestions_are_carried_with_it():
    assert edits(actions(1, "Well. " + TEXT)[0]) == [(17, "frog")]


def test_its_word_can_be_added_though_there_is_nothing_to_suggest():
    assert "Add “xqz” to my dictionary" in [it.title for it in actions(3)]


def test_its_hover_corrects_nothing():
    assert as_markdown(FINDINGS[1]) == "Look at \\*frob\\*\n\nSuggestions: frog, from"
    assert as_markdown(FINDINGS[3]) == "Look at \\*xqz\\*"
