"""Trains a tiny tagger, and a scorer from it, through the command line, and runs them as the product does."""

import itertools
import json
import re
import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file

from korrektur.correctors.protocol import made_edits
from korrektur.correctors.speller import Speller
from korrektur.correctors.tagger.assembly import assemble
from korrektur.correctors.tagger.corrector import Tagger
from korrektur.correctors.tagger.inventory import Inventory
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.edits import apply_edits
from korrektur.encoder.base_model import read_tokenizer, read_weights
from korrektur.encoder.subwords import Subwords
from korrektur.greco.quality import Hypothesis, Qualities
from korrektur.greco.scorers import builtin
from korrektur.progress import silent
from korrektur.runtime.devices import Device
from korrektur.runtime.download import BaseFiles
from korrektur.runtime.manifests import SpellerManifest, builtin_manifest, read_manifest
from korrektur.words.tokens import tokenize
from support import tiny
from support.commands import run

torch = pytest.importorskip("torch", reason="needs the train extra")

RECIPE = """
seed = 1
rank = 4
frozen_layers = 1
batch_subwords = 400
vocabulary_size = 40
dev = ["dev.tsv"]
held_out_percent = 100
[noise]
learner_pairs = ["train.tsv"]
misspelling = 0.01
keyboard_slip = 0.01
doubled_word = 0.0
split_compound = 0.0
wrong_case = 0.0
run_together = 0.0
confusions = []
swaps = []
inflections = {}
"""
STAGE = """
[[stages]]
learning_rate = [5e-3, 2e-3]
sources = [
  { kind = "real", files = ["train.tsv"], count = 1500 },
  { kind = "synthetic", files = ["train.tsv"], count = 200, density = 1.0 },
]
"""
DEV_SOURCE = '{ kind = "synthetic", files = ["train.tsv"], count = 20, density = 0.5 }'
CONFUSION = 'confusions = [{ words = ["has", "have"], rate = 1 }]'
SYNTHETIC_STAGES = """
[[stages]]
learning_rate = [5e-3, 5e-4]
sources = [{ kind = "synthetic", files = ["either.txt"], count = 3000, density = 0.5 }]
[[stages]]
learning_rate = [5e-3, 1e-3]
sources = [
  { kind = "alarms", files = ["train.tsv"], count = 200 },
  { kind = "synthetic", files = ["train.tsv"], count = 3000, density = 0.5 },
]
"""
GROWING_STAGE = """
[[stages]]
rank = 6
learning_rate = [0, 0]
sources = [{ kind = "commits", files = ["commits.tsv"], count = 41 }]
"""
SCORER_RECIPE = """
seed = 1
tagger = "{tagger}"
batch_subwords = 400
stages = [
  {{ learning_rate = [3e-3, 0], rank_weight = 0.2 }},
  {{ learning_rate = [1e-3, 0], rank_weight = 0, share = 0.3 }},
]
dev = {{ kind = "real", files = ["dev.tsv"], count = 24 }}
sources = [{{ kind = "real", files = ["train.tsv"], count = 600 }}]
sampling = {{ true_proposed = 0.9, true_missed = 0.9, false_per_confidence = 2.0, borrowed_per_word = 0.3 }}
"""
TAGGER_KEYS = re.compile("passes|thresholds")


