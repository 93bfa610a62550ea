import importlib
from pathlib import Path

import pytest


@pytest.fixture
def gpu_benchmark(monkeypatch):
    """The script `benchmarks/gpu.py`, which has a small model of each kind."""
    pytest.importorskip("torch", reason="needs the train extra")
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module("gpu")
