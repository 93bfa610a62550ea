"""`models install`, `verify` and `remove`."""

import argparse
import json
import shutil

import pytest

from korrektur import KorrekturError
from korrektur.progress import silent
from korrektur.runtime import catalogue
from korrektur.settings import Settings
from support import tiny
from support.commands import run

torch = pytest.importorskip("torch", reason="needs the train extra")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "data/korrektur"


@pytest.fixture
def copy(checkpoints, tmp_path):
    return lambda name: shutil.copytree(checkpoints(name), tmp_path / name)


def install(source, name="mine", **changes):
    from korrektur.training.seq2seq.install import install

    return install(str(source), name, changes or {"language": "nb"}, Settings(download=False), silent)


def test_a_model_is_installed_listed_run_without_torch_verified_and_removed(copy, data, tmp_path):
    source = copy("nort5")
    assert "Installed mine (nb)" in run("models", "install", source, "--name", "mine", "--language", "nb").stdout
    shutil.rmtree(source)
    shutil.rmtree(tmp_path / "cache")
    assert "installed" in next(row for row in run("models", "list").stdout.splitlines() if row.startswith("mine"))

    (tmp_path / "torch.py").write_text("raise ImportError")
    result = run("correct", "--language", "nb", "--systems", "mine", stdin="Vi går hjem.", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "Vi går hjem.\n")
    assert run("models", "verify", "mine", cwd=tmp_path).stdout == "mine: ok\n"

    (data / "models/mine/weights.safetensors").write_bytes(b"")
    damaged = run("models", "verify", "mine")
    assert (damaged.returncode, "Install mine again" in damaged.stderr) == (2, True)
    assert run("models", "remove", "mine").returncode == 0
    assert list(tmp_path.rglob("mine")) == []


def test_a_known_name_is_fetched_from_its_repository_and_shows_its_licence(checkpoints, tmp_path):
    files = {path.name: path.read_bytes() for path in checkpoints("mt5").iterdir()}
    with tiny.Hub(files, tmp_path) as hub:
        result = run("models", "install", "t5-base-grammar-correction", env=hub.environment)
    assert "CC-BY-NC-SA-4.0" in result.stdout, result.stderr
    manifest = catalogue.installed_manifest("t5-base-grammar-correction")
    assert (manifest.language, manifest.prefix) == ("en", "grammar: ")


def test_a_real_model_gets_int8(checkpoints, monkeypatch):
    # This model loses 1.9% to 2.1%, by rounding that differs with the number of threads, so the limit is a toss-up.
    monkeypatch.setattr("korrektur.training.seq2seq.install._INT8_TOLERANCE", 0.025)
    assert install(checkpoints("google/flan-t5-small"), language="en").int8


def test_a_folder_takes_the_manifest_of_the_name_that_it_is_given(checkpoints):
    manifest = install(checkpoints("byt5"), "norgec-byt5", prefix="")
    assert (manifest.language, manifest.longest) == ("nb", 512)


def test_a_training_state_and_shards_are_read(copy):
    source = copy("byt5")
    expected = install(source).checksums
    tensors = torch.load(source / "pytorch_model.bin")
    (source / "pytorch_model.bin").unlink()
    torch.save({"model_state_dict": tensors, "args": argparse.Namespace(epochs=5)}, source / "norgec_byt5.pt")
    assert install(source).checksums == expected

    (source / "norgec_byt5.pt").unlink()
    shards = {name: f"part-{len(name) % 2}.bin" for name in tensors}
    for shard in set(shards.values()):
        torch.save({name: tensors[name] for name in tensors if shards[name] == shard}, source / shard)
    (source / "pytorch_model.bin.index.json").write_text(json.dumps({"weight_map": shards}))
    assert install(source).checksums == expected


def configure(**values):
    def spoil(folder):
        (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | values))

    return spoil


def drop_tensor(name):
    def spoil(folder):
        tensors = torch.load(folder / "pytorch_model.bin")
        torch.save({key: it for key, it in tensors.items() if key != name}, folder / "pytorch_model.bin")

    return spoil


def cut_weights(folder):
    (folder / "pytorch_model.bin").write_bytes((folder / "pytorch_model.bin").read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "incomplete, with no config.json; it has: pytorch_model"),
        (lambda folder: (folder / "pytorch_model.bin").unlink(), "incomplete, with no model.safetensors"),
        (lambda folder: (folder / "spiece.model").unlink(), "incomplete, with no tokenizer.json"),
        (lambda folder: (folder / "config.json").write_text("[1"), "not a model's configuration"),
        (lambda folder: torch.save({"a": argparse.ArgumentTypeError()}, folder / "pytorch_model.bin"), "plain weights"),
        (cut_weights, "incomplete or damaged"),
        (drop_tensor("lm_head.weight"), "lm_head.weight is missing"),
        (configure(model_type="bart"), "unknown architecture bart"),
        (configure(d_ff=81), r"has the shape \[80, 48\], but config.json implies \[81, 48\]"),
        (configure(num_layers=2), "encoder.block.2.* is one too many"),
        (configure(d_model=2**19, d_ff=2**19), "too big for memory"),
    ],
)
def test_a_bad_folder_is_explained_and_the_store_stays_as_it_was(copy, data, spoil, message):
    def contents():
        return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}

    install(source := copy("mt5"))
    before = contents()
    spoil(source)
    with pytest.raises(KorrekturError, match=message):
        install(source)
    assert contents() == before


@pytest.mark.parametrize(("name", "message"), [("../up", "cannot name a model"), ("nb-tagger", "built-in")])
def test_a_name_cannot_leave_the_store_or_hide_a_builtin_model(checkpoints, name, message):
    with pytest.raises(KorrekturError, match=message):
        install(checkpoints("byt5"), name)
    with pytest.raises(KorrekturError, match=r"not installed|built in"):
        catalogue.remove(name)


def test_an_unknown_model_needs_its_language(checkpoints):
    with pytest.raises(KorrekturError, match="--language"):
        install(checkpoints("byt5"), prefix="")


def test_offline_the_message_says_what_to_do(tmp_path):
    result = run("models", "install", "norgec-byt5", env=tiny.offline_environment(tmp_path))
    assert (result.returncode, "download it elsewhere and give its folder" in result.stderr) == (2, True)


def test_every_published_checkpoint_is_listed_with_its_licence():
    rows = {row.split()[0]: row for row in run("models", "list").stdout.splitlines()}
    published = catalogue.published_manifests()
    assert {"norgec-byt5", "norgec-nort5", "norgec-mt5", "coedit-large"} <= set(published)
    assert all(manifest.licence in rows[name] for name, manifest in published.items())
