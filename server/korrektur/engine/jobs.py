"""The check of one version of a document, as the scheduler sees it: a step at a time, with what to report of each."""

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from korrektur.edits import Finding, difference
from korrektur.engine.configuration import Configuration
from korrektur.engine.provisional import Provisional
from korrektur.engine.wire import ServiceError
from korrektur.errors import KorrekturError

if TYPE_CHECKING:
    from korrektur.engine.document import DocumentCheck
    from korrektur.engine.engine import Engine
    from korrektur.markup.prose import Prose

_SENTENCES_IN_A_STEP = 16
_SENTENCES_AT_THE_CARET = 2  # a full stop that is typed makes two
_SENTENCES_OF_A_PAGE = 48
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
    expects_a_model: bool = False  # one of them is there in seconds, and another outcome then follows


class ParsedVersion(NamedTuple):
    """A version that was parsed whole, though it may not all be checked."""

    check: "DocumentCheck"
    configuration: Configuration
    seconds: float
    caret: int

    def caret_in(self, text: str) -> int:
        """Where the writer last changed something."""
        return self.caret if text == self.check.source else difference(self.check.source, text).start


class Job:
    def __init__(
        self, snapshot: Snapshot, configuration: Configuration, delay: float = 0, carried: Sequence[Finding] = ()
    ) -> None:
        """The writer sees the `carried` findings meanwhile. An outcome lacks one only if it no longer holds."""
        self.snapshot = snapshot
        self.configuration = configuration
        self.due = self._started_at = self._reported_at = time.monotonic() + delay
        self._shown = carried
        self._provisional = Provisional(carried)
        self._steps: Iterator[Outcome | None] | None = None
        self._blocks: list[Prose] | None = None
        self._seconds_of_parsing = 0.0
        self._reported_findings = 0

    def again(self) -> "Job":
        """The same check from its start, for other models."""
        job = Job(self.snapshot, self.configuration, carried=self._shown)
        job.due = self.due
        return job

    def step(self, engine: "Engine", parsed: dict[Hashable, ParsedVersion]) -> Outcome | None:
        """`parsed` has each document's last version."""
        self._steps = self._steps or self._work(engine, parsed)
        return next(self._steps)

    def _work(self, engine: "Engine", parsed: dict[Hashable, ParsedVersion]) -> Iterator[Outcome | None]:
        last = parsed.get(self.snapshot.key)
        caret = last.caret_in(self.snapshot.text) if last else 0
        if last and (draft := self._draft(last)):
            yield from self._check_at(caret, draft, engine, is_whole=False)
            # Parsing cannot be broken off, so it waits to see if the writer goes on.
            self.due = time.monotonic() + min(last.seconds, _LONGEST_PAUSE_AFTER_DRAFT)
            yield self._outcome(draft, engine, is_whole=False)
        has_opening = not last and len(self._its_blocks(engine)) > _OPENING_BLOCKS
        if has_opening:
            yield from self._check_opening(engine)
        elif last and last.seconds > _SLOW_PARSING:
            self._its_blocks(engine)
            yield None  # a key that is pressed meanwhile need not wait for the languages and the sentences too
        parsed[self.snapshot.key] = version = self._parse(engine, caret)
        check = version.check
        if last:
            yield from self._check_at(caret, check, engine, is_whole=True)
            self._reported_at = float("-inf")
        elif not has_opening:
            yield from self._foresee(_SENTENCES_OF_A_PAGE, check, engine, is_whole=True)
        while not check.is_done:
            yield self._outcome(check, engine, is_whole=True) if self._is_time_to_report(version) else None
            check.step(_SENTENCES_IN_A_STEP)
        yield self._outcome(check, engine, is_whole=True)._replace(is_final=True)

    def _draft(self, last: ParsedVersion) -> "DocumentCheck | None":
        is_edit = last.configuration == self.configuration and last.check.source != self.snapshot.text
        return last.check.draft(self.snapshot.text) if is_edit and last.seconds > _SLOW_PARSING else None

    def _check_opening(self, engine: "Engine") -> Iterator[Outcome | None]:
        """A long document's first finding does not wait until the language of every block is known."""
        with self._parsing():
            opening = engine.start_on(self.snapshot.text, self._its_blocks(engine)[:_OPENING_BLOCKS])
        yield from self._foresee(_SENTENCES_OF_A_PAGE, opening, engine, is_whole=False)
        while not (opening.is_done or self._reported_findings):
            opening.step(_SENTENCES_IN_A_STEP)
            yield self._outcome(opening, engine, is_whole=False) if opening.findings_so_far else None

    def _check_at(
        self, caret: int, check: "DocumentCheck", engine: "Engine", *, is_whole: bool
    ) -> Iterator[Outcome | None]:
        """The sentence there, and then those of the nearest carried findings, which the change may have mended."""
        check.begin_at(caret)
        yield from self._foresee(_SENTENCES_AT_THE_CARET, check, engine, is_whole=is_whole)
        check.step(_SENTENCES_AT_THE_CARET)
        in_doubt = self._provisional.waiting_in(check)
        if 0 < len(in_doubt) <= _SENTENCES_IN_A_STEP:
            yield self._outcome(check, engine, is_whole=is_whole)
            while in_doubt := self._provisional.waiting_in(check):
                check.begin_at(in_doubt[0].start)
                check.step(1)
                yield None
            check.begin_at(caret)

    def _foresee(
        self, sentences: int, check: "DocumentCheck", engine: "Engine", *, is_whole: bool
    ) -> Iterator[Outcome]:
        if self._provisional.add(check.foresee(sentences)):
            yield self._outcome(check, engine, is_whole=is_whole)

    def _parse(self, engine: "Engine", caret: int) -> ParsedVersion:
        blocks = self._its_blocks(engine)
        with self._parsing():
            check = engine.start_on(self.snapshot.text, blocks)
        return ParsedVersion(check, self.configuration, self._seconds_of_parsing, caret)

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

    def _is_time_to_report(self, version: ParsedVersion) -> bool:
        has_news = version.check.findings_so_far > self._reported_findings
        if has_news and not self._reported_findings:
            return True
        pause = _BETWEEN_REPORTS_OF_NEWS if has_news else _BETWEEN_REPORTS
        return time.monotonic() > self._reported_at + max(pause, version.seconds / _WORK_PER_PARSING)

    def _outcome(self, check: "DocumentCheck", engine: "Engine", *, is_whole: bool) -> Outcome:
        """Unless it `is_whole`, the check is of only some of the document's blocks."""
        self._shown = self._provisional.with_those_of(check, is_whole=is_whole)
        self._reported_at, self._reported_findings = time.monotonic(), check.findings_so_far
        has_much_left = len(check.waiting) > _SENTENCES_IN_A_STEP
        is_long = is_whole and has_much_left and self._reported_at > self._started_at + _BETWEEN_REPORTS
        return Outcome(
            self.snapshot,
            self.configuration,
            self._shown,
            is_final=False,
            share_done=check.share_done if is_long else None,
            languages=check.languages,
            device=engine.device,
            missing_models=sorted(check.missing_models),
            expects_a_model=any(engine.pipeline(code).expects_a_model for code in check.languages),
        )
