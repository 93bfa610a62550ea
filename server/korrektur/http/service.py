"""The engine as the routes see it: a bounded queue of jobs, and what models are behind it."""

import asyncio
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import HTTPException, Request

from korrektur.engine.engine import Engine
from korrektur.engine.shared_jobs import Result, SharedJob, TooLongError
from korrektur.engine.sharing import SharedScheduler
from korrektur.engine.wire import Description, LanguageModels
from korrektur.http.log import keep_text_out_of
from korrektur.http.metrics import Metrics
from korrektur.http.options import Options
from korrektur.progress import Progress
from korrektur.registry import CODES
from korrektur.settings import Settings

_CLIENT_HAS_GONE = 499


class Service:
    def __init__(self, options: Options, progress: Progress) -> None:
        """Loads every language now, since all writers would have to wait for one that loaded later."""
        self.options = options
        self.settings = options.settings()
        self.version = version("korrektur")
        self.metrics = Metrics()
        self._engine = Engine(self.settings, progress, keeps_results=False)
        for code in CODES:
            self._engine.pipeline(code).load()
        self.device = self._engine.device
        keep_text_out_of("korrektur")
        self._scheduler = SharedScheduler(self._engine, self.metrics.count_batch)
        self._queued = 0
        self.metrics.queue.set_function(lambda: self._queued)

    def description(self) -> Description:
        return Description(
            version=self.version,
            commercial=self.settings.commercial,
            most_characters=self.options.max_characters,
            languages={code: self._models(code) for code in CODES},
        )

    def require_within_limit(self, characters: int) -> None:
        if characters > self.options.max_characters:
            cause = f"the text has {characters:,} characters, and the limit is {self.options.max_characters:,}"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)

    async def run(self, job: SharedJob[Result], request: Request) -> Result:
        """The request's body must have been read. The job ends if its client hangs up."""
        if self._queued >= self.options.max_queue:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "too many texts are waiting", {"Retry-After": "2"})
        self._queued += 1
        self._scheduler.submit(job)
        result, hanging_up = asyncio.wrap_future(job.result), asyncio.ensure_future(_hanging_up(request))
        endings: list[asyncio.Future[Any]] = [result, hanging_up]
        try:
            with self.metrics.seconds.time():
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._queued -= 1
            result.cancel()
            hanging_up.cancel()
        if result.cancelled():
            raise HTTPException(_CLIENT_HAS_GONE, "the client has gone")
        if isinstance(error := result.exception(), TooLongError):
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(error))
        return result.result()

    def _models(self, code: str) -> LanguageModels:
        pipeline = self._engine.pipeline(code)
        usual = pipeline.thresholds(Settings().strictness)
        return LanguageModels(
            correctors=tuple(it.name for it in pipeline.manifests),
            missing=tuple(sorted(pipeline.missing_models)),
            threshold=usual.warning,
            note_threshold=usual.note,
        )


async def _hanging_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
