"""`korrektur serve`: runs the language server."""

import logging
import os
import sys
from contextlib import suppress
from typing import Annotated, BinaryIO, Literal, TextIO

import typer


def serve(
    tcp: Annotated[
        int | None,
        typer.Option(metavar="PORT", min=1, max=65535, help="Serve one client of yours on this loopback port."),
    ] = None,
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Use standard input and output, which is the default.")
    ] = False,
) -> None:
    """Run the language server."""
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
