import numpy as np
import pytest

from korrektur.runtime.batching import Batcher
from korrektur.runtime.devices import Device, cuda_obstacle
from korrektur.runtime.graphs import Graph
from korrektur.runtime.sessions import OutOfMemoryError, Session
from support.commands import run

without_gpu = pytest.mark.skipif(not cuda_obstacle(), reason="CUDA works here")
CORRECT = "correct", "--language", "nb", "--systems", "nb-byt5"


@without_gpu
def test_cuda_without_a_gpu_is_an_error_that_says_why():
    result = run(*CORRECT, "--device", "cuda", stdin="Hei.")
    assert (result.returncode, result.stdout, cuda_obstacle() in result.stderr) == (2, "", True)


@without_gpu
def test_auto_says_once_that_it_falls_back_and_doctor_names_the_provider(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    assert [run(*CORRECT, stdin="Hei.", env=env).stderr.count("Using the CPU") for _ in range(2)] == [1, 0]
    assert f"CPU (CPUExecutionProvider), since {cuda_obstacle()}" in run("doctor", env=env).stdout


def test_running_out_of_memory_halves_the_batch_for_good(tmp_path):
    graph = Graph(tmp_path / "graph.onnx")
    graph.output("zeros", graph.node("ConstantOfShape", graph.input("size", np.int64, [1])))
    graph.save()
    session, sizes = Session(tmp_path / "graph.onnx", Device("cpu")), []

    def double(batch):
        sizes.append(len(batch))
        session.run_on_device({"size": np.array([2**55 if len(batch) > 2 or 0 in batch else 1])}, [], ["zeros"])
        return [2 * item for item in batch]

    batcher = Batcher(8)
    assert batcher.map(double, range(1, 10), lambda _: 1) == list(range(2, 20, 2))
    assert sizes == [8, 4, 2, 2, 2, 2, 1]
    with pytest.raises(OutOfMemoryError, match="too big for memory"):
        batcher.map(double, [0], lambda _: 1)
