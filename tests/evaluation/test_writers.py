import json

import pytest

from korrektur.edits import Finding
from korrektur.evaluation.tables import Row
from korrektur.evaluation.writers import WritersScores, judge
from support.commands import run


def finding(text, old, new, severity="warning"):
    start, common = text.index(old), {"type": "", "message": "", "confidence": 1, "language": "en", "systems": ()}
    return Finding(start=start, end=start + len(old), original=old, replacement=new, severity=severity, **common)


@pytest.mark.parametrize(
    ("source", "target", "old", "new", "marked", "fixed"),
    [
        ("She have a cat.", "She has a cat.", "have", "has", True, True),
        ("She have a cat.", "She has a cat.", "have", "had", True, False),
        ("She have a cat.", "She has a cat.", "have", "have", True, False),
        ("She have a cat.", "She has a cat.", "cat", "cats", False, False),
        ("She have a old cat.", "She has a old cat, too.", "have", "has", True, True),
        ("Go to to bed.", "Go to bed.", " to bed", " bed", True, True),
        ("She has cat.", "She has a cat.", "cat", "cats", True, False),
        ("It are peoples here.", "There is a person here.", "are", "is", True, False),
        ("Yes , we do.", "Yes, we do.", " ,", ",", True, True),
        ("We dont go.", "We don’t go.", "dont", "don't", True, True),
    ],
)
def test_marked_and_fixed(source, target, old, new, marked, fixed):
    (outcome,) = judge([Row(2, source, target, {})], lambda text: [finding(text, old, new)] if source in text else [])
    assert (outcome.is_marked, outcome.is_fixed) == (marked, fixed)


def test_findings_are_counted_in_the_targets_and_traced_to_their_row_across_files():
    rows = [Row(at, f"Line {at} are here.", f"Line {at} is here.", {"KIND": str(at == 45)}) for at in range(50)]

    def check(text):
        known = (("45 are", "45 is"), ("7 is", "7 is", "note"))
        return [finding(text, *it) for it in known if f" {it[0]}" in text]

    scores = WritersScores.of(judge(rows, check))
    assert (scores.kinds["True"].fixed, scores.kinds["False"].marked, scores.total.pairs) == (1, 0, 50)
    assert (scores.warnings, scores.per_1000_words(scores.notes)) == (0, 5)


def test_a_table_with_kinds_is_scored_both_ways(stored_models, tmp_path):
    rows = [
        "SOURCE\tTARGET\tKIND",
        "We recieve `x` here.\tWe receive `x` here.\tspelling",
        "It is red.\tIt is blue.\tother",
    ]
    (table := tmp_path / "a.tsv").write_text("\n".join(rows))
    report = json.loads(run("evaluate", "--language", "en", "--format", "json", table).stdout)
    assert (report["recall"], report["writers"]["fixed_percent"], report["writers"]["warnings"]) == (50, 50, 0)
    text = run("evaluate", "--language", "en", "--metric", "writers", table).stdout
    assert ["1", "1", "1", "100.0", "100.0", "spelling"] in map(str.split, text.splitlines()) and "F0.5" not in text
