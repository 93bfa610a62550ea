"""Deriving lists of compounds and word classes from edited text."""

import shutil

from korrektur.correctors.rules.book import read_book
from korrektur.runtime.manifests import builtin_folder
from korrektur.training.rules.lists import EDITED_TEXT, derive

TEXT = """We explain the keyboard to them and the cloud-based server is very useful.
They explain a teapot near the tea pot with an open-source server and an open source server.
We explain the keyboard to them and the cloud-based server is very useful.
They explain the teapot and the tea pot again.
"""


def test_only_what_the_text_always_does_becomes_a_rule(tmp_path):
    folder = shutil.copytree(builtin_folder() / "en-rules", tmp_path / "rules")
    (tmp_path / "en/text").mkdir(parents=True)
    for pattern in EDITED_TEXT:
        (tmp_path / pattern.replace("*", ".txt")).write_text(TEXT * 2, encoding="utf-8")
    derive(tmp_path, folder)
    words = {name: words.split() for name, words in read_book(folder).words.items()}
    assert words["closed-compound"] == ["key+board"]
    assert words["hyphenated-modifier"] == ["cloud+based"]
    assert "explain" in words["nearly-always-verb"]
    assert "useful" in words["usually-adjective"]
