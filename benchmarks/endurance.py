"""How time and memory grow: `endurance.py books BOOK…` checks each, and `edits N` types in one document."""

import sys
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
from speed import SERVE, Editor, Run, peak_megabytes

URI = "file:///typed.md"
TOPICS = ("garden", "letter", "train", "kitchen", "meeting", "river", "school", "winter")


def books(paths, env):
    for path in map(Path, paths):
        run = Run(SERVE, {}, path, env)
        with run.editor:
            first, whole, findings = run.open()
            megabytes = peak_megabytes(psutil.Process(run.editor.process.pid))
        words = len(run.text.split())
        print(f"{words} words: first {first:.1f} s, whole {whole:.1f} s, {findings} findings, {megabytes:.0f} MB")


def edits(count, env):
    """Each makes a sentence that the server has not seen, and waits for its check. One in fifty has an error."""
    random = Random(1)
    with Editor(options={"debounce": 0}, env=env) as editor:
        editor.open(URI, "", "markdown")
        process, started = psutil.Process(editor.process.pid), time.perf_counter()
        for number in range(1, count + 1):
            verb = "has" if number % 50 else "have"
            editor.change(URI, f"He have a dog.\n\nThe {random.choice(TOPICS)} {verb} {number + 1} parts.", number + 1)
            editor.finished(URI, number + 1)
            editor.notifications.clear()
            if number % (count // 10) == 0:
                megabytes = process.memory_info().rss / 1e6
                print(f"{number} edits: {megabytes:.0f} MB, {time.perf_counter() - started:.0f} s", flush=True)


with tempfile.TemporaryDirectory() as empty:
    environment = {"KORREKTUR_NO_CACHE": "1", "XDG_CONFIG_HOME": empty, "XDG_DATA_HOME": empty}
    books(sys.argv[2:], environment) if sys.argv[1] == "books" else edits(int(sys.argv[2]), environment)
