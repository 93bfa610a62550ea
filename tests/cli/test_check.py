import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from korrektur.cli.app import app
from korrektur.cli.discovery import search
from korrektur.cli.fixes import patch
from korrektur.edits import Finding
from korrektur.errors import KorrekturError
from korrektur.files import rewrite
from korrektur.markup.formats import is_known
from support.commands import KORREKTUR, ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and odd file names")
needs_git = pytest.mark.skipif(not (shutil.which("git") and shutil.which("patch")), reason="needs git and patch")
FIXES = {"untill": "until", "stuck": "stuck"}
MESSAGE = "100% [sure](1) {0}\n::error::\x1b"


class ListEngine:
    """Finds the words of `FIXES`, and loads no model."""

    def __init__(self, *_, keeps_results):
        pass

    def with_rules(self, *_):
        return self

    def reader(self, filename):
        return None

    def start(self, text, read):
        common = {"type": "R:SPELL", "message": MESSAGE, "confidence": 0.9, "language": "en", "systems": ()}
        findings = [
            Finding(start=word.start(), end=word.end(), original=word[0], replacement=FIXES[word[0]], **common)
            for word in re.finditer("|".join(FIXES), text)
        ]
        return SimpleNamespace(is_done=True, findings=lambda: findings)


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.setattr("korrektur.engine.engine.Engine", ListEngine)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, ["check", *arguments], stdin, catch_exceptions=False)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def paths(result):
    return [row["path"] for row in json.loads(result.stdout)]


def test_a_folder_gives_each_known_file_once(check, tmp_path):
    write(tmp_path, dict.fromkeys(["b.md", "a/c.py", "a/data.csv", ".cache/d.md"], "untill"))
    for name, target in {"a/loop": "..", "link.md": "b.md", "gone.md": "nowhere", "self.md": "self.md"}.items():
        (tmp_path / name).symlink_to(target)
    os.mkfifo(tmp_path / "pipe.md")
    result = check("--format", "json", ".", "a", "./b.md")
    assert (result.exit_code, paths(result)) == (1, ["b.md", "a/c.py"])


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
        command = ["git", "ls-files", "--others", "--exclude-standard"]
        listed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout.split()
        assert set(search(folder, [], pytest.fail)) == {folder / name for name in listed if is_known(name)}


def test_exclusions_are_relative_to_the_settings_and_spare_what_is_named(check, tmp_path, monkeypatch):
    write(tmp_path, dict.fromkeys(["docs/a.md", "docs/b.md", "docs/old/c.md", "docs/out/d.md"], "untill"))
    write(tmp_path, {"korrektur.toml": 'exclude = ["/docs/old"]', ".gitignore": "out/"})
    monkeypatch.chdir(tmp_path / "docs")
    assert paths(check("--format", "json", "--exclude", "/b.md", ".")) == ["a.md"]
    assert paths(check("--format", "json", "old", "out")) == ["old/c.md", "out/d.md"]
    assert paths(check("--format", "json", "old/c.md")) == ["old/c.md"]
    assert paths(check("--format", "json", "--force-exclude", "old/c.md", "old", "a.md")) == ["a.md"]
    skipped = check("--fix", "--force-exclude", "--stdin-filename", "old/c.md", stdin="untill")
    assert (skipped.exit_code, skipped.stdout) == (0, "untill")


def test_fix_keeps_the_file_as_it_was_and_reports_what_is_left(check, tmp_path):
    write(tmp_path, {"real/a.md": "\ufeffuntill stuck\r\nuntill", "b.md": "untill\n"})
    (tmp_path / "real/a.md").chmod(0o751)
    (tmp_path / "a.md").symlink_to("real/a.md")
    result = check("--fix", "--format", "json", "a.md")
    assert (tmp_path / "real/a.md").read_bytes().decode() == "\ufeffuntil stuck\r\nuntil"
    assert (tmp_path / "a.md").is_symlink() and (tmp_path / "a.md").stat().st_mode & 0o777 == 0o751
    assert [path.name for path in (tmp_path / "real").iterdir()] == ["a.md"]
    assert [(row["column"], row["fixable"]) for row in json.loads(result.stdout)] == [(7, False)]
    assert (result.exit_code, result.stderr.count("fixed R:SPELL")) == (1, 2)
    result = check("--fix", "b.md")
    assert (result.exit_code, result.stderr) == (0, "1 finding in 1 file. 1 fixed, 0 left.\n")


def test_fix_leaves_a_read_only_file(check, tmp_path):
    write(tmp_path, {"a.md": "untill"})
    (tmp_path / "a.md").chmod(0o444)
    result = check("--fix", "a.md")
    assert (result.exit_code, (tmp_path / "a.md").read_text()) == (2, "untill")
    assert "read-only" in result.stderr and "a.md:1:1: R:SPELL" in result.stdout


def test_a_file_that_has_changed_is_not_overwritten(tmp_path):
    write(tmp_path, {"a.md": "newer"})
    with pytest.raises(KorrekturError, match="changed while"):
        rewrite(tmp_path / "a.md", b"older", b"fixed")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["newer"]


