"""The check of one version of a document, as the scheduler sees it: a step at a time, with what to report of each."""

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from korrektur.edits import Finding, difference
from korrektur.engine.configuration import Configuration
from korrektur.engine.wire import ServiceError
from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.engine.document import DocumentCheck
    from korrektur.engine.engine import Engine
    from korrektur.markup.prose import Prose

_SENTENCES_IN_A_STEP = 16
_SENTENCES_AT_THE_CARET = 2  # a full stop that is typed makes two
_OPENING_BLOCKS = 50
_SLOW_PARSING = 0.04  # in seconds, like those below
_LONGEST_PAUSE_AFTER_DRAFT = 1.0
_BETWEEN_REPORTS = 1.0
_BETWEEN_REPORTS_OF_NEWS = 0.2
_WORK_PER_PARSING = 2  # a report's cost grows with the document, and so does the time to parse it


class Snapshot(NamedTuple):
    key: Hashable  # the front end's name for the document, the same in all its versions
    text: str
    filename: str = ""
    language_id: str = ""
    path: Path | None = None  # if it is a file on this machine, whose neighbours may be read


class Outcome(NamedTuple):
    snapshot: Snapshot
    configuration: Configuration
    findings: list[Finding]
    is_final: bool
    error: str | None = None
    share_done: float | None = None  # once it has taken long
    languages: Sequence[str] = ()
    device: str | None = None
    missing_models: Sequence[str] = ()


class ParsedVersion(NamedTuple):
    """A version that was parsed whole, though it may not all be checked."""

    check: "DocumentCheck"
    configuration: Configuration
    seconds: float


class Job:
    def __init__(
        self, snapshot: Snapshot, configuration: Configuration, delay: float = 0, carried: Sequence[Finding] = ()
    ) -> None:
        """The writer sees the `carried` findings meanwhile. An outcome lacks one only if it no longer holds."""
        self.snapshot = snapshot
        self.configuration = configuration
        self.due = self._reported_at = time.monotonic() + delay
        self._carried = self._unsettled = carried
        self._version: ParsedVersion | None = None
        self._blocks: list[Prose] | None = None
        self._opening: DocumentCheck | None = None
        self._seconds_of_parsing = 0.0
        self._has_draft = False
        self._reported_findings = 0

    def step(self, engine: "Engine", parsed: dict[Hashable, ParsedVersion]) -> Outcome | None:
        """`parsed` has each document's last version."""
        last = parsed.get(self.snapshot.key)
        if self._version:
            if not self._unsettled:
                self._version.check.step(_SENTENCES_IN_A_STEP)
        elif last and (draft := self._draft(last)):
            self._check_at_caret(draft, last)
            unsettled = self._carried
            while unsettled:
                unsettled = _settle_next(unsettled, draft)
            # Parsing cannot be broken off, so it waits to see if the writer goes on.
            self.due = time.monotonic() + min(last.seconds, _LONGEST_PAUSE_AFTER_DRAFT)
            return self._outcome(draft, engine, is_final=False)
        elif not (last or self._carried) and (opening := self._unfinished_opening(engine)):
            opening.step(_SENTENCES_IN_A_STEP)
            if not opening.findings_so_far:
                return None
            return self._outcome(opening, engine, is_final=False)._replace(share_done=None)
        else:
            self._version = self._parse(engine)
            if last:
                self._check_at_caret(self._version.check, last)
                self._reported_at = float("-inf")
        check = self._version.check
        self._unsettled = _settle_next(self._unsettled, check)
        if self._unsettled:
            return None
        parsed[self.snapshot.key] = self._version
        is_reported = check.is_done or self._is_time_to_report(self._version)
        return self._outcome(check, engine, check.is_done) if is_reported else None

    def _draft(self, last: ParsedVersion) -> "DocumentCheck | None":
        is_wanted = not self._has_draft and last.configuration == self.configuration and last.seconds > _SLOW_PARSING
        self._has_draft = True
        return last.check.draft(self.snapshot.text) if is_wanted else None

    def _unfinished_opening(self, engine: "Engine") -> "DocumentCheck | None":
        """A long document's first finding does not wait until the language of every block is known."""
        if self._blocks is None and len(blocks := self._its_blocks(engine)) > _OPENING_BLOCKS:
            with self._parsing():
                self._opening = engine.start_on(self.snapshot.text, blocks[:_OPENING_BLOCKS])
        return self._opening if self._opening and not (self._opening.is_done or self._reported_findings) else None

    def _parse(self, engine: "Engine") -> ParsedVersion:
        blocks = self._its_blocks(engine)
        with self._parsing():
            check = engine.start_on(self.snapshot.text, blocks)
        return ParsedVersion(check, self.configuration, self._seconds_of_parsing)

    def _its_blocks(self, engine: "Engine") -> "list[Prose]":
        if self._blocks is None:
            _, text, filename, language_id, path = self.snapshot
            with self._parsing():
                self._blocks = engine.blocks(text, engine.reader(filename, language_id, path=path))
        return self._blocks

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        except ServiceError:
            raise  # it is not about this document
        except KorrekturError as error:
            raise KorrekturError(f"{PurePosixPath(unquote(self.snapshot.filename)).name}: {error}") from error
        self._seconds_of_parsing += time.monotonic() - started

    def _check_at_caret(self, check: "DocumentCheck", last: ParsedVersion) -> None:
        check.begin_at(difference(last.check.source, check.source).start)
        check.step(_SENTENCES_AT_THE_CARET)

    def _is_time_to_report(self, version: ParsedVersion) -> bool:
        has_news = version.check.findings_so_far > self._reported_findings
        if has_news and not self._reported_findings:
            return True
        pause = _BETWEEN_REPORTS_OF_NEWS if has_news else _BETWEEN_REPORTS
        return time.monotonic() > self._reported_at + max(pause, version.seconds / _WORK_PER_PARSING)

    def _outcome(self, check: "DocumentCheck", engine: "Engine", is_final: bool) -> Outcome:
        findings = check.findings()
        self._reported_at, self._reported_findings = time.monotonic(), check.findings_so_far
        is_long = not is_final and self._reported_at > self.due + _BETWEEN_REPORTS
        return Outcome(
            self.snapshot,
            self.configuration,
            findings,
            is_final,
            share_done=check.share_done if is_long else None,
            languages=check.languages,
            device=engine.device,
            missing_models=sorted(check.missing_models),
        )


def _settle_next(carried: Sequence[Finding], check: "DocumentCheck") -> Sequence[Finding]:
    """Checks the sentence of the first that the check has not found again. Returns the others that it has not."""
    if not carried or check.is_done:
        return ()
    found = {it.start for it in check.findings()}
    lacking = [it for it in carried if it.start not in found]
    if lacking:
        check.begin_at(lacking[0].start)
        check.step(1)
    return lacking[1:]
