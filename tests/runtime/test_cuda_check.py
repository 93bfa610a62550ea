"""The check that a model passes on a GPU. The CPU stands in for one, with the graph optimizations that CUDA gets."""

import logging
import subprocess
import sys

import numpy as np
import pytest

from korrektur import KorrekturError
from korrektur.cli import doctor
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.engine import parity
from korrektur.engine.loading import load_model, prepare
from korrektur.progress import silent
from korrektur.runtime import devices
from korrektur.runtime.devices import CPU_PROVIDER, Device, choose_device, cuda_obstacle
from korrektur.runtime.manifests import builtin_manifests
from korrektur.runtime.sessions import OutOfMemoryError, Session
from korrektur.settings import Settings

GPU = Device("cuda")
BYT5 = builtin_manifests()["nb-byt5"]


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(Device, "providers", [CPU_PROVIDER])
    monkeypatch.setattr(devices, "cuda_obstacle", lambda: None)
    monkeypatch.setattr(devices, "_failed_checks", [])
    monkeypatch.setattr(parity, "cuda_setup", lambda: "a GPU")


def spoil(monkeypatch, change):
    """Applies `change` to what the GPU gives."""
    run = Session.run_on_device

    def spoilt(self, inputs, fetched, kept):
        results = run(self, inputs, fetched, kept)
        return [change(it) if self._device == "cuda" and isinstance(it, np.ndarray) else it for it in results]

    monkeypatch.setattr(Session, "run_on_device", spoilt)


@pytest.mark.usefixtures("stand_in")
@pytest.mark.parametrize("name", ["en-tagger", "en-scorer", "nb-byt5"])
def test_the_optimized_graphs_agree_with_the_plain_ones(name):
    manifest = builtin_manifests()[name]
    assert parity.compare(manifest, prepare(manifest, GPU, Settings(), silent), GPU).difference < parity.TOLERANCE / 10


@pytest.mark.parametrize("name", ["mt5", "nort5"])
def test_so_do_those_of_the_other_architectures(checkpoints, converted, tmp_path, stand_in, name):
    from support.checkpoints import convert

    texts = ["Jeg ville komme men bussen var sen.", "She have two cat."]
    models = converted(name), convert(checkpoints(name), tmp_path, int8=False, device="cuda")
    plain, optimized = (np.concatenate(parity._rewritten(it, "", texts), axis=None) for it in models)
    assert optimized == pytest.approx(plain, abs=parity.TOLERANCE / 10)


@pytest.mark.usefixtures("stand_in")
def test_a_pass_holds_until_the_gpu_changes(monkeypatch):
    load_model(Seq2SeqModel, BYT5, Settings(), silent)
    spoil(monkeypatch, lambda scores: scores - 1)
    load_model(Seq2SeqModel, BYT5, Settings(), silent)
    assert choose_device(Settings()) == GPU
    monkeypatch.setattr(parity, "cuda_setup", lambda: "a new driver")
    load_model(Seq2SeqModel, BYT5, Settings(), silent)
    assert choose_device(Settings()).name == "cpu"


@pytest.mark.usefixtures("stand_in")
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda scores: scores - 0.1, "nb-byt5 differs from the CPU by 0.09"),
        (lambda scores: scores * np.nan, "nb-byt5 differs from the CPU by nan"),
        (lambda scores: scores.reshape(7, 7, 7), r"nb-byt5 fails \(cannot reshape"),
    ],
)
def test_a_fault_sends_auto_to_the_cpu_and_is_an_error_for_cuda(monkeypatch, caplog, change, cause):
    spoil(monkeypatch, change)
    with caplog.at_level(logging.INFO, "korrektur"):
        load_model(Seq2SeqModel, BYT5, Settings(), silent)
    assert "Using the CPU, not CUDA: on the GPU, nb-byt5" in caplog.text
    assert choose_device(Settings()).name == "cpu"
    devices._failed_checks.clear()
    with pytest.raises(KorrekturError, match=f"`device` is cuda, but on the GPU, {cause}"):
        load_model(Seq2SeqModel, BYT5, Settings(device="cuda"), silent)


@pytest.mark.usefixtures("stand_in")
def test_doctor_prints_the_comparison_and_the_speed(monkeypatch, capsys):
    prepare(BYT5, GPU, Settings(), silent)
    assert doctor._compare_with_cpu(BYT5, GPU) == []
    assert "ms on the GPU and" in capsys.readouterr().out
    spoil(monkeypatch, lambda scores: scores - 1)
    assert "Set `device` to cpu" in doctor._compare_with_cpu(BYT5, GPU)[0]


@pytest.mark.skipif(
    not devices.import_runtime().cuda_version or not cuda_obstacle(), reason="needs onnxruntime-gpu without a GPU"
)
def test_missing_libraries_give_advice_for_this_build_and_print_nothing():
    code = "from korrektur.runtime import devices; print(devices._trial_failure(devices.import_runtime()))"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (result.stderr, result.stdout.count("\n")) == ("", 1)
    assert f"is for CUDA {devices.import_runtime().cuda_version.partition('.')[0]}," in result.stdout


@pytest.mark.usefixtures("stand_in")
@pytest.mark.parametrize(
    "status", ["CUBLAS_STATUS_ALLOC_FAILED", "CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED"]
)
def test_nvidias_ways_of_running_out_of_memory_are_known(status):
    session = Seq2SeqModel(prepare(BYT5, GPU, Settings(), silent), GPU).encoder
    with pytest.raises(OutOfMemoryError, match="GPU's memory"), session._naming_memory_errors():
        raise RuntimeError(f"failure 4007: {status} ; GPU=0")
