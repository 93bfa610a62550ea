"""Refuses a model that would not fit in memory, before the system has to kill the process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from korrektur.errors import KorrekturError

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def require_memory(model: object, size: float) -> None:
    free = psutil.virtual_memory().available
    if _CONTAINER_LIMIT.is_file() and (limit := _CONTAINER_LIMIT.read_text().strip()).isdigit():
        free = min(free, int(limit))
    if size > free:
        raise KorrekturError(
            f"{model}: too big for memory: it needs about {size / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free"
        )


@contextmanager
def naming_memory_errors(model: object, advice: str = "") -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and not any(sign in str(error) for sign in ("allocate", "out of memory")):
            raise
        raise KorrekturError(f"{model}: too big for memory{advice}") from error
