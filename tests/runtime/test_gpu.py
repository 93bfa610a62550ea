"""CUDA against the CPU. `pytest -m gpu` also runs the test of speed."""

import time

import pytest

from korrektur.correctors.seq2seq.beam import search_beams
from korrektur.correctors.seq2seq.decoding import Task, decode_greedily
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.tagger.model import TaggerModel
from korrektur.engine.loading import load_model, load_scorer
from korrektur.greco.quality import Hypothesis
from korrektur.progress import silent
from korrektur.runtime.devices import CUDA_PROVIDER, Device, cuda_obstacle
from korrektur.runtime.manifests import builtin_manifests
from korrektur.settings import Settings
from korrektur.words.tokens import tokenize

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(bool(cuda_obstacle()), reason=f"needs CUDA: {cuda_obstacle()}")]

SENTENCES = ["Yes.", "She have two cat, and they is old.", "Jeg ville komme men bussen var sen."]


def load(kind, name, device):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Device, "takes_int8", False)
        return load_model(kind, builtin_manifests()[name], Settings(device=device), silent)


def assert_same_output(cpu, gpu):
    assert gpu.provider == CUDA_PROVIDER
    tasks = [Task.of(cpu, text) for text in SENTENCES]
    expected = decode_greedily(cpu, tasks)
    for guided in (False, True):
        for found, wanted in zip(decode_greedily(gpu, tasks, guided=guided), expected, strict=True):
            assert (found.ids, found.scores) == (wanted.ids, pytest.approx(wanted.scores, abs=1e-3))
    on_cpu, on_gpu = ([[it.ids for it in best] for best in search_beams(model, tasks, 2)] for model in (cpu, gpu))
    assert on_gpu == on_cpu


@pytest.mark.parametrize("name", ["byt5", "mt5", "nort5", "google-t5/t5-small"])
def test_each_architecture_agrees_with_the_cpu(converted, name):
    assert_same_output(converted(name), converted(name, device="cuda"))


@pytest.mark.parametrize("name", ["en-t5", "nb-byt5"])
def test_a_builtin_corrector_agrees_with_the_cpu(name):
    assert_same_output(*(load(Seq2SeqModel, name, device) for device in ("cpu", "cuda")))


@pytest.mark.parametrize("name", ["en-tagger", "nb-tagger"])
def test_a_tagger_agrees_with_the_cpu(name):
    cpu, gpu = (load(TaggerModel, name, device) for device in ("cpu", "cuda"))
    assert gpu.provider == CUDA_PROVIDER
    tokens = [tokenize(text) for text in SENTENCES]
    for found, wanted in zip(gpu.predict(tokens), cpu.predict(tokens), strict=True):
        assert found.tokens.labels == pytest.approx(wanted.tokens.labels, abs=1e-3)


@pytest.mark.parametrize("name", ["en-scorer", "nb-scorer"])
def test_a_scorer_agrees_with_the_cpu(name, monkeypatch):
    monkeypatch.setattr(Device, "takes_int8", False)
    cpu, gpu = (load_scorer(builtin_manifests()[name], Settings(device=device), silent) for device in ("cpu", "cuda"))
    assert gpu.provider == CUDA_PROVIDER
    hypotheses = [Hypothesis(SENTENCES[1], text) for text in SENTENCES]
    for found, wanted in zip(*(it.odds(hypotheses, tokenized=False) for it in (gpu, cpu)), strict=True):
        assert found == pytest.approx(wanted, abs=0.01)


@pytest.mark.speed
def test_the_gpu_is_faster_in_bulk():
    def seconds(device):
        model = load(Seq2SeqModel, "en-t5", device)
        tasks = [Task.of(model, text) for text in 100 * SENTENCES]
        decode_greedily(model, tasks)
        started = time.perf_counter()
        decode_greedily(model, tasks)
        return time.perf_counter() - started

    assert seconds("cuda") < seconds("cpu")
