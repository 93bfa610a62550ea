"""A provisional finding lasts until its sentence is checked. No model runs here."""

import pytest

from korrektur.edits import Finding
from korrektur.engine.engine import Engine
from korrektur.engine.pipeline import SentencePipeline
from korrektur.engine.provisional import Provisional
from korrektur.progress import silent
from korrektur.settings import Settings

TEXT = "One is here. Two is here.\n\n`three`\n\nFour is here."


def finding(word, **changes):
    start = TEXT.index(word)
    details = {"replacement": "x", "type": "R:OTHER", "message": "", "confidence": 0.9, "language": "en", "systems": ()}
    return Finding(start=start, end=start + len(word), original=word, **details, **changes)


@pytest.fixture
def engine(monkeypatch):
    monkeypatch.setattr(SentencePipeline, "candidates", lambda _, sentences: [() for _ in sentences])
    return Engine(Settings(language="en"), silent)


def test_it_goes_when_its_sentence_is_checked_and_not_before(engine):
    check = engine.start(TEXT, engine.reader("a.md"))
    provisional = Provisional([finding("One"), finding("Two"), finding("Four")])
    for left in (["One", "Two", "Four"], ["Two", "Four"], ["Four"]):
        assert [it.original for it in provisional.with_those_of(check, is_whole=True)] == left
        check.step(1)


def test_a_check_of_some_blocks_leaves_the_others_findings(engine):
    check = engine.start_on(TEXT, engine.blocks(TEXT, engine.reader("a.md"))[:1])
    check.step(2)
    provisional = Provisional([finding("Two"), finding("Four")])
    assert provisional.with_those_of(check, is_whole=False) == [finding("Four")]
    assert provisional.with_those_of(check, is_whole=True) == []


def test_only_a_warning_at_a_new_place_is_added():
    provisional = Provisional([finding("One")])
    assert not provisional.add([finding("One is"), finding("Two", severity="note")])
    assert provisional.add([finding("Two")])