@pytest.fixture(scope="module")
def workshop(tiny_base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    parts = itertools.product(["She", "He", "It"], ["have", "has"], ["a cat", "a dog", "two legs", "no name"])
    rows = "".join(f"{who} {verb} {what}.\t{who} has {what}.\n" for who, verb, what in parts)
    for name in ("train.tsv", "dev.tsv"):
        (folder / name).write_text("SOURCE\tTARGET\n" + rows)
    for name, content in tiny_base.items():
        (folder / name).write_bytes(content)
    tiny.write_manifest(folder / "recipe", tiny_base)
    with tiny.Hub(tiny_base, folder) as hub:

        def train(stages, output):
            (folder / "recipe/recipe.toml").write_text(RECIPE + stages * STAGE)
            result = run(
                "train", folder / "recipe", "--corpora", folder, "--output", folder / output, env=hub.environment
            )
            assert result.returncode == 0, result.stderr
            return result.stderr

        train(2, "whole")
        (folder / "scorer").mkdir()
        (folder / "scorer/recipe.toml").write_text(SCORER_RECIPE.format(tagger=(folder / "whole").as_posix()))
        manifest = (folder / "recipe/manifest.toml").read_text().replace('"tagger"', '"scorer"').splitlines()
        (folder / "scorer/manifest.toml").write_text("\n".join(it for it in manifest if not TAGGER_KEYS.search(it)))
        result = run("train", "scorer", "--corpora", ".", "--output", "scorer", cwd=folder, env=hub.environment)
        assert result.returncode == 0, result.stderr
        yield folder, train


def assembled(folder, *, int8):
    target = folder / "assembled"
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    base = BaseFiles(folder / "model.safetensors", folder / "tokenizer.json")
    assemble(read_manifest(folder / "whole"), base, target, silent, int8=int8)
    return TaggerModel(target, Device("cpu"))


def test_the_trained_tagger_corrects_what_it_was_shown(workshop, languages):
    folder, _ = workshop
    lexicon = languages["en"].lexicon
    speller = Speller(builtin_manifest("en-speller", SpellerManifest), lexicon, None)
    tagger = Tagger(read_manifest(folder / "whole"), assembled(folder, int8=True), lexicon, speller)
    sentences = ["She have a dog.", "It has two legs."]
    assert [apply_edits(it, made_edits(tagger.propose([it])[0])) for it in sentences] == [
        "She has a dog.",
        "It has two legs.",
    ]


def test_with_no_learners_it_trains_small_heads_on_synthetic_errors_and_its_own_false_alarms(
    workshop, hub, tmp_path, languages
):
    folder, _ = workshop
    recipe = re.sub("(?m)^(dev|learner_pairs) = .*", "", RECIPE).replace("confusions = []", CONFUSION)
    (tmp_path / "recipe.toml").write_text(
        f"small_heads = true\ndev_sources = [{DEV_SOURCE}]\n" + recipe + SYNTHETIC_STAGES
    )
    (folder / "either.txt").write_text((folder / "train.tsv").read_text().replace("\t", "\n"))
    shutil.copy(folder / "recipe/manifest.toml", tmp_path)
    result = run("train", tmp_path, "--corpora", folder, "--output", tmp_path, env=hub.environment)
    assert result.returncode == 0, result.stderr
    # The first stage taught it that “has” is wrong half of the time.
    assert int(re.search(r"False alarms in (\d+) of 200", result.stderr)[1]) > 100
    assert "replacement.dense.weight" not in load_file(tmp_path / "weights.safetensors")
    (target := tmp_path / "assembled").mkdir()
    manifest, lexicon = read_manifest(tmp_path), languages["en"].lexicon
    assemble(manifest, BaseFiles(folder / "model.safetensors", folder / "tokenizer.json"), target, silent, int8=True)
    tagger = Tagger(
        manifest, TaggerModel(target, Device("cpu")), lexicon, Speller(manifest.its_speller(), lexicon, None)
    )
    wrong, right = tagger.propose(["She have a dog.", "She has a dog."])
    assert ([edit.replacement for edit in made_edits(wrong)], made_edits(right)) == (["has"], [])


def test_resuming_gives_the_same_weights(workshop):
    folder, train = workshop
    train(1, "resumed")
    assert "Resuming" in train(2, "resumed")
    assert (folder / "resumed/weights.safetensors").read_bytes() == (folder / "whole/weights.safetensors").read_bytes()


def test_a_tagger_grows_without_forgetting_whether_or_not_it_keeps_its_checkpoint(workshop, hub, tmp_path):
    folder, _ = workshop
    rows = 20 * "He has kindness.\tHe has kind.\tword-form\nIt has a dog cat.\tIt has a dog-cat.\thyphen\n"
    (folder / "commits.tsv").write_text("SOURCE\tTARGET\tKIND\n" + rows + "She have a dog.\tShe has a dog.\tverb\n")
    shutil.copytree(folder / "whole", tmp_path / "start")
    (tmp_path / "start/recipe.toml").write_text('dev_commits = ["commits.tsv"]\n' + RECIPE + 2 * STAGE + GROWING_STAGE)
    for output, options in (("later", ["--from-stage", "3"]), ("start", [])):
        command = ("train", tmp_path / "start", "--corpora", folder, "--output", tmp_path / output, *options)
        result = run(*command, env=hub.environment)
        assert result.returncode == 0, result.stderr
    later, whole = (tmp_path / name / "weights.safetensors" for name in ("later", "start"))
    assert later.read_bytes() == whole.read_bytes()

    old, new = Inventory.load(folder / "whole"), Inventory.load(tmp_path / "later")
    assert new.labels[: len(old.labels)] == old.labels
    assert {"suffix:ness>", "join:-", "move:-4"} <= set(new.labels) - set(old.labels)
    assert len(load_file(later)["layers.1.expand.lora_down"]) == 6
    scores = json.loads((tmp_path / "later/checkpoints/from-stage-3/curve.jsonl").read_text())
    assert (scores["f0.5"], scores["recall:verb"], scores["recall:hyphen"]) == (1, 1, 0)


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 1e-3), (True, 0.3)])
def test_the_onnx_graph_agrees_with_torch(workshop, int8, tolerance):
    from korrektur.training.tagger.batches import Example, collate
    from korrektur.training.tagger.network import TaggerNetwork
    from korrektur.training.tagger.objective import score

    folder, _ = workshop
    inventory = Inventory.load(folder / "whole")
    subwords = Subwords(read_tokenizer(folder / "tokenizer.json", None))
    base = read_weights(folder / "model.safetensors", None)
    network = TaggerNetwork(base, len(inventory.labels), inventory.word_pieces(subwords), 4, 1, torch.float32)
    trained = load_file(folder / "whole/weights.safetensors")
    network.load_state_dict({name: torch.tensor(trained[name]) for name in network.state_dict()})

    tokens = tokenize("He have two unseen, longer words.")
    batch = collate([Example(subwords.encode(tokens), {}, {}, {})], len(inventory.labels), torch.device("cpu"))
    expected = score(network, batch)
    (predicted,) = assembled(folder, int8=int8).predict([tokens])
    assert np.log(predicted.tokens.labels) == pytest.approx(expected.word_labels.detach().numpy(), abs=tolerance)
    assert np.log(predicted.gaps.labels) == pytest.approx(expected.gap_labels.detach().numpy(), abs=tolerance)


