"""Runs the service on one machine."""

import socket
import ssl
import sys
from pathlib import Path

import uvicorn

from korrektur.addresses import is_loopback
from korrektur.errors import KorrekturError
from korrektur.http.app import create_app
from korrektur.http.options import TOKEN_VARIABLE, Options, read_token
from korrektur.http.service import Service
from korrektur.progress import Progress

_SECONDS_TO_FINISH = 5
_CONNECTIONS_FOR_EACH_CHECK = 10


def listen(
    host: str, port: int, options: Options, progress: Progress, certificate: Path | None, key: Path | None
) -> None:
    """All that can be wrong with the arguments is found before the models load."""
    token = read_token()
    if not (token or is_loopback(host)):
        raise KorrekturError(f"other computers can reach {host}, so put a token in the variable {TOKEN_VARIABLE}")
    if certificate or key:
        _require_usable(certificate, key)
    with _bound(host, port) as listener:
        service = Service(options, progress)
        config = uvicorn.Config(
            create_app(service, token),
            access_log=False,  # a query may hold the text and the token
            log_level="error",
            server_header=False,
            ws="none",
            ssl_certfile=certificate,
            ssl_keyfile=key,
            limit_concurrency=max(options.max_queue, Options().max_queue) * _CONNECTIONS_FOR_EACH_CHECK,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        name = f"[{host}]" if ":" in host else host
        address = f"{'https' if certificate else 'http'}://{name}:{listener.getsockname()[1]}"
        use = "allow commercial use" if service.settings.commercial else "are not for commercial use"
        print(f"Korrektur serves {address} on the {service.device.upper()}. Its models {use}.", file=sys.stderr)
        if not (certificate or is_loopback(host)):
            print("Without --certificate, others on the network can read the text and the token.", file=sys.stderr)
        uvicorn.Server(config).run([listener])


def _require_usable(certificate: Path | None, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate or "", key)
    except OSError as error:
        raise KorrekturError("--certificate and --key must name a certificate and its private key, in PEM") from error


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise KorrekturError(f"cannot listen on {host}:{port}: {error.strerror}") from error
