"""The models that a pipeline has to do without."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from korrektur.errors import KorrekturError, first_line

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_TRIES = 60


class Failures:
    def __init__(self, *, are_fatal: bool) -> None:
        self.causes: dict[str, str] = {}
        self._are_fatal = are_fatal
        self._next_try = 0.0

    @property
    def is_time_to_retry(self) -> bool:
        """The network may have come back, or the disk may have room again."""
        return bool(self.causes) and time.monotonic() > self._next_try

    @contextmanager
    def going_on_without(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no common base
            if self._are_fatal:
                raise
            cause = str(error) if isinstance(error, KorrekturError) else first_line(error)
            if name not in self.causes:
                logger.warning("Going on without %s: %s", name, cause, extra={"concerns_writer": not self.causes})
            self.causes = self.causes | {name: cause}
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
        else:
            self.causes = {other: cause for other, cause in self.causes.items() if other != name}
