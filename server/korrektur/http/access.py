"""Who may use the service: from which address, by which name, from which web page, and how often."""

import math
import re
import secrets
import time
from collections.abc import Sequence
from http import HTTPStatus

from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from korrektur.addresses import is_loopback
from korrektur.http.options import TOKEN_VARIABLE

ADD_ON_ORIGIN = r"(?:(?:chrome|moz|safari-web)-extension://[\w-]+|app://obsidian\.md)"
"""The user has installed these, and no web site can pass for one."""

_ADD_ON = re.compile(ADD_ON_ORIGIN)


class Access:
    def __init__(self, token: str, origins: Sequence[str], requests_per_minute: int) -> None:
        self._token = token
        self._origins = origins
        self._rate = RateLimitItemPerMinute(requests_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def check_host(self, request: Request) -> None:
        """A web site can point its own name here, and a proxy can pass strangers on. Neither has the token."""
        if not self._token and not (is_loopback(_address(request)) and is_loopback(_host_name(request))):
            raise HTTPException(HTTPStatus.FORBIDDEN, f"without {TOKEN_VARIABLE}, only localhost is served")

    async def check_origin(self, request: Request) -> None:
        """A browser sends no `Origin` for an image or a link, but it says in other ways that a page asked."""
        headers = request.headers
        page = headers.get("origin") or "/".join(headers.get("referer", "").split("/")[:3])
        site = headers.get("sec-fetch-site")
        if page in self._origins or _ADD_ON.fullmatch(page) or site == "same-origin":
            return
        is_own = page.partition("://")[2] == headers.get("host") if page else True
        if not is_own or site not in (None, "none"):
            raise HTTPException(HTTPStatus.FORBIDDEN, "other web sites may use this service only with --allow-origin")

    async def check_rate(self, request: Request) -> None:
        if not self._limiter.hit(self._rate, address := _address(request)):
            seconds = max(1, math.ceil(self._limiter.get_window_stats(self._rate, address).reset_time - time.time()))
            cause = f"the limit is {self._rate.amount} requests a minute"
            raise HTTPException(HTTPStatus.TOO_MANY_REQUESTS, cause, {"Retry-After": str(seconds)})

    def check_token(self, request: Request, api_key: str = "") -> None:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        given = (api_key, request.path_params.get("token", ""), bearer if scheme.lower() == "bearer" else "")
        if self._token and not any(secrets.compare_digest(it.encode(), self._token.encode()) for it in given):
            cause = "give this service's token as the API key"
            raise HTTPException(HTTPStatus.UNAUTHORIZED, cause, {"WWW-Authenticate": "Bearer"})


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _host_name(request: Request) -> str:
    match = re.fullmatch(r"(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::\d+)?", request.headers.get("host", ""))
    return match[1] or match[2] if match else ""
