import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from korrektur.runtime.devices import Device
from korrektur.runtime.graphs import Graph
from korrektur.runtime.sessions import Session

random = np.random.default_rng(1)
# A few huge channels, as RoBERTa has.
SPREAD = np.where(np.arange(256) % 100 == 0, 40, 1).astype(np.float32)
MEAN = 3 * SPREAD
ROWS = (MEAN + SPREAD * random.normal(size=(9, 256))).astype(np.float32)
WEIGHT = (random.normal(size=(32, 256)) / SPREAD).astype(np.float32)
BIAS = random.normal(size=32).astype(np.float32)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "model.onnx"
    graph = Graph(path)
    graph.output(
        "result", graph.int8_linears(graph.input("rows", np.float32, ["rows", 256]), [(WEIGHT, BIAS)], MEAN, SPREAD)[0]
    )
    graph.save()
    return path


@pytest.fixture(scope="module")
def multiply(model):
    session = Session(model, Device("cpu"))
    return lambda rows: session.run({"rows": rows}, ["result"])[0]


def test_huge_channels_cost_little_precision(multiply):
    exact = ROWS @ WEIGHT.T + BIAS
    assert np.linalg.norm(multiply(ROWS) - exact) < 0.02 * np.linalg.norm(exact - exact.mean(axis=0))


def test_a_row_is_unaffected_by_the_others(multiply):
    assert np.array_equal(multiply(ROWS[:1])[0], multiply(np.vstack([ROWS[:1], 1000 * ROWS]))[0])


def test_two_products_fit_the_sixteen_bits_of_a_cpu_without_vnni(model):
    (levels,) = (
        array for array in map(numpy_helper.to_array, onnx.load(model).graph.initializer) if array.dtype == np.int8
    )
    assert 2 * 255 * np.abs(levels.astype(int)).max() <= np.iinfo(np.int16).max


def test_large_weights_are_kept_outside_the_graph(tmp_path):
    first, second = random.normal(size=(2, 256, 256)).astype(np.float32)
    graph = Graph(tmp_path / "model.onnx")
    graph.output(
        "result", graph.linear(graph.linear(graph.input("rows", np.float32, [9, 256]), first, None), second, None)
    )
    graph.save()
    assert (tmp_path / "model.onnx").stat().st_size < 1000
    (result,) = Session(tmp_path / "model.onnx", Device("cpu")).run({"rows": ROWS}, ["result"])
    assert result == pytest.approx(ROWS @ first.T @ second.T, abs=0.1)
