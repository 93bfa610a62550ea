"""The same application as a deployment of Ray Serve, which starts the replicas and shares the requests among them."""

from typing import Any

from fastapi import FastAPI
from ray import serve

from korrektur.http.app import create_app
from korrektur.http.options import Options, read_token
from korrektur.http.service import Service
from korrektur.progress import silent


class Replica:
    def __init__(self, options: Options) -> None:
        self._options = options

    def __serve_build_asgi_app__(self) -> FastAPI:
        """Ray sends it no request until this has loaded the models."""
        token = read_token()
        return create_app(Service(self._options, silent), token)


def application(arguments: dict[str, Any]) -> Any:
    """`arguments` are the `args` of Ray Serve's config."""
    options = Options.model_validate(arguments)
    deployment = serve.deployment(
        name="korrektur",
        max_ongoing_requests=options.max_queue,  # a replica can only batch what it has been given
        max_queued_requests=options.max_queue,
        logging_config={"enable_access_log": False},  # a path may hold the token
    )
    return deployment(serve.ingress()(Replica)).bind(options)
