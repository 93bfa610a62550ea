"""The limit for the readers that recurse."""

from collections.abc import Iterator
from contextlib import contextmanager

from korrektur.errors import KorrekturError

DEEPEST = 120  # a level takes up to 7 of Python's 1,000 frames


class Nesting:
    def __init__(self, source: str) -> None:
        self._source = source
        self.depth = 0

    @contextmanager
    def level(self, position: int) -> Iterator[None]:
        if self.depth == DEEPEST:
            line = self._source.count("\n", 0, position) + 1
            raise KorrekturError(f"line {line} is nested deeper than the limit of {DEEPEST} levels")
        self.depth += 1
        yield
        self.depth -= 1
