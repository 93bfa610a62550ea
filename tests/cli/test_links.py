"""A fix in a heading must not break another file's link to it."""

import json
from functools import partial

import pytest

from korrektur.cli.links import Links
from korrektur.cli.terminal import TerminalProgress
from korrektur.markup.formats import choose_reader
from support.checks import write
from support.commands import run
from support.prose import fixed

NOTEBOOK = json.dumps({"cells": [{"cell_type": "markdown", "source": "# Helo you"}]})


@pytest.mark.parametrize(
    ("name", "source", "link", "is_fixed"),
    [
        ("docs/a.md", "# Helo you", "[b](../docs/a.md#helo-you)", False),
        ("docs/a.mdx", "# Helo you", '<a href="/docs/a/#helo-you">b</a>', False),
        ("docs/index.md", "# Helo you", "[b]: docs/#helo-you", False),
        ("my note.md", "# Helo you", "[[my note#Helo you|b]]", False),
        ("my note.md", "# Helo you", "[b](my%20note.md#helo-you)", False),
        ("a.ipynb", NOTEBOOK, "[b](a.ipynb#Helo-you)", False),
        ("a.adoc", "== Helo you", "xref:a.adoc#_helo_you[b]", False),
        ("a.org", "* Helo you", "[[file:a.org::*Helo you][b]]", False),
        ("a.md", "# Helo you", "[b](c.md#helo-you) [b](a.md#other)", True),
    ],
)
def test_links_from_the_repository_count(tmp_path, name, source, link, is_fixed):
    write(tmp_path, {".git/HEAD": "", name: source, "more/b.md": link})
    links = Links([], TerminalProgress())
    read = choose_reader(name, linked=partial(links.keys_into, tmp_path / name))
    assert bool(fixed(read, source, "Helo", "Hello")) == is_fixed


def test_fix_leaves_a_heading_that_a_checked_file_links_to(tmp_path):
    write(
        tmp_path, {"a.md": "# How to recieve it\n\nWe recieve it.\n", "b.md": "See [this](a.md#how-to-recieve-it).\n"}
    )
    result = run("check", "--fix", "--language", "en", str(tmp_path))
    assert (tmp_path / "a.md").read_text() == "# How to recieve it\n\nWe receive it.\n"
    assert (result.returncode, "(no automatic fix)" in result.stdout) == (1, True)
