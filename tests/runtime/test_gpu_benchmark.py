"""`benchmarks/gpu.py`, on the CPU."""

import os
import subprocess
import sys
from functools import partial
from importlib import metadata

import numpy as np
import pytest
from packaging.requirements import Requirement

from korrektur.runtime.devices import cuda_obstacle
from korrektur.runtime.sessions import Session

QUICK = ["--device", "cpu", "--size", "tiny", "--seconds", "0"]


def link_packages(names, folder):
    """The installed packages of these names, and those that they require."""
    waiting, seen = set(names), set()
    while waiting:
        seen.add(name := waiting.pop())
        package = metadata.distribution(name)
        for top in {file.parts[0] for file in package.files} - {"..", *(it.name for it in folder.iterdir())}:
            (folder / top).symlink_to(package.locate_file(top))
        required = map(Requirement, package.requires or [])
        waiting |= {it.name for it in required if not it.marker or it.marker.evaluate({"extra": ""})} - seen


def test_it_runs_with_only_numpy_onnx_onnx_runtime_and_torch(gpu_benchmark, tmp_path):
    runtime = [it.name for it in metadata.distributions() if it.name in ("onnxruntime", "onnxruntime-gpu")]
    link_packages(["numpy", "onnx", "torch", *runtime], tmp_path)
    run = partial(subprocess.run, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert "No module named 'pydantic'" in run([sys.executable, "-S", "-c", "import pydantic"]).stderr

    result = run([sys.executable, "-S", gpu_benchmark.__file__, *QUICK])
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    rows = [line.strip("| ").split(" | ") for line in result.stdout.splitlines() if line.startswith("|")][2:]
    assert [row[:2] for row in rows] == [[name, "ok"] for name in gpu_benchmark.MODELS]
    assert all(float(cell.replace(",", "")) > 0 for row in rows for cell in row[3:])


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda odds: odds + 0.002, "DIFFERS"),
        (lambda odds: np.where(np.arange(len(odds)) == 100, np.nan, odds), "DIFFERS"),
        (lambda odds: odds[:-1], "DIFFERS"),
        (lambda odds: odds.reshape(7, 7, 7), "FAILS"),
    ],
)
def test_a_fault_is_reported_and_the_next_model_still_runs(gpu_benchmark, monkeypatch, capsys, change, verdict):
    names, run = ["Built-in scorer's judge", "Tagger"], Session.run

    def spoilt(self, inputs, outputs):
        results = run(self, inputs, outputs)
        return list(map(change, results)) if outputs == ["odds"] else results

    monkeypatch.setattr(Session, "run", spoilt)
    monkeypatch.setattr(gpu_benchmark, "MODELS", {name: gpu_benchmark.MODELS[name] for name in names})
    monkeypatch.setattr(sys, "argv", ["gpu.py", *QUICK])
    assert gpu_benchmark.main() == 1
    report = capsys.readouterr().out
    assert f"| {names[0]} | {verdict} |" in report
    assert "| Tagger | ok |" in report


@pytest.mark.skipif(not cuda_obstacle(), reason="CUDA works here")
def test_without_a_gpu_it_says_why_and_measures_nothing(gpu_benchmark, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gpu.py"])
    with pytest.raises(SystemExit, match="2"):
        gpu_benchmark.main()
    printed = capsys.readouterr()
    assert (printed.out, cuda_obstacle() in printed.err) == ("", True)
