"""`korrektur serve`: runs the language server."""

import logging
import os
import sys
from typing import Annotated

import typer

from korrektur.errors import KorrekturError

_LOOPBACK = "127.0.0.1"


def serve(
    tcp: Annotated[
        int | None, typer.Option(metavar="PORT", min=1, max=65535, help="Listen on this loopback port instead.")
    ] = None,
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Use standard input and output, which is the default.")
    ] = False,
) -> None:
    """Run the language server."""
    # Libraries print to standard output, which would corrupt the protocol.
    protocol_output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("korrektur").setLevel(logging.INFO)

    from korrektur.lsp.server import create_server

    server = create_server()
    if tcp is None:
        server.start_io(sys.stdin.buffer, protocol_output)
    else:
        try:
            server.start_tcp(_LOOPBACK, tcp)
        except OSError as error:
            raise KorrekturError(f"cannot listen on {_LOOPBACK}:{tcp}: {error.strerror}") from error
        except SystemExit:
            pass
    # The worker may be deep in a download or a model, and has nothing to save.
    os._exit(0 if server.was_shut_down else 1)
