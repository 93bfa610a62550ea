import re
import shutil

import pytest
from safetensors.numpy import load_file

from korrektur.correctors.tagger.inventory import Inventory
from korrektur.evaluation.tables import read_table
from korrektur.languages.parsing import load_pipeline
from korrektur.runtime.excerpts import digest_of_rows, kept_rows
from korrektur.runtime.manifests import builtin_manifests
from korrektur.training.combiner.recipe import CombinerRecipe
from korrektur.training.corpora import find_files, read_lines
from korrektur.training.gate.data import GateRecipe
from korrektur.training.lexicon.build import SlipsRecipe
from korrektur.training.recipes import read_recipe
from korrektur.training.scorer.recipe import ScorerRecipe
from korrektur.training.synthesis.stages import Source
from korrektur.training.tagger.recipe import TaggerRecipe
from support.commands import run

TEXT = "We went to the market, and then we had a cup of tea."
TREE = """1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_
2\tbarked\tbark\tVERB\tVBD\t_\t0\troot\t_\t_

"""


@pytest.mark.parametrize("name", ["en-tagger", "nb-tagger"])
def test_a_taggers_files_exist_and_none_is_a_test_set(corpora, name):
    recipe = read_recipe(builtin_manifests()[name].folder, TaggerRecipe)
    patterns = [pattern for stage in recipe.stages for source in stage.sources for pattern in source.files]
    files = find_files(corpora, [*patterns, *recipe.noise.learner_pairs, *recipe.subword_text, *recipe.dev])
    assert [path for path in files if "-test" in path.name or "conll-2014" in path.name] == []


def test_the_commercial_tagger_learns_from_permissive_text_alone(corpora):
    manifest = builtin_manifests()["en-tagger-commercial"]
    recipe = read_recipe(manifest.folder, TaggerRecipe)
    sources = [*recipe.dev_sources, *(source for stage in recipe.stages for source in stage.sources)]
    files = find_files(corpora, [*recipe.fluent.commits, *(it for source in sources for it in source.files)])
    permissive = ("conv-", "guide-", "textbook-", "tech-p", "tech-django", "repos-", "commits-train")
    assert [path for path in files if not path.name.startswith(permissive)] == []
    from_repositories = {path for path in files if path.name.startswith(("repos-", "commits-"))}
    assert from_repositories == set(find_files(corpora, recipe.reserved.files)) and recipe.reserved.percent == 15
    assert recipe.dev == recipe.noise.learner_pairs == []
    assert read_recipe(manifest.its_speller().folder, SlipsRecipe).learner_pairs == []


def test_the_norwegian_commercial_models_owe_nothing_to_learners_or_commits(corpora):
    manifests = builtin_manifests()
    recipe = read_recipe(manifests["nb-tagger-commercial"].folder, TaggerRecipe)
    sources = [*recipe.dev_sources, *(source for stage in recipe.stages for source in stage.sources)]
    for code in recipe.standards:
        fitted_to = read_recipe(manifests[f"{code}-combiner-commercial"].folder, CombinerRecipe).sources
        sources += [*fitted_to, *(it for source in fitted_to for it in source.drawn)]
    files = find_files(corpora, [*recipe.subword_text, *(it for source in sources for it in source.files)])
    forbidden = ("nb/learner/", "/commits-", "-test", "kodeklubben", "norquad-news")
    assert [path for path in files if any(part in path.relative_to(corpora).as_posix() for part in forbidden)] == []
    assert (recipe.start, recipe.dev, recipe.noise, recipe.fluent) == ("", [], None, None)
    assert read_recipe(manifests["nb-tagger-commercial"].its_speller().folder, SlipsRecipe).learner_pairs == []


def test_the_norwegian_networks_share_one_download():
    manifests = [builtin_manifests()[name] for name in ("nb-tagger", "nb-tagger-commercial", "nb-scorer")]
    (excerpt,) = {it.base.excerpt for it in manifests}
    assert {digest_of_rows(kept_rows(it.folder / "weights.safetensors")) for it in manifests} == {excerpt.rows}