def assembled_scorer(folder, target, *, int8):
    base = BaseFiles(folder / "model.safetensors", folder / "tokenizer.json")
    builtin.assemble(folder / "scorer/weights.safetensors", base, target, lambda _: None, int8=int8)
    return builtin.BuiltinScorer(target, Device("cpu"))


def test_the_trained_scorer_prefers_the_correction(workshop, tmp_path):
    qualities = Qualities(assembled_scorer(workshop[0], tmp_path, int8=True))
    source, corrected = qualities(Hypothesis("He have a cat.", text) for text in ("He have a cat.", "He has a cat."))
    assert corrected > source


def test_a_trained_scorer_goes_on_from_a_stage_with_sentences_of_its_own(workshop, hub, tmp_path):
    folder, _ = workshop
    (folder / "more.tsv").write_text("SOURCE\tTARGET\nShe has two leg.\tShe has two legs.\n")
    start = shutil.copytree(folder / "scorer", tmp_path / "start", ignore=shutil.ignore_patterns("checkpoints"))
    sources = 'sources = [{ kind = "real", files = ["more.tsv"], count = 40 }]'
    added = f"0.3 }},\n  {{ learning_rate = [1e-5, 0], rank_weight = 0, {sources} }},"
    recipe = (start / "recipe.toml").read_text().replace("0.3 },", added)
    (start / "recipe.toml").write_text(recipe.replace("train.tsv", "missing.tsv"))
    command = ("train", start, "--corpora", folder, "--output", tmp_path / "scorer", "--from-stage")
    assert "the recipe has no stage 4" in run(*command, 4, env=hub.environment).stderr

    result = run(*command, 3, env=hub.environment)
    assert result.returncode == 0, result.stderr
    assert re.findall(r"Stage (\d) of 3", result.stderr) == ["3"]
    old, new = (load_file(it / "weights.safetensors") for it in (start, tmp_path / "scorer"))
    learned = [name for name in old if ".input_" not in name]  # the rest is measured anew, for quantization
    assert 0 < max(np.abs(new[name].astype(float) - old[name]).max() for name in learned) < 1e-4


def test_the_scorers_graphs_agree_with_torch(workshop, languages, tmp_path):
    from korrektur.training.corpora import Pair
    from korrektur.training.scorer.batches import collate, make_group
    from korrektur.training.scorer.network import ScorerNetwork

    folder, _ = workshop
    trained = load_file(folder / "scorer/weights.safetensors")
    network = ScorerNetwork(read_weights(folder / "model.safetensors", None), trained, torch.float32)
    source, texts = "He have a two cat now.", ["He has two cats now.", "Now he have a two cat.", ""]
    subwords = Subwords(read_tokenizer(folder / "tokenizer.json", None))
    group = make_group(Pair(source, texts[0]), texts, subwords, languages["en"].lexicon)
    expected = network(*collate([group], torch.device("cpu")).inputs).detach().numpy()
    hypotheses = [Hypothesis(source, text) for text in (source, *texts)]
    found = assembled_scorer(folder, tmp_path, int8=False).odds(hypotheses, tokenized=False)
    assert np.concatenate(found) == pytest.approx(expected, abs=5e-3)
