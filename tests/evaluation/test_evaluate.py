import json

import pytest

from korrektur.evaluation.scores import Counts, count
from support.commands import run


def test_the_reference_that_suits_the_system_counts():
    found = {(0, 1, "a"), (2, 3, "b")}
    counts = count([(found, [{(0, 1, "x")}, {(0, 1, "a"), (4, 5, "c"), (5, 6, "d")}])])
    assert counts == Counts(true_positives=1, false_positives=1, false_negatives=2)
    assert counts.f05 == pytest.approx(5 / 11)


def test_another_systems_output_is_scored(tmp_path):
    (tmp_path / "source").write_text("He go home.\nWe has two cat.\nIt is fine.\n")
    (tmp_path / "reference").write_bytes(b"\xef\xbb\xbfHe goes home.\r\nWe have two cats.\r\nIt is fine.")
    (tmp_path / "output").write_text("He goes home.\nWe have two cat.\nIt was fine.\n")
    result = run("evaluate", "--language", "en", "source", "reference", "--hypothesis", "output", cwd=tmp_path)
    assert result.stdout.splitlines()[1].split() == ["2", "1", "1", "66.67", "66.67", "66.67", "correction"]


def test_a_table_is_corrected_and_scored(tmp_path, stored_models):
    (tmp_path / "pairs.tsv").write_text("SOURCE\tTARGET\nVi har en hus.\tVi har et hus.\n", encoding="utf-8")
    result = run("evaluate", "--language", "nb", tmp_path / "pairs.tsv", "--format", "json")
    assert json.loads(result.stdout)["f0.5"] == 100


def test_files_of_unequal_length_are_refused(tmp_path):
    (tmp_path / "source").write_text("One.\nTwo.\n")
    (tmp_path / "reference").write_text("One.\n")
    result = run("evaluate", "--language", "en", "source", "reference", cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr == "korrektur: reference: line 2 is missing: it has 1 sentences, and source has 2\n"


def test_a_published_score_is_reproduced(corpora):
    files = [corpora / f"en/learner/raw/bea-dev.{name}" for name in ("source", "ref0")]
    output = corpora / "systems/peers/bea-dev.harper.txt"
    result = run("evaluate", "--language", "en", *files, "--hypothesis", output, "--format", "json")
    # The figure is en_core_web_sm's. Our own pipeline aligns a few edits differently.
    assert json.loads(result.stdout)["f0.5"] == pytest.approx(15.9, abs=0.5)
