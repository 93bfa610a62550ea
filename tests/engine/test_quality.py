"""Guards the findings on whole pages, and the balance of recall and false alarms."""

import json
import os
from pathlib import Path

import pytest

from korrektur.decision.preferences import Preferences
from korrektur.edits import apply_edits
from korrektur.engine.engine import Engine
from korrektur.evaluation.tables import read_table
from korrektur.evaluation.writers import WritersScores, judge
from korrektur.lines import LineIndex
from korrektur.progress import silent
from korrektur.settings import Settings
from korrektur.training.corpora import read_lines

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = list(map(json.loads, (FIXTURES / "writers.jsonl").read_bytes().splitlines()))
MARGIN = 0.03  # of strictness: processors round a confidence differently


@pytest.fixture(scope="module")
def engine(stored_models):
    return Engine(Settings(), silent)


def listed(engine, page, strictness):
    text = page.read_text(encoding="utf-8")
    findings = engine.configured(Settings(strictness=strictness), Preferences()).check(text, engine.reader(page.name))
    return [
        f"{LineIndex(text).locate(it.start)[0] + 1:>2} {it.severity:<7} [{it.original} → {it.context.edit.replacement}]"
        for it in findings
    ]


@pytest.mark.parametrize("name", ["manual.md", "thesis.tex", "brev.md"])
def test_a_page_has_the_findings_that_were_reviewed(engine, name):
    """To change a snapshot, run with KORREKTUR_UPDATE_SNAPSHOTS=1 and read the difference."""
    page, snapshot = FIXTURES / "prose" / name, FIXTURES / "prose" / f"{name}.findings"
    if os.environ.get("KORREKTUR_UPDATE_SNAPSHOTS"):
        snapshot.write_text("".join(f"{line}\n" for line in listed(engine, page, 0.5)), encoding="utf-8")
    near = [set(listed(engine, page, 0.5 + it)) for it in (-MARGIN, 0, MARGIN)]
    assert set.intersection(*near) <= set(snapshot.read_text(encoding="utf-8").splitlines()) <= set.union(*near)


def failing(engine, *kinds):
    cases = [it for it in CASES if it["kind"] in kinds]
    fixed = (apply_edits(it["text"], engine.check(it["text"], engine.reader(it["filename"]))) for it in cases)
    return [text for text, case in zip(fixed, cases, strict=True) if text != case["fixed"]], len(cases)


def test_other_peoples_words_stay(engine):
    assert failing(engine, "quotation") == ([], 2)


def test_nine_in_ten_of_the_plain_errors_and_terms_come_out_right(engine):
    wrong, cases = failing(engine, "term", "spelling", "mechanical", "norwegian-rules")
    assert len(wrong) <= cases / 10, wrong


def test_nine_in_ten_of_native_norwegian_errors_come_out_right(engine):
    wrong, cases = failing(engine, "norwegian-grammar", "nynorsk")
    assert len(wrong) <= cases / 10, wrong


def test_formats_and_variants_come_out_right(engine):
    assert failing(engine, "format", "variant") == ([], 17)


def test_a_version_is_in_no_other_language(engine):
    text = "# v7.3.6 (2026-12-01)\n\nThe parser is now much faster.\n\nDas ist ein Satz auf Deutsch, nicht wahr?\n"
    assert [it.text[:7] for it in engine.start(text, engine.reader("a.md")).foreign] == ["Das ist"]


@pytest.mark.parametrize("word", ["xqzvbn", "Xqzvbnk", "thw", "RECIEVE", "Wendesday", "blorptangle"])
def test_no_non_word_passes_in_silence(engine, word):
    assert word in [it.original for it in engine.check(f"We saw it on {word} at noon.", engine.reader("a.md"))]


def test_a_slip_beside_a_slash_is_a_note_since_it_may_be_a_path(engine):
    (note,) = engine.check("We changed the layout/colur of the page.", engine.reader("a.md"))
    assert note.severity == "note" and "colur" in note.original and "colo" in note.context.edit.replacement


@pytest.mark.parametrize(("text", "right"), [("She like tea.", "She likes tea."), ("He own it.", "He owns it.")])
def test_the_gate_lets_a_very_short_sentence_through(engine, text, right):
    assert apply_edits(text, engine.check(text, engine.reader("a.md"))) == right


@pytest.mark.parametrize("number", range(2, 9))
def test_a_misspelling_with_two_good_fixes_is_a_warning(engine, number):
    (finding,) = engine.check(f"We recieve {number} letters.", engine.reader("a.md"))
    assert finding.severity == "warning" and finding.replacement in ("receive", "received")


def test_a_name_near_no_common_word_stays_quiet(engine):
    assert engine.check("We met Oluwaseun Krzyzanowski at noon.", engine.reader("a.md")) == []


def test_the_floors_for_recall_and_false_alarms(engine, corpora):
    path = corpora / "en/native/commits-dev.tsv"
    rows = list(read_table(read_lines(path), path))[:320]
    scores = WritersScores.of(judge(rows, lambda text: engine.check(text, engine.reader("a.md"))))
    assert scores.total.marked / len(rows) >= 0.55 and scores.total.fixed / len(rows) >= 0.455
    assert scores.per_1000_words(scores.warnings) <= 5 and scores.per_1000_words(scores.notes) <= 5
