"""A table of embeddings that stays on disk, since a document needs few of its rows."""

import threading
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Embeddings:
    """Rows are read, not memory-mapped: Linux maps their neighbours too, and soon most of the table."""

    def __init__(self, path: Path) -> None:
        table = np.load(path, mmap_mode="r")
        self._count, self._width = table.shape
        self._dtype, self._offset = table.dtype, table.offset
        self._file = path.open("rb", buffering=0)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def __len__(self) -> int:
        return int(self._count)

    def __getitem__(self, ids: ArrayLike) -> NDArray[Any]:
        distinct, places = np.unique(ids, return_inverse=True)
        size, rows = self._width * self._dtype.itemsize, []
        with self._lock:
            for row in distinct.tolist():
                self._file.seek(self._offset + row * size)
                rows.append(self._file.read(size))
        found = np.frombuffer(b"".join(rows), self._dtype).reshape(len(distinct), self._width)
        return found[places.reshape(np.shape(ids))]
