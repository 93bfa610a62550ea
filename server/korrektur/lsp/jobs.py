"""The check of one version of a document, as the worker sees it: a step at a time, with what to report of each."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from korrektur.edits import Finding, difference
from korrektur.errors import KorrekturError
from korrektur.lsp.workspaces import Rules

if TYPE_CHECKING:
    from korrektur.engine.document import DocumentCheck
    from korrektur.engine.engine import Engine
    from korrektur.markup.prose import Prose

_SENTENCES_IN_A_STEP = 16
_SENTENCES_AT_THE_CARET = 2  # a full stop that is typed makes two
_OPENING_BLOCKS = 50
_SLOW_READING = 0.04  # in seconds, like those below
_LONGEST_PAUSE_AFTER_DRAFT = 1.0
_BETWEEN_REPORTS = 1.0
_BETWEEN_REPORTS_OF_NEWS = 0.2
_WORK_PER_READING = 2  # a report's cost grows with the document, and so does the time to read it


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
    error: str | None = None
    share_done: float | None = None  # once it has taken long
    languages: Sequence[str] = ()
    device: str | None = None


class Reading(NamedTuple):
    """A version that was read whole, though it may not all be checked."""

    check: "DocumentCheck"
    rules: Rules
    seconds: float


class Job:
    def __init__(self, snapshot: Snapshot, rules: Rules, delay: float) -> None:
        self.snapshot = snapshot
        self.rules = rules
        self.due = self._reported_at = time.monotonic() + delay
        self._check: DocumentCheck | None = None
        self._blocks: list[Prose] | None = None
        self._opening: DocumentCheck | None = None
        self._seconds_of_reading = 0.0
        self._has_draft = False
        self._reported_findings = 0

    def step(self, engine_for: Callable[[Rules], "Engine"], readings: dict[str, Reading]) -> Outcome | None:
        """`readings` has each document's last one."""
        engine, last = engine_for(self.rules), readings.get(self.snapshot.uri)
        if self._check:
            self._check.step(_SENTENCES_IN_A_STEP)
        elif last and (draft := self._draft(last)):
            self._check_at_caret(draft, last)
            # Reading cannot be broken off, so it waits to see if the writer goes on.
            self.due = time.monotonic() + min(last.seconds, _LONGEST_PAUSE_AFTER_DRAFT)
            return self._outcome(draft, engine, is_final=False)
        elif not last and (opening := self._unfinished_opening(engine)):
            opening.step(_SENTENCES_IN_A_STEP)
            if not opening.findings_so_far:
                return None
            return self._outcome(opening, engine, is_final=False)._replace(share_done=None)
        else:
            readings[self.snapshot.uri] = reading = self._read(engine)
            self._check = reading.check
            if last:
                self._check_at_caret(self._check, last)
                self._reported_at = float("-inf")
        is_reported = self._check.is_done or self._is_time_to_report(readings[self.snapshot.uri])
        return self._outcome(self._check, engine, self._check.is_done) if is_reported else None

    def _draft(self, last: Reading) -> "DocumentCheck | None":
        is_wanted = not self._has_draft and last.rules == self.rules and last.seconds > _SLOW_READING
        self._has_draft = True
        return last.check.draft(self.snapshot.text) if is_wanted else None

    def _unfinished_opening(self, engine: "Engine") -> "DocumentCheck | None":
        """A long document's first finding does not wait until the language of every block is known."""
        if self._blocks is None and len(blocks := self._its_blocks(engine)) > _OPENING_BLOCKS:
            with self._reading():
                self._opening = engine.start_on(self.snapshot.text, blocks[:_OPENING_BLOCKS])
        return self._opening if self._opening and not (self._opening.is_done or self._reported_findings) else None

    def _read(self, engine: "Engine") -> Reading:
        blocks = self._its_blocks(engine)
        with self._reading():
            check = engine.start_on(self.snapshot.text, blocks)
        return Reading(check, self.rules, self._seconds_of_reading)

    def _its_blocks(self, engine: "Engine") -> "list[Prose]":
        if self._blocks is None:
            uri, _, text, language_id = self.snapshot
            with self._reading():
                self._blocks = engine.blocks(text, engine.reader(uri, language_id))
        return self._blocks

    @contextmanager
    def _reading(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        except KorrekturError as error:
            raise KorrekturError(f"{PurePosixPath(unquote(self.snapshot.uri)).name}: {error}") from error
        self._seconds_of_reading += time.monotonic() - started

    def _check_at_caret(self, check: "DocumentCheck", last: Reading) -> None:
        check.begin_at(difference(last.check.source, check.source).start)
        check.step(_SENTENCES_AT_THE_CARET)

    def _is_time_to_report(self, reading: Reading) -> bool:
        has_news = reading.check.findings_so_far > self._reported_findings
        if has_news and not self._reported_findings:
            return True
        pause = _BETWEEN_REPORTS_OF_NEWS if has_news else _BETWEEN_REPORTS
        return time.monotonic() > self._reported_at + max(pause, reading.seconds / _WORK_PER_READING)

    def _outcome(self, check: "DocumentCheck", engine: "Engine", is_final: bool) -> Outcome:
        findings = check.findings()
        self._reported_at, self._reported_findings = time.monotonic(), check.findings_so_far
        is_long = not is_final and self._reported_at > self.due + _BETWEEN_REPORTS
        share = check.share_done if is_long else None
        return Outcome(self.snapshot, self.rules, findings, is_final, None, share, check.languages, engine.device)
