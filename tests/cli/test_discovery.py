import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from korrektur.cli.discovery import search
from korrektur.cli.tally import Tally
from korrektur.cli.terminal import TerminalProgress
from korrektur.markup.formats import is_known
from support.checks import needs_git, paths, write
from support.commands import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links")
FOLDERS = ["", "docs/", "docs/keep/", "docs/keep/docs/", "src/", "src/a.md/"]
SEGMENTS = st.sampled_from(["*", "*", "**", "docs", "docs", "keep", "src", "a.md", "*.md", "?.txt", "[ab].*", "d*"])
PATTERNS = st.tuples(
    st.sampled_from(["", "!"]),
    st.sampled_from(["", "/"]),
    st.lists(SEGMENTS, min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "", "/", " ", "/ "]),
).map("".join)
RULES = st.lists(PATTERNS, max_size=5).map("\n".join)


def assert_search_agrees_with_git(folder):
    command = ["git", "-c", f"core.excludesFile={os.devnull}", "ls-files", "--others", "--exclude-standard"]
    listed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout.split()
    assert set(search(folder, [], Tally(TerminalProgress()))) == {folder / name for name in listed if is_known(name)}


@needs_git
def test_a_search_ignores_what_git_ignores(tmp_path):
    names = ["a.md", "b.txt", "top.md", "keep.txt", "build/keep.txt", "only/a.md", "only/x/b.md", "only/x/c.py"]
    write(tmp_path, {folder + name: "" for folder in ("", "docs/", "docs/deep/") for name in names})
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    rules = {
        ".gitignore": "\ufeff*.txt\r\n!keep.txt\r\n/top.md\r\nbuild/\r\nbroken\\\n!\n",
        "docs/.gitignore": "!b.txt\ndeep/a.md\n",
        "docs/only/.gitignore": "*\n!*/\n!*.md\n",
        ".git/info/exclude": "/only/x\n",
    }
    write(tmp_path, rules)
    for folder in (tmp_path, tmp_path / "docs", tmp_path / "docs/deep"):
        assert_search_agrees_with_git(folder)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    write(folder, {it + name: "" for it in FOLDERS for name in ("a.md", "b.txt") if f"{it}{name}/" not in FOLDERS})
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    return folder


@needs_git
@settings(max_examples=int(os.environ.get("KORREKTUR_EXAMPLES", "100")))
@given(top=RULES, nested=RULES)
@example(top="/*\n!/docs/", nested="")
@example(top="docs/*\n!docs/keep/", nested="")
def test_any_patterns_are_read_as_git_reads_them(repository, top, nested):
    write(repository, {".gitignore": top, "docs/.gitignore": nested})
    assert_search_agrees_with_git(repository)


def test_a_folder_that_a_negation_brings_back_keeps_its_other_patterns(check, tmp_path):
    write(tmp_path, {".gitignore": "/*\n!/docs/\nb.md", "docs/a.md": "untill", "docs/b.md": "untill"})
    assert paths(check("--format", "json", "docs")) == ["docs/a.md"]


@pytest.fixture
def clone(check, tmp_path, monkeypatch):
    write(tmp_path, dict.fromkeys(["diary", "clone/.git/config", "clone/a.md"], "Wait untill then."))
    for name, target in {"notes.md": "../diary", "settings.md": ".git/config", "zero.md": "/dev/zero"}.items():
        (tmp_path / "clone" / name).symlink_to(target)
    monkeypatch.chdir("clone")


@pytest.mark.usefixtures("clone")
@pytest.mark.parametrize("arguments", [["."], ["--force-exclude", "a.md", "notes.md", "settings.md", "zero.md"]])
def test_neither_a_search_nor_a_hook_follows_a_link_to_what_is_not_its_own(check, arguments):
    result = check("--fix", *arguments)
    assert [line.partition(":")[0] for line in result.stdout.splitlines() if "fixed" in line] == ["a.md"]
    assert {Path(name).read_text() for name in ("../diary", ".git/config")} == {"Wait untill then."}
    assert "notes.md: skipped" in result.stderr and "2 links out of the folder" in result.stderr


@pytest.mark.usefixtures("clone")
def test_a_link_that_the_user_names_is_followed(check):
    check("--fix", "notes.md")
    assert Path("../diary").read_text() == "Wait until then."


def test_the_hooks_are_given_only_known_formats():
    (suffixes,) = re.findall(r"\\\.\((.*)\)\$", (ROOT / ".pre-commit-hooks.yaml").read_text())
    assert all(is_known(f"a.{suffix.rstrip('?')}") for suffix in suffixes.split("|"))
