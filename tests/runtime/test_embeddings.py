from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from korrektur.runtime.embeddings import Embeddings

ROWS = 50


@pytest.fixture(scope="module", params=[np.float16, np.float32])
def tables(request, tmp_path_factory):
    table = np.random.default_rng(1).normal(size=(ROWS, 6)).astype(request.param)
    np.save(path := tmp_path_factory.mktemp("embeddings") / "table.npy", table)
    return table, Embeddings(path)


@given(ids=arrays(np.int64, array_shapes(max_dims=2), elements=st.integers(0, ROWS - 1)))
def test_it_gives_the_rows_that_the_array_would(tables, ids):
    table, on_disk = tables
    assert len(on_disk) == ROWS
    np.testing.assert_array_equal(on_disk[ids], table[ids], strict=True)


def test_threads_do_not_get_each_others_rows(tables):
    table, on_disk = tables
    requests = np.random.default_rng(1).integers(ROWS, size=(200, 20))
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(on_disk.__getitem__, requests)), table[requests])
