"""GRECO's published checkpoint, as a small random model with the same tensor names."""

import io
import json
import shutil

import pytest

from korrektur import KorrekturError
from korrektur.progress import silent
from korrektur.settings import Settings
from support import tiny
from support.commands import run

transformers = pytest.importorskip("transformers", reason="needs the train extra")
torch = pytest.importorskip("torch")

WIDTH = 48
CONFIG = {
    **{"model_type": "deberta-v2", "vocab_size": 80, "hidden_size": WIDTH, "intermediate_size": 70},
    **{"num_attention_heads": 4, "num_hidden_layers": 2, "layer_norm_eps": 1e-7, "type_vocab_size": 0},
    **{"relative_attention": True, "position_buckets": 8, "max_relative_positions": -1, "share_att_key": True},
    **{"norm_rel_ebd": "layer_norm", "pos_att_type": "p2c|c2p", "position_biased_input": False},
}
SOURCE = "She do n't has two cat , and they is very old now ."
HYPOTHESES = ["She does n't have two cats , and they are very old now .", SOURCE, "", " ".join(200 * ["very old"])]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    import sentencepiece

    folder = tmp_path_factory.mktemp("published")
    (folder / "config.json").write_text(json.dumps(CONFIG))
    markers = {"pad_piece": "[PAD]", "bos_piece": "[CLS]", "eos_piece": "[SEP]", "unk_piece": "[UNK]"}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(HYPOTHESES[:2]),
        model_writer=(pieces := io.BytesIO()),
        **{"vocab_size": 30, "minloglevel": 2, "pad_id": 0, "bos_id": 1, "eos_id": 2, "unk_id": 3, **markers},
    )
    (folder / "spm.model").write_bytes(pieces.getvalue())

    torch.manual_seed(1)
    network = torch.nn.ModuleDict({"lm": transformers.DebertaV2Model(transformers.DebertaV2Config(**CONFIG))})
    for head in ("token_proj", "gap_proj", "score_proj"):
        network[head] = torch.nn.Sequential(torch.nn.Linear(WIDTH, WIDTH), torch.nn.Tanh(), torch.nn.Linear(WIDTH, 1))
    for parameter in network.parameters():
        parameter.data += 0.15 * torch.randn_like(parameter)
    tensors = network.state_dict() | {"lm.embeddings.position_ids": torch.arange(512)[None]}
    torch.save(tensors, folder / "checkpoint.bin")
    return folder, network.eval()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "data/korrektur"


@torch.no_grad()
def expected_quality(folder, network, hypothesis):
    tokenizer = transformers.DebertaV2Tokenizer.from_pretrained(folder)
    pair = tokenizer(SOURCE.split(), hypothesis.split(), is_split_into_words=True, truncation=True, max_length=510)
    ids = pair["input_ids"] + ([] if pair["input_ids"].count(2) == 2 else [2])
    separator, words = ids.index(2), pair.word_ids()
    firsts = [at for at in range(separator + 1, len(ids) - 1) if words[at] != words[at - 1]]
    states = network["lm"](torch.tensor([ids])).last_hidden_state[0]
    chances = torch.cat([network["token_proj"](states[firsts]), network["gap_proj"](states[[separator, *firsts]])])
    return chances.sigmoid().log().mean().exp().item()


def test_it_installs_from_its_file_and_gives_the_q_of_transformers(published, data, tmp_path):
    folder, network = published
    result = run("models", "install", folder / "checkpoint.bin")
    assert "Installed greco (en). Licence: GPL-3.0" in result.stdout, result.stderr
    assert run("models", "verify", "greco").stdout == "greco: ok\n"

    (tmp_path / "source").write_text(len(HYPOTHESES) * f"{SOURCE}\n")
    (tmp_path / "output").write_text("".join(f"{it}\n" for it in HYPOTHESES))
    (tmp_path / "torch.py").write_text("raise ImportError")
    expected = [expected_quality(folder, network, it) for it in HYPOTHESES]
    manifest = data / "models/greco/manifest.toml"
    settings = manifest.read_text().replace("int8 = false", "int8 = true")
    for int8, tolerance in (("true", 0.03), ("false", 1e-4)):
        manifest.write_text(settings.replace("int8 = true", f"int8 = {int8}"))
        result = run("score", "--language", "en", "--tokenized", "--source", "source", "output", cwd=tmp_path)
        assert list(map(float, result.stdout.split())) == pytest.approx(expected, abs=tolerance)
    assert run("models", "remove", "greco").returncode == 0


def test_a_lone_file_gets_its_configuration_and_tokenizer_from_the_hub(published, tmp_path):
    folder, _ = published
    lone = shutil.copy(folder / "checkpoint.bin", tmp_path)
    offline = run("models", "install", lone, env=tiny.offline_environment(tmp_path))
    assert (offline.returncode, "Put that file beside" in offline.stderr) == (2, True)
    with tiny.Hub({name: (folder / name).read_bytes() for name in ("config.json", "spm.model")}, tmp_path) as hub:
        assert run("models", "install", lone, env=hub.environment).returncode == 0


@pytest.mark.parametrize(
    ("changes", "dropped", "message"),
    [
        ({}, "gap_proj.0.weight", "not a GRECO checkpoint"),
        ({}, "lm.encoder.LayerNorm.bias", r"LayerNorm.bias must be \[48\]"),
        ({"num_hidden_layers": 1}, "", "layer.1.* is one too many"),
        ({"relative_attention": False}, "", "not the configuration of a DeBERTa-v3"),
    ],
)
def test_a_wrong_file_is_explained_and_nothing_is_installed(published, data, tmp_path, changes, dropped, message):
    from korrektur.training.scorer.install import install

    folder = shutil.copytree(published[0], tmp_path / "copy")
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))
    tensors = torch.load(path := folder / "checkpoint.bin")
    torch.save({name: it for name, it in tensors.items() if name != dropped}, path)
    with pytest.raises(KorrekturError, match=message):
        install(path, "greco", "en", Settings(download=False), silent)
    assert list((data / "models").iterdir()) == []
