"""Checks documents on one background thread, a few sentences at a time."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.lsp.workspaces import Rules
from korrektur.progress import Progress

if TYPE_CHECKING:
    from korrektur.checker.document import DocumentCheck
    from korrektur.checker.engine import Engine

logger = logging.getLogger(__name__)

_SENTENCES_IN_A_STEP = 16
_SECONDS_BETWEEN_REPORTS = 1.0
_MOST_ENGINES = 2  # workspace folders may differ in their settings for models


class Snapshot(NamedTuple):
    uri: str
    version: int
    text: str
    language_id: str


class Outcome(NamedTuple):
    snapshot: Snapshot
    rules: Rules
    findings: list[Finding]
    is_final: bool
    error: str | None
    share_done: float = 0
    languages: Sequence[str] = ()
    device: str | None = None


@dataclass
class _Job:
    snapshot: Snapshot
    rules: Rules
    due: float
    check: "DocumentCheck | None" = None
    reported_at: float = field(default_factory=time.monotonic)
    device: str | None = None

    def outcome(self, is_final: bool, error: str | None) -> Outcome:
        if not (check := self.check):
            return Outcome(self.snapshot, self.rules, [], is_final, error)
        details = check.share_done, check.languages, self.device
        return Outcome(self.snapshot, self.rules, check.findings(), is_final, error, *details)


class Worker:
    """A document has one job at most. A newer version takes its place, so stale work ends after one step."""

    def __init__(self, report: Callable[[Outcome], None], progress: Progress) -> None:
        self._report = report
        self._progress = progress
        self._engines: dict[object, Engine] = {}
        self._jobs: dict[str, _Job] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="checker", daemon=True).start()

    def submit(self, snapshot: Snapshot, rules: Rules, delay: float) -> None:
        with self._changed:
            self._jobs[snapshot.uri] = _Job(snapshot, rules, time.monotonic() + delay)
            self._changed.notify()

    def cancel(self, uri: str) -> None:
        with self._changed:
            self._jobs.pop(uri, None)

    def _run(self) -> None:
        while True:
            job = self._next_job()
            error = self._advance(job)
            is_final = error is not None or (job.check is not None and job.check.is_done)
            with self._changed:
                if self._jobs.get(job.snapshot.uri) is not job:
                    continue
                if is_final:
                    del self._jobs[job.snapshot.uri]
            if is_final or time.monotonic() > job.reported_at + _SECONDS_BETWEEN_REPORTS:
                self._report(job.outcome(is_final, error))
                job.reported_at = time.monotonic()

    def _next_job(self) -> _Job:
        """Of the jobs that are due, the one that the writer touched last."""
        with self._changed:
            while True:
                now = time.monotonic()
                if due := [job for job in self._jobs.values() if job.due <= now]:
                    return max(due, key=lambda job: job.due)
                self._changed.wait(min((job.due - now for job in self._jobs.values()), default=None))

    def _advance(self, job: _Job) -> str | None:
        """Do one step. Returns what went wrong, if anything did."""
        try:
            job.check = job.check or self._start(job)
            job.check.step(_SENTENCES_IN_A_STEP)
        except KorrekturError as error:
            return str(error)
        except BaseException as error:  # a panic in a compiled parser is no `Exception`
            logger.exception("Checking %s failed", job.snapshot.uri)
            return f"an internal error ({type(error).__name__}); the server's log has the details"
        return None

    def _start(self, job: _Job) -> "DocumentCheck":
        # Imported here, so that the server answers `initialize` at once.
        from korrektur.checker.engine import Engine
        from korrektur.runtime.devices import choose_device

        settings = job.rules.settings
        key = settings.for_models
        self._engines[key] = self._engines.pop(key) if key in self._engines else Engine(settings, self._progress)
        self._engines = dict(list(self._engines.items())[-_MOST_ENGINES:])
        engine, job.device = self._engines[key].with_rules(*job.rules), choose_device(settings).name
        return engine.start(job.snapshot.text, engine.reader(job.snapshot.uri, job.snapshot.language_id))
