import shutil
from types import SimpleNamespace

import pytest

import korrektur
from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.passages import Passage
from korrektur.edits import Candidate, Edit
from korrektur.runtime.manifests import builtin_folder, read_manifest
from korrektur.settings import Settings
from korrektur.training.combiner import kept
from korrektur.training.combiner.recipe import CombinerRecipe, Source
from korrektur.training.recipes import read_recipe
from support.commands import run
from support.scorers import scripted

RECIPE = """
trees = 20
least_threshold = 0.3
warnings_per_1000_words = 5
notes_per_1000_words = 5
sources = [{ kind = "commits", files = ["pairs.tsv"] }]
"""


def test_it_learns_which_edits_writers_make(tmp_path):
    pytest.importorskip("tomli_w", reason="needs the train extra")
    from korrektur.training.combiner.data import USUAL, CombinerData

    rows = [f"Det var {at} interesante bøker.\tDet var {at} interessante bøker." for at in range(120)]
    rows += [f"Rom {at} er desverre ledig.\tRom {at} er desverre ledig." for at in range(121)]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows), encoding="utf-8")
    shutil.copy(builtin_folder() / "nb-combiner-commercial/manifest.toml", tmp_path)
    (tmp_path / "recipe.toml").write_text(RECIPE)
    result = run("train", tmp_path, "--corpora", tmp_path, "--output", tmp_path)
    assert result.returncode == 0, result.stderr
    manifest = read_manifest(tmp_path)
    weights = CombinerWeights.load(manifest)
    data = CombinerData(manifest, read_recipe(tmp_path, CombinerRecipe), tmp_path, tmp_path, Settings())
    passages = [it.passage for it in data.items([0, len(rows) - 1], USUAL)]
    Combiner(manifest, weights, data.language.lexicon, {}).combine(passages, None)
    made, left = (max(it.confidence for it in passage.live) for passage in passages)
    assert made > 0.7 and left < 0.3
    assert (len(weights.trees), manifest.threshold) == (20, 0.3)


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


@pytest.mark.parametrize("knows", [True, False])
def test_a_second_opinion_weighs_as_much_as_the_scorer_knows(knows):
    pytest.importorskip("sklearn", reason="needs the train extra")
    from korrektur.training.combiner.data import THOROUGH, Item
    from korrektur.training.combiner.second_opinion import fit_second_opinion

    data = SimpleNamespace(lines=[SimpleNamespace(source=Source(kind="essays"))])
    items = [
        Item(0, 0, Passage("word", 0, [Candidate(Edit(0, 4, new), 0.5)], []), THOROUGH, [float(is_right)])
        for new, is_right in 50 * [("liked", True), ("disliked", not knows), ("liked", knows), ("disliked", False)]
    ]
    weights = fit_second_opinion(data, items, scripted(lambda text: [3.0, 2.0 if text == "liked" else -2.0, 3.0]))
    assert weights["large scorer: odds"] > 1 if knows else abs(weights["large scorer: odds"]) < 0.01
