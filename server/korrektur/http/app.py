"""The application, which uvicorn and Ray Serve both run."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware

from korrektur.http.access import ADD_ON_ORIGIN, Access
from korrektur.http.envelope import Envelope
from korrektur.http.languagetool.routes import languagetool_routes
from korrektur.http.sentences import sentence_routes
from korrektur.http.service import Service
from korrektur.registry import TAGS

_PAGE = Path(__file__).with_name("page")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(service: Service, token: str) -> FastAPI:
    options = service.options
    origins = [it.rstrip("/").lower() for it in options.allow_origins]
    access = Access(token, origins, options.max_requests_per_minute)
    app = FastAPI(
        openapi_url=None,
        dependencies=[Depends(access.check_host)],
        exception_handlers={HTTPException: _refusal},
        # Its traces would hold the query, and so the text.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    guards = [Depends(access.check_origin), Depends(access.check_rate)]
    for prefix in ("", "/key/{token}"):  # for clients that have a field for the address and none for a key
        app.include_router(languagetool_routes(service, access), prefix=prefix, dependencies=guards)
        app.include_router(sentence_routes(service, access), prefix=prefix, dependencies=guards)
    app.include_router(_page_routes())

    @app.get("/health")
    async def health() -> dict[str, object]:
        missing = [name for it in service.description().languages.values() for name in it.missing]
        return {"status": "degraded" if missing else "ok", "missing": missing}

    @app.get("/metrics", dependencies=guards)
    async def metrics(request: Request) -> Response:
        access.check_token(request)
        return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=options.max_bytes)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_origin_regex=ADD_ON_ORIGIN,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    app.add_middleware(Envelope, metrics=service.metrics)
    return app


async def _refusal(request: Request, error: HTTPException) -> Response:
    """LanguageTool's clients take any JSON for a result."""
    return PlainTextResponse(f"Error: {error.detail}", error.status_code, error.headers)


def _page_routes() -> APIRouter:
    """The files are read once, so no request ever names a path."""
    router = APIRouter()
    router.add_api_route("/page/languages", _giving(json.dumps(sorted(TAGS)).encode(), "application/json"))
    for path in (it for it in _PAGE.iterdir() if it.suffix in _MEDIA_TYPES):
        route = "/" if path.name == "index.html" else f"/page/{path.name}"
        router.add_api_route(route, _giving(path.read_bytes(), _MEDIA_TYPES[path.suffix]), methods=["GET", "HEAD"])
    return router


def _giving(content: bytes, media_type: str) -> Callable[[], Awaitable[Response]]:
    async def give() -> Response:
        return Response(content, media_type=media_type)

    return give
