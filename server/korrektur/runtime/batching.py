"""Runs work in batches of like length, and makes them smaller when the device runs out of memory."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from korrektur.runtime.sessions import OutOfMemoryError

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher:
    def __init__(self, tokens: int, *, pads: bool = True) -> None:
        """Unless it `pads`, only items of one length share a batch."""
        self._tokens = tokens
        self._pads = pads

    def map(
        self, run: Callable[[list[Item]], list[Result]], items: Sequence[Item], length: Callable[[Item], int]
    ) -> list[Result]:
        results: dict[int, Result] = {}
        waiting = sorted(range(len(items)), key=lambda index: -length(items[index]))
        while len(results) < len(items):
            longest = length(items[waiting[len(results)]])
            batch = waiting[len(results) : len(results) + max(1, self._tokens // longest)]
            batch = [index for index in batch if self._pads or length(items[index]) == longest]
            try:
                results.update(zip(batch, run([items[index] for index in batch]), strict=True))
            except OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self._tokens = len(batch) // 2 * longest
                logger.warning("Out of memory: going on with batches of %d tokens", self._tokens)
        return [results[index] for index in range(len(items))]