@pytest.mark.parametrize("name", ["en-scorer", "en-scorer-large", "nb-scorer"])
def test_a_scorer_trains_on_no_test_set_and_on_no_other_systems_output(corpora, name):
    recipe = read_recipe(builtin_manifests()[name].folder, ScorerRecipe)
    sources = [*recipe.sources, *(source for stage in recipe.stages for source in stage.sources)]
    sources += (Source(**it) for stage in recipe.pretraining.get("stages", ()) for it in stage["sources"])
    files = find_files(corpora, [pattern for source in sources for pattern in source.files])
    forbidden = ("-test", "conll-2014", "bea-dev", "wi-dev", "commits-dev", "systems/")
    assert [path for path in files if any(part in path.relative_to(corpora).as_posix() for part in forbidden)] == []


@pytest.mark.parametrize("name", ["en-gate", "nb-gate"])
def test_a_gate_trains_on_no_test_set(corpora, name):
    recipe = read_recipe(builtin_manifests()[name].folder, GateRecipe)
    files = find_files(corpora, [pattern for source in recipe.sources for pattern in source.files])
    assert [path for path in files if "-test" in path.name or "conll-2014" in path.name] == []


def test_a_parser_trains_from_its_recipe(tmp_path):
    (tmp_path / "trees.conllu").write_text(300 * TREE)
    (tmp_path / "manifest.toml").write_text('format = 1\nkind = "parser"\nlanguage = "en"\nlicence = "MIT"')
    (tmp_path / "recipe.toml").write_text(
        'seed = 1\ntrain = "trees.conllu"\ndev = "trees.conllu"\nepochs = 2\n'
        'components = ["tagger", "morphologizer", "trainable_lemmatizer"]'
    )
    assert run("train", tmp_path, "--corpora", tmp_path, "--output", tmp_path / "out").returncode == 0
    tokens = load_pipeline(tmp_path / "out")("Dogs barked")
    assert [(token.lemma_, token.tag_, token.pos_) for token in tokens] == [
        ("dog", "NNS", "NOUN"),
        ("bark", "VBD", "VERB"),
    ]


def test_a_missing_corpus_is_named(tmp_path):
    result = run("train", "nb-speller", "--corpora", tmp_path, "--output", tmp_path / "out")
    assert result.returncode == 2
    assert "nb-typos-giellalt.tsv.gz: no such file" in result.stderr


def with_stages(folder, *sources):
    """en-tagger, with a stage for each of these sources, at a learning rate of 0."""
    shutil.copytree(builtin_manifests()["en-tagger"].folder, folder, dirs_exist_ok=True)
    (folder / "own.txt").write_text(TEXT)
    for name in ("learners.tsv", "dev.tsv"):
        (folder / name).write_text("He go home.\tHe goes home.\n")
    recipe = (folder / "recipe.toml").read_text().partition("[[stages]]")[0]
    recipe = re.sub("learner_pairs = .*", 'learner_pairs = ["learners.tsv"]', recipe)
    recipe = re.sub("(dev_commits|reserved) = .*", "", recipe)
    stages = "".join(f"[[stages]]\nlearning_rate = [0, 0]\nsources = [{source}]\n" for source in sources)
    (folder / "recipe.toml").write_text(re.sub("dev = .*", 'dev = ["dev.tsv"]', recipe) + stages)
    return "train", folder, "--corpora", folder, "--output", folder / "out"


def test_a_taggers_pairs_are_written_for_other_training(tmp_path):
    command = with_stages(tmp_path, '{ kind = "synthetic", files = ["own.txt"], count = 50, density = 1, boost = 16 }')
    assert run(*command, "--pairs-only").returncode == 0
    rows = list(read_table(read_lines(path := tmp_path / "out/stage-1.tsv"), path))
    assert len(rows) == 50 and sum(row.target == TEXT != row.source for row in rows) > 20


def test_a_trained_tagger_goes_on_from_a_later_stage(tmp_path):
    pytest.importorskip("torch")
    skipped = '{ kind = "real", files = ["missing.tsv"], count = 1 }'
    added = (
        '{ kind = "real", files = ["learners.tsv"], count = 2 }, { kind = "alarms", files = ["own.txt"], count = 2 }'
    )
    result = run(*with_stages(tmp_path, skipped, added), "--from-stage", "2")
    assert result.returncode == 0, result.stderr
    assert "False alarms in 0 of 2 sentences" in result.stderr
    old, new = (load_file(folder / "weights.safetensors") for folder in (tmp_path, tmp_path / "out"))
    assert old.keys() == new.keys()
    assert all((old[name] == new[name]).all() for name in old if ".input_" not in name)
    assert Inventory.load(tmp_path / "out") == Inventory.load(tmp_path)
