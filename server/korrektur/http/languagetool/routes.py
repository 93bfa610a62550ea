"""LanguageTool's endpoints."""

import json
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from korrektur.engine.shared_jobs import TextJob
from korrektur.http.access import Access
from korrektur.http.languagetool import languages
from korrektur.http.languagetool.annotations import AnnotatedText
from korrektur.http.languagetool.parameters import check_request, parameters_of, text_parts
from korrektur.http.languagetool.response import CheckResponse
from korrektur.http.service import Service


def languagetool_routes(service: Service, access: Access) -> APIRouter:
    router = APIRouter(prefix="/v2")
    software = {
        "name": "Korrektur",
        "version": service.version,
        "buildDate": "",
        "apiVersion": 1,
        "premium": False,
        "status": "",
    }

    @router.api_route("/check", methods=["GET", "POST"])
    async def check(request: Request) -> Response:
        parameters = parameters_of(request.scope["query_string"], await request.body())
        access.check_token(request, parameters.get("apiKey", ""))
        parts = text_parts(parameters)
        service.require_within_limit(sum(len(part.reads_as) for part in parts))
        asked = check_request(parameters, AnnotatedText(parts))
        job = TextJob(asked.text.source, asked.read, asked.settings(service.settings), asked.regions)
        checked = await service.run(job, request)
        # In ASCII, since `data` may hold half of a surrogate pair.
        body = json.dumps({"software": software, **CheckResponse(asked, checked).as_json()})
        return Response(body, media_type="application/json")

    @router.api_route("/languages", methods=["GET", "POST"])
    async def list_languages() -> list[dict[str, str]]:
        return languages.listed()

    @router.get("/info")
    async def info() -> dict[str, Any]:
        return {"software": software}

    @router.get("/maxtextlength")
    async def most_characters() -> Response:
        return PlainTextResponse(str(service.options.max_characters))

    @router.get("/healthcheck")
    async def healthcheck() -> Response:
        return PlainTextResponse("OK")

    return router
