"""Ends the server when its editor is gone, even if something else holds its input open."""

import os
import threading
import time
from contextlib import suppress

import psutil

_SECONDS_BETWEEN_LOOKS = 3


def exit_with(process_id: int) -> None:
    # An editor outside the server's container has an id that means nothing here.
    with suppress(psutil.Error, ValueError):
        threading.Thread(target=_watch, args=[psutil.Process(process_id)], name="parent", daemon=True).start()


def _watch(editor: psutil.Process) -> None:
    while editor.is_running():
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)
