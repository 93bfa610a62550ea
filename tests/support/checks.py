"""Runs `check` with the real readers and no model."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from korrektur.edits import Context, Edit, Explanation, Finding
from korrektur.errors import KorrekturError
from korrektur.markup.formats import choose_reader

needs_git = pytest.mark.skipif(not (shutil.which("git") and shutil.which("patch")), reason="needs git and patch")
# Each word's fix, and its alternatives. One with alternatives and no fix is a note.
WORDS = {"untill": ["until"], "stuck": ["stuck"], "wich": ["which", "wish"], "fooba": ["fooba", "foo", "tuba"]}
MESSAGE = "100% [sure](1) {0}\n::error::\x1b"


class ListEngine:
    def __init__(self, *_, keeps_results):
        self._dictionary = frozenset()

    def configured(self, _, preferences):
        self._dictionary = preferences.dictionary.words
        return self

    def reader(self, filename, **options):
        return choose_reader(filename, **options)

    def start(self, text, read):
        return ListCheck(text, read(text), self._dictionary)


class ListCheck:
    """Finds `WORDS`. It lacks a model if the text says "degraded", and fails midway if it says "failing"."""

    def __init__(self, text, blocks, dictionary):
        self._text, self._blocks, self._dictionary = text, blocks, dictionary
        self.is_done = "failing" not in text
        self.missing_models = {"en-t5": "it cannot be downloaded"} if "degraded" in text else {}
        self.foreign = [block for block in blocks if block.language == "de"]

    def step(self, sentences):
        raise KorrekturError("nb-tagger cannot be downloaded")

    def findings(self):
        words = ((word, block) for block in self._blocks for word in re.finditer("|".join(WORDS), block.text))
        found = [_finding(word, block) for word, block in words if word[0] not in self._dictionary]
        return sorted(found, key=lambda it: it.start)


def _finding(word, block):
    """A block counts as one sentence."""
    fix, *others = WORDS[word[0]]
    edit, explanation = Edit(*word.span(), fix), Explanation("", MESSAGE, "en")
    context = Context(block.text, block.starts[0], edit, (), word[0], explanation, ("", fix, ""))
    common = {"type": "R:SPELL", "message": MESSAGE, "confidence": 0.9, "language": "en", "systems": ()}
    start, end = block.starts[word.start()], block.ends[word.end() - 1]
    finding = Finding(start=start, end=end, original=word[0], replacement=fix, context=context, **common)
    alternatives = tuple(replace(finding, replacement=other) for other in others)
    return replace(finding, alternatives=alternatives, severity="note" if others and fix == word[0] else "warning")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def paths(result):
    return [row["path"] for row in json.loads(result.stdout)]


def git(*arguments):
    """In the current folder, and whatever the user's own settings are."""
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, env=environment)
