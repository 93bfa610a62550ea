"""Checks documents on one background thread, a few sentences at a time."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

from korrektur.engine.arrivals import Arrivals
from korrektur.engine.configuration import Configuration
from korrektur.engine.jobs import Job, Outcome, ParsedVersion
from korrektur.engine.wire import ServiceError
from korrektur.errors import KorrekturError
from korrektur.progress import Progress

if TYPE_CHECKING:
    from korrektur.engine.engine import Engine

logger = logging.getLogger(__name__)

_MOST_ENGINES = 2  # documents may differ in their settings for models
_SECONDS_BETWEEN_TRIES = 5  # of a service that gave no answer


class Scheduler:
    """A document has one job at most. A newer version takes its place, so stale work ends after one step.

    No check waits for a model to be downloaded. When one arrives, the documents that lacked it are checked again.
    `report` is called on the background thread, and `progress` on any.
    """

    def __init__(self, report: Callable[[Outcome], None], progress: Progress) -> None:
        self._report = report
        self._progress = progress
        self._engines: dict[object, Engine] = {}
        self._parsed: dict[Hashable, ParsedVersion] = {}
        self._jobs: dict[Hashable, Job] = {}
        self._lacking: dict[Hashable, Job] = {}  # those that have ended without some model
        self._arrivals = Arrivals(progress, self._wake)
        self._closed: set[Hashable] = set()
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="checker", daemon=True).start()

    def submit(self, job: Job) -> None:
        with self._changed:
            self._jobs[job.snapshot.key] = job
            self._lacking.pop(job.snapshot.key, None)
            self._changed.notify()

    def close(self, key: Hashable) -> None:
        with self._changed:
            self._jobs.pop(key, None)
            self._lacking.pop(key, None)
            self._closed.add(key)
            self._changed.notify()

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def _run(self) -> None:
        while True:
            job = self._next_job()
            try:
                self._advance(job)
            except BaseException as error:  # a panic in a compiled parser is no `Exception`
                self._fail(job, error)

    def _next_job(self) -> Job:
        """Of the jobs that are due, the one that the writer touched last."""
        with self._changed:
            while True:
                while self._closed:
                    self._parsed.pop(self._closed.pop(), None)
                if self._arrivals.has_news:
                    self._arrivals.admit()
                    self._jobs = {key: job.again() for key, job in (self._lacking | self._jobs).items()}
                    self._lacking.clear()
                now = time.monotonic()
                if due := [job for job in self._jobs.values() if job.due <= now]:
                    return max(due, key=lambda job: job.due)
                self._changed.wait(min((job.due - now for job in self._jobs.values()), default=None))

    def _advance(self, job: Job) -> None:
        outcome = job.step(self._engine_for(job.configuration), self._parsed)
        if not outcome or self._jobs.get(job.snapshot.key) is not job:
            return
        self._report(outcome)
        if outcome.is_final and self._end(job, is_lacking=bool(outcome.missing_models)):
            # The results may all have come from disk, and the first edit should not wait for the models.
            with suppress(Exception):  # that edit will tell what is wrong
                self._parsed[job.snapshot.key].check.load_models()

    def _fail(self, job: Job, error: BaseException) -> None:
        cause = str(error)
        if not isinstance(error, KorrekturError):
            logger.error("Checking %s failed", job.snapshot.filename, exc_info=error)
            cause = f"an internal error ({type(error).__name__}); the server's log has the details"
        is_passing = isinstance(error, ServiceError)
        retry = Job(job.snapshot, job.configuration, _SECONDS_BETWEEN_TRIES) if is_passing else None
        try:
            if self._end(job, retry):
                self._report(Outcome(job.snapshot, job.configuration, [], is_final=True, error=cause))
        except Exception:
            logger.exception("The failure could not be reported")

    def _end(self, job: Job, successor: Job | None = None, *, is_lacking: bool = False) -> bool:
        """False if a newer job has taken its place."""
        with self._changed:
            is_current = self._jobs.get(job.snapshot.key) is job
            if is_current and successor:
                self._jobs[job.snapshot.key] = successor
            elif is_current:
                del self._jobs[job.snapshot.key]
                if is_lacking:
                    self._lacking[job.snapshot.key] = job
            return is_current

    def _engine_for(self, configuration: Configuration) -> "Engine":
        # Imported here, so that a front end can answer before the libraries have loaded.
        from korrektur.engine.engine import Engine

        key = configuration.settings.for_models
        if key not in self._engines:
            self._engines[key] = Engine(
                configuration.settings, self._progress, keeps_results=True, arrivals=self._arrivals
            )
        self._engines[key] = self._engines.pop(key)
        self._engines = dict(list(self._engines.items())[-_MOST_ENGINES:])
        return self._engines[key].configured(*configuration)
