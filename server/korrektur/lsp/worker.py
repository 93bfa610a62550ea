"""Checks documents on one background thread, a few sentences at a time."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from korrektur.errors import KorrekturError
from korrektur.lsp.jobs import Job, Outcome, Reading, Snapshot
from korrektur.lsp.workspaces import Rules
from korrektur.progress import Progress

if TYPE_CHECKING:
    from korrektur.engine.engine import Engine

logger = logging.getLogger(__name__)

_MOST_ENGINES = 2  # workspace folders may differ in their settings for models


class Worker:
    """A document has one job at most. A newer version takes its place, so stale work ends after one step."""

    def __init__(self, report: Callable[[Outcome], None], progress: Progress) -> None:
        self._report = report
        self._progress = progress
        self._engines: dict[object, Engine] = {}
        self._readings: dict[str, Reading] = {}
        self._jobs: dict[str, Job] = {}
        self._closed: set[str] = set()
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="checker", daemon=True).start()

    def submit(self, snapshot: Snapshot, rules: Rules, delay: float) -> None:
        with self._changed:
            self._jobs[snapshot.uri] = Job(snapshot, rules, delay)
            self._changed.notify()

    def close(self, uri: str) -> None:
        with self._changed:
            self._jobs.pop(uri, None)
            self._closed.add(uri)
            self._changed.notify()

    def _run(self) -> None:
        while True:
            job = self._next_job()
            outcome = self._advance(job)
            with self._changed:
                if not outcome or self._jobs.get(job.snapshot.uri) is not job:
                    continue
                if outcome.is_final:
                    del self._jobs[job.snapshot.uri]
            self._report(outcome)
            if outcome.is_final and not outcome.error:
                # The results may all have come from disk, and the first edit should not wait for the models.
                with suppress(Exception):  # that edit will tell what is wrong
                    self._readings[job.snapshot.uri].check.load_models()

    def _next_job(self) -> Job:
        """Of the jobs that are due, the one that the writer touched last."""
        with self._changed:
            while True:
                while self._closed:
                    self._readings.pop(self._closed.pop(), None)
                now = time.monotonic()
                if due := [job for job in self._jobs.values() if job.due <= now]:
                    return max(due, key=lambda job: job.due)
                self._changed.wait(min((job.due - now for job in self._jobs.values()), default=None))

    def _advance(self, job: Job) -> Outcome | None:
        try:
            return job.step(self._engine_for, self._readings)
        except KorrekturError as error:
            cause = str(error)
        except BaseException as error:  # a panic in a compiled parser is no `Exception`
            logger.exception("Checking %s failed", job.snapshot.uri)
            cause = f"an internal error ({type(error).__name__}); the server's log has the details"
        return Outcome(job.snapshot, job.rules, [], is_final=True, error=cause)

    def _engine_for(self, rules: Rules) -> "Engine":
        # Imported here, so that the server answers `initialize` at once.
        from korrektur.engine.engine import Engine

        key = rules.settings.for_models
        if key not in self._engines:
            self._engines[key] = Engine(rules.settings, self._progress, keeps_results=True)
        self._engines[key] = self._engines.pop(key)
        self._engines = dict(list(self._engines.items())[-_MOST_ENGINES:])
        return self._engines[key].with_rules(*rules)
