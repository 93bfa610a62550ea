"""Korrektur's own API, for the `remote` setting: sentences in, and their rated candidates out."""

from http import HTTPStatus

import regex
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import ValidationError

from korrektur.engine import wire
from korrektur.engine.shared_jobs import SentencesJob
from korrektur.http.access import Access
from korrektur.http.service import Service
from korrektur.registry import CODES

_NEVER_IN_PROSE = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}]")


def sentence_routes(service: Service, access: Access) -> APIRouter:
    router = APIRouter()

    @router.get(wire.DESCRIPTION_PATH)
    async def describe(request: Request) -> wire.Description:
        access.check_token(request)
        return service.description()

    @router.post(wire.SENTENCES_PATH)
    async def rate(request: Request) -> Response:
        access.check_token(request)
        question = _question(await request.body())
        if question.commercial and not service.settings.commercial:
            raise HTTPException(HTTPStatus.CONFLICT, "this service's models are not for commercial use")
        service.require_within_limit(sum(map(len, question.sentences)))
        sentences = [_NEVER_IN_PROSE.sub(" ", it) for it in question.sentences]
        results = await service.run(SentencesJob(question.language, sentences), request)
        candidates = [list(map(wire.SentCandidate.of, own)) for own in results]
        answer = wire.Answer(service=service.description(), candidates=candidates)
        return Response(answer.model_dump_json(exclude_defaults=True), media_type="application/json")

    return router


def _question(body: bytes) -> wire.Question:
    try:
        question = wire.Question.model_validate_json(body)
    except ValidationError as error:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "send JSON with 'language' and 'sentences'") from error
    if question.language not in CODES:
        raise HTTPException(HTTPStatus.BAD_REQUEST, f"'language' must be one of {', '.join(CODES)}")
    return question
