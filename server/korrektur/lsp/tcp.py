"""Finds the one client of a server that listens on a port. Any user of the machine can connect there."""

import logging
import socket
from contextlib import suppress

import psutil

from korrektur.errors import KorrekturError

logger = logging.getLogger(__name__)

_LOOPBACK = "127.0.0.1"
_FIRST_HEADER = b"content-"


def accept_client(port: int) -> socket.socket:
    """The first connection from an editor of this user's. The port is closed after it."""
    try:
        with socket.create_server((_LOOPBACK, port)) as listener:
            while True:
                connection, _ = listener.accept()
                with suppress(ConnectionError):
                    if _is_own(connection) and _speaks_protocol(connection):
                        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                        return connection
                logger.warning("Refused a connection that is not from an editor of yours.")
                connection.close()
    except OSError as error:
        raise KorrekturError(f"cannot listen on {_LOOPBACK}:{port}: {error.strerror}") from error


def _is_own(connection: socket.socket) -> bool:
    """Whether one of this user's processes holds its other end."""
    user = psutil.Process().username()
    with suppress(OSError):  # it has gone already
        ends = [connection.getpeername(), connection.getsockname()]
        return any(ends in _connections(process, user) for process in psutil.process_iter())
    return False


def _connections(process: psutil.Process, user: str) -> list[list[tuple[str, int]]]:
    with suppress(psutil.Error):
        if process.username() == user:
            ends = ((it.laddr, it.raddr) for it in process.net_connections("tcp"))
            return [[(end.ip.removeprefix("::ffff:"), end.port) for end in pair if end] for pair in ends]
    return []


def _speaks_protocol(connection: socket.socket) -> bool:
    """A web page can make the user's own browser connect, but its request begins otherwise."""
    opening = connection.recv(len(_FIRST_HEADER), socket.MSG_PEEK)
    return bool(opening) and _FIRST_HEADER.startswith(opening.lower())