@pytest.mark.parametrize(
    ("given_bytes", "status", "fixed"),
    [(b"\xef\xbb\xbfuntill\r\n", 0, b"\xef\xbb\xbfuntil\r\n"), (b"fine", 0, b"fine"), (b"bl\xe5", 2, b"bl\xe5")],
)
def test_fixing_standard_input_always_gives_the_text_back(check, given_bytes, status, fixed):
    result = check("--fix", stdin=given_bytes)
    assert (result.exit_code, result.stdout_bytes) == (status, fixed)


@needs_git
@pytest.mark.parametrize("command", [["git", "apply"], ["patch", "-p1"]])
def test_the_diff_applies(check, tmp_path, command):
    files = {
        "a.md": "\ufeffuntill\r\none\r\nuntill",
        "two words/blå.md": "untill\n\x0c\u2028 stuck\n" + "line\n" * 9 + "untill\nend",
        'tab\t"quote".md': "old\runtill\r",
        "clean.md": "Fine.\n",
    }
    write(tmp_path, files)
    (tmp_path / "0-link.md").symlink_to("a.md")
    result = check("--diff", str(tmp_path))
    assert result.exit_code == 1 and "(no automatic fix)" in result.stderr
    subprocess.run(command, input=result.stdout_bytes, check=True)
    assert {name: Path(name).read_bytes().decode() for name in files} == {
        name: text.replace("untill", "until") for name, text in files.items()
    }


@needs_git
@settings(max_examples=25)
@given(*[st.lists(st.sampled_from([b"a", b"-- a", b"\\", b"\n", b"\r\n", b"\r"]), min_size=1).map(b"".join)] * 2)
def test_any_patch_applies(tmp_path_factory, old, new):
    folder = tmp_path_factory.mktemp("patched")
    (folder / "a.md").write_bytes(old)
    subprocess.run(["patch", "-p1"], input=patch("a.md", old, new), cwd=folder, check=True)
    assert (folder / "a.md").read_bytes() == new


def test_github_commands_are_escaped(check):
    result = check("--format", "github", "--stdin-filename", "a,b:%\n.md", stdin="😀 untill")
    assert result.stdout == (
        "::warning title=Korrektur (R%3ASPELL),file=a%2Cb%3A%25%0A.md,line=1,endLine=1,col=3,endColumn=9"
        "::a,b:%25%0A.md:1:3: 100%25 [sure](1) {0}%0A::error:: \n"
    )


def test_sarif_has_fixes_and_failures(check, tmp_path):
    write(tmp_path, {"a b#å.md": "\ufeff😀 untill stuck"})
    result = check("--format", "sarif", str(tmp_path / "a b#å.md"), "gone.md")
    (log,) = json.loads(result.stdout)["runs"]
    fixable, unfixable = log["results"]
    region = {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 9}
    assert fixable["fixes"][0]["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "a%20b%23%C3%A5.md"},
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": "until"}}],
        }
    ]
    assert fixable["message"]["text"].startswith(r"100% \[sure\](1) {{0}}")
    assert "fixes" not in unfixable
    assert (result.exit_code, log["invocations"][0]["executionSuccessful"]) == (2, False)


@pytest.mark.parametrize("arguments", [("--fix", "--diff"), ("--stdin-filename", "a.md", "b.md"), ("--exclude", "a\\")])
def test_options_that_make_no_sense_are_refused(check, arguments):
    with pytest.raises(KorrekturError):
        check(*arguments)


def test_the_hooks_are_given_only_known_formats():
    (suffixes,) = re.findall(r"\\\.\((.*)\)\$", (ROOT / ".pre-commit-hooks.yaml").read_text())
    assert all(is_known(f"a.{suffix.rstrip('?')}") for suffix in suffixes.split("|"))


@pytest.mark.usefixtures("stored_models")
def test_the_command_fixes_a_folder_and_standard_input_with_a_bar_on_a_terminal(tmp_path):
    import pty

    write(tmp_path, {"a.md": "Run `recieve` to recieve it.\r\n", "src/b.py": "x = 'teh'  # We recieve it.\n"})
    screen, terminal = pty.openpty()
    command = [*KORREKTUR, "check", "--fix", "--stdin-filename", "c.rs", ".", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TERM": "xterm"}, **pipes) as process:
        process.stdin.write(b'f("a apple"); // She have a red car.')
        process.stdin.close()
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reading:
            while chunk := reading.read(4096):
                shown += chunk
        assert (process.stdout.read(), process.wait()) == (b'f("a apple"); // She has a red car.', 0)
    assert b"Checking a.md" in shown and b"3 fixed, 0 left" in shown
    assert (tmp_path / "a.md").read_bytes() == b"Run `recieve` to receive it.\r\n"
    assert (tmp_path / "src/b.py").read_text() == "x = 'teh'  # We receive it.\n"


@pytest.mark.parametrize("moment", ["os.fsync", "shutil.copystat", "pathlib.Path.replace"])
def test_killing_a_fix_leaves_the_file_whole(tmp_path, moment):
    (path := tmp_path / "a.md").write_bytes(b"old")
    script = (
        f"import os, pathlib, shutil, sys; from korrektur.files import rewrite; {moment} = lambda *_: os._exit(9); "
        "rewrite(pathlib.Path(sys.argv[1]), b'old', b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.read_bytes() == b"old"
