"""Runs `check` with the real readers and no model."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.markup.formats import choose_reader

needs_git = pytest.mark.skipif(not (shutil.which("git") and shutil.which("patch")), reason="needs git and patch")
# Each word's fix, and its alternatives. One with alternatives and no fix is a note.
WORDS = {"untill": ["until"], "stuck": ["stuck"], "wich": ["which", "wish"], "fooba": ["fooba", "foo", "tuba"]}
MESSAGE = "100% [sure](1) {0}\n::error::\x1b"


class ListEngine:
    def __init__(self, *_, keeps_results):
        pass

    def configured(self, *_):
        return self

    def reader(self, filename, *, read_as):
        return choose_reader(filename, read_as=read_as)

    def start(self, text, read):
        return ListCheck(text, read(text))


class ListCheck:
    """Finds `WORDS`. It lacks a model if the text says "degraded", and fails midway if it says "failing"."""

    def __init__(self, text, blocks):
        self._text, self._blocks = text, blocks
        self.is_done = "failing" not in text
        self.missing_models = {"en-t5": "it cannot be downloaded"} if "degraded" in text else {}
        self.foreign = [block for block in blocks if block.language == "de"]

    def step(self, sentences):
        raise KorrekturError("nb-tagger cannot be downloaded")

    def findings(self):
        words = re.finditer("|".join(WORDS), self._text)
        return [_finding(word) for word in words if any(word.start() in block.starts for block in self._blocks)]


def _finding(word):
    fix, *others = WORDS[word[0]]
    common = {"type": "R:SPELL", "message": MESSAGE, "confidence": 0.9, "language": "en", "systems": ()}
    finding = Finding(start=word.start(), end=word.end(), original=word[0], replacement=fix, **common)
    alternatives = tuple(replace(finding, replacement=other) for other in others)
    return replace(finding, alternatives=alternatives, severity="note" if others and fix == word[0] else "warning")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def paths(result):
    return [row["path"] for row in json.loads(result.stdout)]
