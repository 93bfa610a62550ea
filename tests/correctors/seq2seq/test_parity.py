"""The ONNX graphs against transformers, and NorT5 against its authors' class."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from korrektur.correctors.seq2seq.assembly import assemble
from korrektur.correctors.seq2seq.beam import search_beams
from korrektur.correctors.seq2seq.config import T5Config, read_config
from korrektur.correctors.seq2seq.decoding import Task, decode_greedily
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.network import DecoderState
from korrektur.correctors.seq2seq.nort5 import nort5_buckets
from korrektur.correctors.seq2seq.t5 import t5_buckets
from korrektur.progress import silent
from korrektur.runtime.devices import Device
from korrektur.runtime.manifests import Seq2SeqManifest

torch = pytest.importorskip("torch", reason="needs the train extra")
transformers = pytest.importorskip("transformers", reason="needs the train extra")

SENTENCES = ["Yes.", "She have two cat, and they is very old now.", "Så gikk vi hjem til det blå huset ved sjøen."]


@pytest.fixture(scope="module", params=["google-t5/t5-small", "google/flan-t5-small", "byt5", "mt5"])
def pair(request, checkpoints, converted):
    folder = checkpoints(request.param)
    return converted(request.param), transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).eval(), folder


def generate(network, task, **options):
    config = transformers.GenerationConfig(
        max_new_tokens=task.limit, do_sample=False, decoder_start_token_id=0, eos_token_id=1, pad_token_id=0, **options
    )
    rows = network.generate(torch.tensor([task.source]), generation_config=config).tolist()
    return [row[1 : row.index(1) + 1] if 1 in row else row[1:] for row in rows]


def test_ids_are_those_of_the_library(pair):
    model, _, folder = pair
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    assert [model.vocabulary.source(text) for text in SENTENCES] == tokenizer(SENTENCES).input_ids


@torch.no_grad()
def test_logits_in_a_padded_batch_match(pair):
    model, network, _ = pair
    sources = [model.vocabulary.source(text) for text in SENTENCES]
    said = [[0, *source[:-1]] for source in sources]
    (logits,) = DecoderState(model, sources).read(said, ["logits"])
    for found, source, ids in zip(logits, sources, said, strict=True):
        expected = network(input_ids=torch.tensor([source]), decoder_input_ids=torch.tensor([ids])).logits[0].numpy()
        assert np.abs(found[: len(ids)] - expected).max() < 1e-4 * np.abs(expected).max()


@pytest.mark.parametrize("guided", [False, True])
def test_greedy_output_matches(pair, guided):
    model, network, _ = pair
    tasks = [Task.of(model, text, "Fix the grammar: ") for text in SENTENCES]
    found = decode_greedily(model, tasks, guided=guided)
    assert [hypothesis.ids for hypothesis in found] == [generate(network, task)[0] for task in tasks]


def test_the_best_beams_match(pair):
    model, network, _ = pair
    tasks = [Task.of(model, text, "Fix the grammar: ")._replace(limit=16) for text in SENTENCES]
    options = {"num_beams": 3, "num_return_sequences": 3, "length_penalty": 0.0, "early_stopping": "never"}
    found = [[hypothesis.ids for hypothesis in best] for best in search_beams(model, tasks, 3)]
    assert found == [generate(network, task, **options) for task in tasks]


@pytest.mark.parametrize("is_causal", [False, True])
def test_t5s_buckets_match_at_every_distance(is_causal):
    config = T5Config(vocab_size=1, d_model=1, d_kv=1, d_ff=1, num_heads=1, num_layers=1)
    bucket = transformers.models.t5.modeling_t5.T5Attention._relative_position_bucket
    assert t5_buckets(config, is_causal=is_causal).tolist() == bucket(-torch.arange(-128, 129), not is_causal).tolist()


@pytest.fixture(scope="module")
def nort5(corpora, tmp_path_factory):
    from korrektur.training.seq2seq.checkpoints import read_checkpoint
    from korrektur.training.seq2seq.writing import write_description, write_weights

    reference, folder = corpora.parent / "reference/nort5-tiny", tmp_path_factory.mktemp("nort5")
    if not reference.is_dir():
        pytest.skip(f"{reference} is missing")
    checkpoint = read_checkpoint(reference)
    write_description(folder, checkpoint.config, None)
    write_weights(folder, checkpoint.tensors)
    (folder / "graphs").mkdir()
    manifest = Seq2SeqManifest(format=1, kind="seq2seq", language="nb", licence="MIT", folder=folder)
    assemble(manifest, None, folder / "graphs", silent, int8=False)
    expected = load_file(reference / "expected.safetensors")
    assert nort5_buckets(read_config(reference / "config.json")).tolist() == expected["bucket_index"].tolist()
    sources = [
        row[mask == 1].tolist() for row, mask in zip(expected["input_ids"], expected["attention_mask"], strict=True)
    ]
    return Seq2SeqModel(folder / "graphs", Device("cpu")), checkpoint.network(), sources, expected


def test_nort5s_encoder_matches(nort5):
    model, _, _, expected = nort5
    is_real = expected["attention_mask"] == 1
    inputs = {"embeddings": model.embeddings[expected["input_ids"]], "positions": np.where(is_real, np.arange(150), -1)}
    (encoded,) = model.encoder.run(inputs, ["encoded"])
    assert np.abs(encoded - expected["encoder_output"])[is_real].max() < 1e-4


@torch.no_grad()
def test_nort5s_logits_match_in_onnx_and_in_torch(nort5):
    model, network, sources, expected = nort5
    (logits,) = DecoderState(model, sources).read(expected["decoder_input_ids"].tolist(), ["logits"])
    assert np.abs(logits - expected["logits"]).max() < 1e-4
    inputs = (torch.tensor(expected[name]) for name in ("input_ids", "attention_mask", "decoder_input_ids"))
    assert np.abs(network(*inputs).numpy() - expected["logits"]).max() < 1e-4


@pytest.mark.parametrize("guided", [False, True])
def test_nort5s_greedy_output_matches(nort5, guided):
    model, _, sources, expected = nort5
    whole, padded = expected["greedy_output"][:, 1:].tolist()
    outputs = [whole, padded[: padded.index(6) + 1]]
    # Each draft is the right output with a stretch left out.
    tasks = [Task(source, [*ids[:3], *ids[5:]], 39) for source, ids in zip(sources, outputs, strict=True)]
    assert [hypothesis.ids for hypothesis in decode_greedily(model, tasks, guided=guided)] == outputs


def test_a_converted_sentencepiece_model_splits_as_before(checkpoints, converted):
    from sentencepiece import SentencePieceProcessor

    original = SentencePieceProcessor(str(checkpoints("mt5") / "spiece.model"))
    assert [converted("mt5").vocabulary.source(text)[:-1] for text in SENTENCES] == original.encode(SENTENCES)
