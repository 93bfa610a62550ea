"""Trains small encoder-decoders through the command line, and uses them as a writer would."""

import itertools
import json
import shutil
import subprocess
import tomllib

import pytest
from safetensors.numpy import load_file

from support.commands import KORREKTUR, run
from support.editor import Editor

pytest.importorskip("transformers", reason="needs the train extra")

MANIFEST = 'format = 1\nkind = "seq2seq"\nlanguage = "en"\nlicence = "MIT"\nint8 = true\n'
RECIPE = """
optimizer = "muon"
dropout = 0.02
batch_sentences = 8
data = ["pairs.tsv"]
dev = ["pairs.tsv"]
epochs = 2
learning_rate = 8e-3
architecture = { vocab_size = 259, d_model = 64, d_kv = 16, d_ff = 64, num_heads = 4, num_layers = 1 }
"""
SENTENCES = [
    " ".join(words) for words in itertools.product(["We have", "They saw"], ["a big", "a red"], ["dog.", "car."])
]


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """The model learns a house style that no built-in corrector has."""
    folder = tmp_path_factory.mktemp("workshop")
    (folder / "pairs.tsv").write_text(160 * "".join(f"{it}\t{it.replace('big', 'large')}\n" for it in SENTENCES))
    (folder / "few.tsv").write_text("".join(f"{it}\t{it.replace('big', 'large')}\n" for it in SENTENCES))
    (folder / "recipe").mkdir()
    (folder / "recipe/manifest.toml").write_text(MANIFEST)
    (folder / "recipe/recipe.toml").write_text(RECIPE)
    train(folder, "recipe", "--output", "style")
    return folder


def train(folder, *arguments):
    result = run("train", *arguments, cwd=folder, env={"KORREKTUR_CORPORA": str(folder)})
    assert result.returncode == 0, result.stderr
    return result.stderr


def test_the_curve_has_dev_scores(workshop):
    first, _, last, scores = map(json.loads, (workshop / "style/checkpoints/curve.jsonl").read_text().splitlines())
    assert last["dev_loss"] < first["dev_loss"]
    assert scores["f0.5"] == 1


@pytest.mark.usefixtures("stored_models")
def test_once_installed_it_joins_the_others_in_the_editor(workshop):
    env = {"XDG_DATA_HOME": str(workshop / "data")}
    assert run("models", "install", workshop / "style", env=env).returncode == 0
    uri, text = "file:///a.md", "They saw a big dog.\n\nMy sister have two cats.\n"
    with Editor(env=env, options={"device": "cpu"}) as editor:
        editor.open(uri, text)
        diagnostics = editor.finished(uri)[1]
        assert [diagnostic["code"] for diagnostic in diagnostics] == ["R:ADJ", "R:VERB:SVA"]
        assert editor.accept_all(uri, text, diagnostics) == "They saw a large dog.\n\nMy sister has two cats.\n"
        assert any("style runs on CPUExecutionProvider" in log["message"] for log in editor.sent("window/logMessage"))
    assert run("models", "remove", "style", env=env).returncode == 0


def test_a_killed_run_resumes_to_the_same_weights(workshop):
    command = [*KORREKTUR, "train", "recipe", "--corpora", ".", "--output", "resumed"]
    with subprocess.Popen(command, cwd=workshop, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Dev:"))
        process.kill()
    assert "Resuming" in train(workshop, "recipe", "--output", "resumed")
    assert (workshop / "resumed/weights.safetensors").read_bytes() == (
        workshop / "style/weights.safetensors"
    ).read_bytes()


@pytest.mark.parametrize(("name", "rank"), [("mt5", 0), ("nort5", 2)])
def test_a_checkpoint_trains_on_with_the_thesiss_recipe(workshop, checkpoints, name, rank):
    options = "--data", "few.tsv", "--dev", "few.tsv", "--regime", "combined", "--rank", rank, "--learning-rate", 3e-3
    log = train(workshop, f"norgec-{name}", "--start", checkpoints(name), *options, "--epochs", 2, "--output", name)
    assert "16 sentence pairs" in log
    first, last = (json.loads(line[4:])["dev_loss"] for line in log.splitlines() if "dev_loss" in line)
    assert last < first
    assert tomllib.loads((workshop / name / "recipe.toml").read_text())["batch_sentences"] == 32
    assert not any("lora" in tensor for tensor in load_file(workshop / name / "weights.safetensors"))
    env = {"XDG_DATA_HOME": str(workshop / "other"), "XDG_CACHE_HOME": str(workshop / "cache")}
    assert run("models", "install", workshop / name, env=env).returncode == 0


def test_a_trained_rewriter_goes_on_without_its_checkpoint(workshop):
    shutil.copytree(workshop / "style", workshop / "kept", ignore=shutil.ignore_patterns("checkpoints"))
    (workshop / "kept/recipe.toml").write_text(RECIPE.replace("pairs.tsv", "few.tsv").replace("8e-3", "1e-6"))
    assert "Stage 1 of" not in train(workshop, "kept", "--output", "later", "--from-stage", 2)
    assert json.loads((workshop / "later/checkpoints/curve.jsonl").read_text().splitlines()[-1])["f0.5"] == 1


def test_other_options_cannot_resume_a_run(workshop):
    recipe = (workshop / "style/recipe.toml").read_bytes()
    result = run("train", "recipe", "--data", "few.tsv", "--output", "style", cwd=workshop)
    assert (result.returncode, "holds a run with another `data`" in result.stderr) == (2, True)
    assert (workshop / "style/recipe.toml").read_bytes() == recipe


def test_merged_lora_computes_what_was_trained(checkpoints):
    import torch

    from korrektur.training.seq2seq import lora
    from korrektur.training.seq2seq.checkpoints import read_checkpoint
    from korrektur.training.seq2seq.networks import Example, predict

    checkpoint, examples = read_checkpoint(checkpoints("nort5")), [Example([1, 9, 12, 2], [5, 9, 13, 6])]
    lora.adapt(network := checkpoint.network(), 2, torch.float32)
    for name, parameter in network.named_parameters():
        if name.endswith("lora_up"):
            torch.nn.init.normal_(parameter, std=0.01)
    merged = {f"{name}.weight": up @ down for name, (up, down) in lora.adapters(network).items()}
    plain = checkpoint._replace(tensors={name: it + merged.get(name, 0) for name, it in checkpoint.tensors.items()})
    trained, before, after = (predict(it, examples, 5)[0] for it in (network, checkpoint.network(), plain.network()))
    assert (trained - after).abs().max() < 1e-4 < 1e-2 < (trained - before).abs().max()

    sides = ((name, zip(("up", "down"), it, strict=True)) for name, it in lora.adapters(network).items())
    lora.adapt(later := checkpoint.network(), 2, torch.float32)
    lora.restore(later, {f"{name}.lora_{side}": it for name, own in sides for side, it in own})
    assert (trained - predict(later, examples, 5)[0]).abs().max() < 1e-4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["norgec-byt5"], "give --data"),
        (["en-tagger", "--epochs", 2], "by its recipe alone"),
        (["nb-byt5", "--epochs", 2], "--epochs needs --data"),
        (["some/model"], "give --language"),
    ],
)
def test_a_command_that_cannot_work_says_why(tmp_path, arguments, message):
    result = run("train", *arguments, "--output", tmp_path / "out")
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
