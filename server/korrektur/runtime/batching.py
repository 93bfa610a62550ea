"""Runs work in batches of like length, and makes them smaller when the device runs out of memory."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from korrektur.runtime.sessions import OutOfMemoryError

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher:
    def __init__(self, tokens: int, *, pads: bool = True, at_once: int = 1) -> None:
        """Unless it `pads`, only items of one length share a batch."""
        self._tokens = tokens
        self._pads = pads
        self._pool = ThreadPoolExecutor(at_once) if at_once > 1 else None

    def map(
        self, run: Callable[[list[Item]], list[Result]], items: Sequence[Item], length: Callable[[Item], int]
    ) -> list[Result]:
        results: dict[int, Result] = {}
        lengths = list(map(length, items))
        while batches := self._batches([index for index in range(len(items)) if index not in results], lengths):
            each = self._pool.map if self._pool and len(batches) > 1 else map
            outputs = each(run, ([items[index] for index in batch] for batch in batches))
            for batch in batches:
                try:
                    results.update(zip(batch, next(outputs), strict=True))
                except OutOfMemoryError:
                    if len(batch) == 1:
                        raise
                    self._tokens = len(batch) // 2 * lengths[batch[0]]
                    logger.warning("Out of memory: going on with batches of %d tokens", self._tokens)
                    break
        return [results[index] for index in range(len(items))]

    def _batches(self, waiting: list[int], lengths: list[int]) -> list[list[int]]:
        batches: list[list[int]] = []
        for index in sorted(waiting, key=lambda index: -lengths[index]):
            longest = lengths[batches[-1][0]] if batches else 0
            if (
                batches
                and (len(batches[-1]) + 1) * longest <= self._tokens
                and (self._pads or lengths[index] == longest)
            ):
                batches[-1].append(index)
            else:
                batches.append([index])
        return batches
