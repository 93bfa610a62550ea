import shutil

import pytest

import korrektur
from korrektur.decision.combiner import CombinerWeights
from korrektur.decision.trees import add_up
from korrektur.greco.regression import predict
from korrektur.runtime.manifests import builtin_folder, read_manifest
from korrektur.training.combiner import kept
from support.commands import run

RECIPE = """
trees = 20
least_threshold = 0.3
warnings_per_1000_words = 5
notes_per_1000_words = 5
sources = [{ kind = "commits", files = ["pairs.tsv"] }]
"""


def test_it_learns_which_edits_writers_make(tmp_path):
    pytest.importorskip("tomli_w", reason="needs the train extra")
    rows = [f"Det var {at} interesante bøker.\tDet var {at} interessante bøker." for at in range(120)]
    rows += [f"Rom {at} har en vindu.\tRom {at} har en vindu." for at in range(121)]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows), encoding="utf-8")
    shutil.copy(builtin_folder() / "nb-combiner-commercial/manifest.toml", tmp_path)
    (tmp_path / "recipe.toml").write_text(RECIPE)
    result = run("train", tmp_path, "--corpora", tmp_path, "--output", tmp_path)
    assert result.returncode == 0, result.stderr
    manifest = read_manifest(tmp_path)
    esc, trees = CombinerWeights.load(manifest)
    assert predict(esc, {"type R:SPELL": 1}) > predict(esc, {"nb-gender: proposed": 1})
    assert len(trees) == 20 and add_up(trees, {}) != 0
    assert manifest.threshold == 0.3


def test_kept_answers_go_with_any_change_to_the_code_or_the_model(tmp_path, monkeypatch):
    (code := tmp_path / "code/correctors/tagger").mkdir(parents=True)
    (model := tmp_path / "model").mkdir()
    monkeypatch.setattr(korrektur, "__file__", str(tmp_path / "code/__init__.py"))
    digests = set()
    for path, text in (
        (code / "a.py", "1"),
        (code / "a.py", "2"),
        (model / "weights", "1"),
        (model / "README.md", "1"),
    ):
        path.write_text(text)
        digests.add(kept.digest([model]))
    assert len(digests) == 3
