import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from korrektur.runtime.graphs import Graph
from korrektur.runtime.sessions import open_session

random = np.random.default_rng(1)
# A few huge channels, as RoBERTa has.
SPREAD = np.where(np.arange(256) % 100 == 0, 40, 1).astype(np.float32)
MEAN = 3 * SPREAD
ROWS = (MEAN + SPREAD * random.normal(size=(9, 256))).astype(np.float32)
WEIGHT = (random.normal(size=(32, 256)) / SPREAD).astype(np.float32)
BIAS = random.normal(size=32).astype(np.float32)


@pytest.fixture(scope="module")
def model():
    graph = Graph()
    graph.output(
        "result", graph.int8_linear(graph.input("rows", np.float32, ["rows", 256]), WEIGHT, BIAS, MEAN, SPREAD)
    )
    return graph.model()


@pytest.fixture(scope="module")
def multiply(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "model.onnx"
    onnx.save(model, path)
    session = open_session(path, threads=1)
    return lambda rows: session.run(None, {"rows": rows})[0]


def test_huge_channels_cost_little_precision(multiply):
    exact = ROWS @ WEIGHT.T + BIAS
    assert np.linalg.norm(multiply(ROWS) - exact) < 0.02 * np.linalg.norm(exact - exact.mean(axis=0))


def test_a_row_is_unaffected_by_the_others(multiply):
    assert np.array_equal(multiply(ROWS[:1])[0], multiply(np.vstack([ROWS[:1], 1000 * ROWS]))[0])


def test_two_products_fit_the_sixteen_bits_of_a_cpu_without_vnni(model):
    (levels,) = (array for array in map(numpy_helper.to_array, model.graph.initializer) if array.dtype == np.int8)
    assert 2 * 255 * np.abs(levels.astype(int)).max() <= np.iinfo(np.int16).max
