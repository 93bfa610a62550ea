"""`korrektur serve`: runs the language server, or the HTTP service."""

import logging
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal, TextIO

import typer

from korrektur.cli.options import DeviceName
from korrektur.cli.terminal import TerminalProgress
from korrektur.errors import KorrekturError

_LOOPBACK = "127.0.0.1"


def _http_option(*names: str, **details: Any) -> Any:
    return typer.Option(*names, rich_help_panel="With --http", show_default=False, **details)


def serve(
    tcp: Annotated[
        int | None,
        typer.Option(metavar="PORT", min=1, max=65535, help="Serve one client of yours on this loopback port."),
    ] = None,
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Use standard input and output, which is the default.")
    ] = False,
    http: Annotated[
        int | None,
        typer.Option(metavar="PORT", min=0, max=65535, help="Serve LanguageTool's API and a web page on this port."),
    ] = None,
    host: Annotated[
        str | None, _http_option(metavar="ADDRESS", help="By default, loopback. Any other needs KORREKTUR_TOKEN.")
    ] = None,
    certificate: Annotated[Path | None, _http_option(metavar="FILE", help="Serve HTTPS with this certificate.")] = None,
    key: Annotated[Path | None, _http_option(metavar="FILE", help="The certificate's private key.")] = None,
    allow_origin: Annotated[
        list[str] | None, _http_option(metavar="ORIGIN", help="A web site that may use it. May be repeated.")
    ] = None,
    max_characters: Annotated[int | None, _http_option(min=1, max=500_000, help="In one text.")] = None,
    max_requests_per_minute: Annotated[int | None, _http_option(min=1, help="From one address.")] = None,
    max_queue: Annotated[int | None, _http_option(min=1, help="Texts that are waiting or being checked.")] = None,
    commercial: Annotated[
        bool, _http_option("--commercial", help="Use only models whose licences allow commercial use.")
    ] = False,
    thorough: Annotated[bool | None, _http_option(help="Have every corrector read every sentence.")] = None,
    device: Annotated[DeviceName | None, _http_option(help="Where models run.")] = None,
) -> None:
    """Run the language server, or with --http a service for many writers."""
    options = {
        "allow_origins": allow_origin,
        "max_characters": max_characters,
        "max_requests_per_minute": max_requests_per_minute,
        "max_queue": max_queue,
        "commercial": commercial or None,
        "thorough": thorough,
        "device": device and device.value,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if http is None:
        if given or host or certificate or key:
            raise KorrekturError("only --tcp and --stdio can be given without --http")
        _serve_editor(tcp)
    elif tcp is not None or stdio:
        raise KorrekturError("--http cannot be given with --tcp or --stdio")
    else:
        _serve_http(host or _LOOPBACK, http, given, certificate, key)


def _serve_http(host: str, port: int, options: dict[str, Any], certificate: Path | None, key: Path | None) -> None:
    if not all(map(find_spec, ("fastapi", "limits", "prometheus_client", "uvicorn"))):
        raise KorrekturError("--http needs FastAPI and uvicorn: install Korrektur with its `http` extra")
    from korrektur.http.listening import listen
    from korrektur.http.options import Options

    with TerminalProgress() as progress, suppress(KeyboardInterrupt):
        listen(host, port, Options(**options), progress, certificate, key)
    os._exit(0)  # the scheduler may be deep in a model, and has nothing to save


def _serve_editor(tcp: int | None) -> None:
    # Libraries print to standard output, which would corrupt the protocol.
    output = _set_aside(sys.stdout, sys.stderr.fileno(), "wb")
    # On Windows a library that looks at standard input as it loads, as NumPy does, hangs while that is being read.
    input_ = _set_aside(sys.stdin, os.open(os.devnull, os.O_RDONLY), "rb")
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("korrektur").setLevel(logging.INFO)

    import numpy  # noqa: F401 - before any thread is reading

    from korrektur.lsp.server import create_server
    from korrektur.lsp.tcp import accept_client

    server = create_server()
    if tcp is not None:
        connection = accept_client(tcp)
        input_, output = connection.makefile("rb"), connection.makefile("wb")
    with suppress(ConnectionError):
        server.start_io(input_, output)
    # The scheduler may be deep in a download or a model, and has nothing to save.
    os._exit(0 if server.was_shut_down else 1)


def _set_aside(stream: TextIO, stand_in: int, mode: Literal["rb", "wb"]) -> BinaryIO:
    """Keeps a standard stream for the protocol alone. Other code finds the stand-in in its place."""
    own = os.fdopen(os.dup(stream.fileno()), mode)
    os.dup2(stand_in, stream.fileno())
    return own
