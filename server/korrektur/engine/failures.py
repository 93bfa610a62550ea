"""The models that a pipeline has to do without."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from korrektur.engine.arrivals import AwaitedError
from korrektur.errors import KorrekturError, first_line

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 60


class Failures:
    def __init__(self, *, are_fatal: bool) -> None:
        self.causes: dict[str, str] = {}
        self.awaited: dict[str, bool] = {}  # those of them that are on their way, and whether each is imminent
        self._are_fatal = are_fatal
        self._told: set[str] = set()
        self._next_try = 0.0

    @property
    def to_retry(self) -> set[str]:
        """The network may have come back, or the disk may have room again."""
        return self.causes.keys() - self.awaited.keys() if time.monotonic() > self._next_try else set()

    @contextmanager
    def going_on_without(self, name: str) -> Iterator[None]:
        self.awaited.pop(name, None)
        try:
            yield
        except AwaitedError as error:
            self.causes = self.causes | {name: str(error)}
            self.awaited[name] = error.is_imminent
        except Exception as error:  # ONNX Runtime's errors have no common base
            if self._are_fatal:
                raise
            cause = str(error) if isinstance(error, KorrekturError) else first_line(error)
            if name not in self._told:
                logger.warning("Going on without %s: %s", name, cause, extra={"concerns_writer": not self._told})
            self._told.add(name)
            self.causes = self.causes | {name: cause}
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
        else:
            self._told.discard(name)
            self.causes = {other: cause for other, cause in self.causes.items() if other != name}
