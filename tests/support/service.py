"""A real service process on loopback, and what a client does with its answers."""

import json
import os
import re
import subprocess
import time

import httpx2

from support.commands import KORREKTUR

TOKEN = "a-token-for-the-tests"


class RunningService:
    def __init__(self, folder, *arguments, env=None, verify=True):
        self.folder = folder
        self._log = folder / "service.log"
        with self._log.open("wb") as log:
            command = [*KORREKTUR, "serve", "--http", "0", *map(str, arguments)]
            self.process = subprocess.Popen(command, cwd=folder, env=os.environ | (env or {}), stdout=log, stderr=log)
        while not (announced := re.search(r"serves (\S+)", self.log)):
            assert self.process.poll() is None, self.log
            time.sleep(0.1)
        self.url = announced[1]
        self.client = httpx2.Client(base_url=self.url, timeout=600, trust_env=False, verify=verify)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def post(self, text=None, headers=None, **parameters):
        given = {"language": "en", **({} if text is None else {"text": text}), **parameters}
        return self.client.post("/v2/check", data=given, headers=headers)

    def check(self, text=None, **parameters):
        response = self.post(text, **parameters)
        assert response.status_code == 200, response.text
        return response.json()

    def matches(self, text=None, **parameters):
        return self.check(text, **parameters)["matches"]

    def annotated(self, *parts):
        """A part is text, or a tuple of markup and perhaps what it reads as. Gives the source and its matches."""
        entries = [
            {"text": it} if isinstance(it, str) else dict(zip(("markup", "interpretAs"), it, strict=False))
            for it in parts
        ]
        source = "".join(it if isinstance(it, str) else it[0] for it in parts)
        return source, self.matches(data=json.dumps({"annotation": entries}))

    def metric(self, name):
        page = self.client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return float(re.search(rf"^{re.escape(name)} (\S+)", page, re.MULTILINE)[1])


def _units(text):
    return text.encode("utf-16-le", "surrogatepass")


def marked(text, place):
    return _units(text)[2 * place["offset"] : 2 * (place["offset"] + place["length"])].decode("utf-16-le")


def corrected(text, matches):
    """With the first replacement of each warning."""
    units = _units(text)
    for match in reversed(matches):
        if match["replacements"] and match["korrektur"]["severity"] == "warning":
            start, end = 2 * match["offset"], 2 * (match["offset"] + match["length"])
            units = units[:start] + _units(match["replacements"][0]["value"]) + units[end:]
    return units.decode("utf-16-le", "surrogatepass")
