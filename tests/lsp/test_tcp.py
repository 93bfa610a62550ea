"""`serve --tcp` has one client, which is the user's own."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from support.commands import KORREKTUR
from support.editor import Editor

# The server's process passes for another user's, since tests may not be able to become one.
AS_ANOTHER_USER = (
    "import os, psutil; psutil.Process.username = lambda it: str(it.pid == os.getpid()); import korrektur.__main__"
)


@contextmanager
def serving(command):
    """Gives the address, and the first connection to it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    with subprocess.Popen([*command, "serve", "--tcp", str(address[1])]) as process:
        try:
            while (connection := socket.socket()).connect_ex(address):
                assert process.poll() is None
                connection.close()
                time.sleep(0.1)
            with connection:
                yield address, connection
        finally:
            process.kill()


def is_refused(connection, message):
    connection.settimeout(60)
    with suppress(ConnectionError):
        connection.sendall(message)
        return connection.recv(1) == b""
    return True


def test_the_first_editor_is_served_and_no_other(stored_models):
    with serving(KORREKTUR) as (address, browser):
        assert is_refused(browser, b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}")
        connection = socket.create_connection(address)
        editor = Editor(streams=(connection.makefile("rb"), connection.makefile("wb")))
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)
        editor.open("untitled:1", "She have a red car.")
        assert len(editor.finished("untitled:1")[1]) == 1


def test_another_user_is_not_served():
    with serving([sys.executable, "-c", AS_ANOTHER_USER]) as (_, connection):
        assert is_refused(connection, b"Content-Length: 2\r\n\r\n{}")
