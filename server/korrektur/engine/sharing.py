"""Checks many writers' texts on one background thread. They share each batch, and none waits for another to end."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import InvalidStateError
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from korrektur.engine.engine import Engine
from korrektur.engine.shared_jobs import SharedJob

_CHARACTERS_IN_A_BATCH = 2000  # on a CPU
_CHARACTERS_STARTED_AT_ONCE = 20_000
_LEAST_COST = 40  # of a sentence, in characters

AnyJob = SharedJob[Any]


class SharedScheduler:
    """An editor's scheduler serves the document that was touched last. Here every job is somebody's last.

    Half of a batch goes to the jobs that are nearest their end, so that a short text is quick. The rest goes to all
    in turn, so that a long one ends too. `on_batch` is told the number of jobs and of sentences in each.
    """

    def __init__(self, engine: Engine, on_batch: Callable[[int, int], None]) -> None:
        self._engine = engine
        self._on_batch = on_batch
        self._room = _CHARACTERS_IN_A_BATCH * engine.batch_factor
        self._new: list[AnyJob] = []
        self._started: list[AnyJob] = []  # whose turn it is comes first
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="checker", daemon=True).start()

    def submit(self, *jobs: AnyJob) -> None:
        """To withdraw one, cancel its `result`."""
        with self._changed:
            self._new += jobs
            self._changed.notify()

    def _run(self) -> None:
        while True:
            self._start(self._arrivals())
            if shares := self._shares():
                self._run_models(shares)
            self._advance(shares)

    def _arrivals(self) -> list[AnyJob]:
        """Reading a text cannot be broken off, so only the oldest and the shortest are taken."""
        with self._changed:
            self._changed.wait_for(lambda: self._new or self._started)
            taken, room = self._new[:1], _CHARACTERS_STARTED_AT_ONCE
            for job in sorted(self._new[1:], key=lambda it: it.characters):
                room -= job.characters
                taken += [job] if room >= 0 else []
            self._new = [job for job in self._new if job not in taken and not job.result.done()]
            return taken

    def _start(self, jobs: Sequence[AnyJob]) -> None:
        for job in jobs:
            with _failing_alone(job):
                job.start(self._engine)
        self._started = [job for job in (*self._started, *jobs) if not job.result.done()]

    def _shares(self) -> Counter[AnyJob]:
        """How many sentences each job has in the next batch."""
        shares: Counter[AnyJob] = Counter()
        used = 0

        def take_sentence(job: AnyJob) -> bool:
            nonlocal used
            if sentence := next(islice(job.waiting(), shares[job], None), None):
                shares[job] += 1
                used += max(len(sentence.text), _LEAST_COST)
            return bool(sentence)

        for job in sorted(self._started, key=lambda it: it.sentences_left):
            while used < self._room / 2 and take_sentence(job):
                pass
        room = used + self._room / 2
        while used < room and (job_in_turn := next(filter(take_sentence, self._started), None)):
            self._started.remove(job_in_turn)
            self._started.append(job_in_turn)
        return shares

    def _run_models(self, shares: Counter[AnyJob]) -> None:
        """The results go to the cache, where each job finds its own."""
        batch = defaultdict(list)
        for job, share in shares.items():
            for language, text in islice(job.waiting(), share):
                batch[language].append(text)
        for language, sentences in batch.items():
            with suppress(BaseException):  # each job then tries by itself, and only the one at fault fails
                self._engine.pipeline(language).candidates(sentences)
        self._on_batch(len(shares), shares.total())

    def _advance(self, shares: Counter[AnyJob]) -> None:
        for job in self._started:
            with _failing_alone(job):
                job.step(shares[job])
        self._started = [job for job in self._started if not job.result.done()]


@contextmanager
def _failing_alone(job: AnyJob) -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # a panic in a compiled library is no `Exception`
        with suppress(InvalidStateError):  # it was withdrawn
            job.result.set_exception(error if isinstance(error, Exception) else RuntimeError(type(error).__name__))
