import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.main import get_command

from korrektur.cli.app import app
from korrektur.cli.fixes import patch
from korrektur.cli.wildcards import expand_arguments
from korrektur.errors import KorrekturError
from korrektur.files import MOST_BYTES, remove_abandoned_drafts, replacing, rewrite
from support.checks import needs_git, paths, write
from support.commands import KORREKTUR

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and odd file names")


def test_a_folder_gives_each_known_file_once(check, tmp_path):
    write(tmp_path, dict.fromkeys(["b.md", "a/c.py", "a/data.csv", ".cache/d.md"], "# Wait untill then."))
    for name, target in {"a/loop": "..", "link.md": "b.md", "gone.md": "nowhere", "self.md": "self.md"}.items():
        (tmp_path / name).symlink_to(target)
    os.mkfifo(tmp_path / "pipe.md")
    result = check("--format", "json", ".", "a", "./b.md")
    assert (result.exit_code, paths(result)) == (1, ["b.md", "a/c.py"])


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
    subprocess.run(["patch", "-p1"], input=patch(Path("a.md"), old, new), cwd=folder, check=True)
    assert (folder / "a.md").read_bytes() == new


@pytest.mark.parametrize(
    "arguments", [("--fix", "--diff"), ("--stdin-filename", "a.md", "b.md"), ("--exclude", "a\\"), ("--read-as", "csv")]
)
def test_options_that_make_no_sense_are_refused(check, arguments):
    result = check(*arguments)
    assert result.exit_code == 2 and isinstance(result.exception, KorrekturError)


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
def test_killing_a_fix_leaves_the_file_whole_and_the_next_run_tidies_up(check, tmp_path, moment):
    (path := tmp_path / "a.md").write_bytes(b"old")
    script = (
        f"import os, pathlib, shutil, sys; from korrektur.files import rewrite; {moment} = lambda *_: os._exit(9); "
        "rewrite(pathlib.Path(sys.argv[1]), b'old', b'new')"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.read_bytes() == b"old"
    assert len([*tmp_path.iterdir()]) == 2
    assert check("--fix", "a.md").exit_code == 0
    assert [*tmp_path.iterdir()] == [path]


def test_a_draft_that_is_being_written_is_left_alone(tmp_path):
    with replacing(tmp_path / "a") as draft:
        draft.write_text("new")
        remove_abandoned_drafts(tmp_path)
    assert (tmp_path / "a").read_text() == "new"


@needs_git
@pytest.mark.parametrize("is_repository", [True, False])
def test_a_diff_of_files_above_the_folder_says_where_it_applies(check, tmp_path, monkeypatch, is_repository):
    write(tmp_path, dict.fromkeys(["docs/a.md", "docs/deep/b.md"], "untill\n"))
    if is_repository:
        subprocess.run(["git", "init", "-q"], check=True)
    monkeypatch.chdir("docs/deep")
    result = check("--diff", "../a.md", "b.md")
    folder = tmp_path if is_repository else tmp_path / "docs"
    assert result.stderr.endswith(f"Apply the patch in {folder}\n")
    subprocess.run(["git", "apply"], input=result.stdout_bytes, cwd=folder, check=True)
    assert {path.read_text() for path in tmp_path.rglob("*.md")} == {"until\n"}


NOT_PROSE = {
    "a.csv": "name,note\nAnn,untill\n",
    "a.yaml": "untill: 3\n",
    "a.pdf": "%PDF-1.4\nstream untill\n",
    "a.mm": "int untill;\n",
    "requirements.txt": "untill==1\n",
    "Makefile": "untill:\n",
    "deploy": "#!/usr/bin/perl\nunlink untill\n",
}


def test_code_and_data_are_skipped_with_a_line_each_and_counted(check, tmp_path):
    prose = {"README": "untill\n", "tool": "#!/usr/bin/env python3\nwich = 1  # Wait untill then.\n"}
    write(tmp_path, NOT_PROSE | prose)
    result = check("--fix", *NOT_PROSE, *prose)
    *lines, summary = result.stderr.splitlines()
    assert {name: Path(name).read_text() for name in NOT_PROSE} == NOT_PROSE
    assert [Path(name).read_text() for name in prose] == ["until\n", prose["tool"].replace("untill then", "until then")]
    assert [line.split(": ")[1] for line in lines if "--read-as" in line] == [*NOT_PROSE]
    assert (result.exit_code, summary.partition("left. ")[2]) == (0, "Skipped: 7 files in an unknown format.")


def test_read_as_is_for_the_named_files_and_not_for_those_of_a_folder(check, tmp_path):
    write(tmp_path, {"a.page": "untill\n\n    untill\n", "b.page": "untill", "c.py": "untill = 1"})
    result = check("--read-as", "markdown", "--format", "json", ".", "a.page")
    assert (paths(result), result.stderr) == (["a.page"], "Skipped: 2 files in an unknown format.\n")


def test_standard_input_of_an_unknown_format_comes_back_whole(check):
    table = "untill,1\n" * 5000
    result = check("--fix", "--stdin-filename", "a.csv", stdin=table)
    assert (result.exit_code, result.stdout) == (0, table)


def test_a_huge_file_is_not_read_whole(check, tmp_path):
    for name in ("a.log", "b.txt"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(25_000 * MOST_BYTES)  # it takes no room, and no memory could hold it
    skipped, refused = check("a.log", "b.txt").stderr.splitlines()[:2]
    assert "a.log: skipped" in skipped and "b.txt: the text is longer than the limit" in refused


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"%PDF-1.7\n%\xe2\xe3\n", "a binary file, not text"), ("Hi".encode("utf-16"), "the text is in UTF-16")],
)
def test_what_is_not_utf_8_is_called_what_it_is(check, tmp_path, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    result = check("a.txt")
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_windows_wildcards_are_expanded_in_paths_alone(check, tmp_path):
    write(tmp_path, dict.fromkeys(["a.md", "b.md", "c[1].txt", "c1.txt"], ""))
    arguments = ["check", "--exclude", "*.md", "--exclude=*.md", "--fix", "*.md", "c[1].txt", "*.none"]
    assert [*expand_arguments(arguments, get_command(app))] == [*arguments[:5], "a.md", "b.md", *arguments[6:]]


def test_the_licence_is_told_once_and_never_with_commercial(check, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    told = ["not for commercial use" in check(*flags, stdin="").stderr for flags in (["--commercial"], [], [])]
    assert told == [False, True, False]


def test_a_latex_file_brings_its_inputs_once_each_and_their_macros_are_known(check, tmp_path, monkeypatch):
    thesis = {
        "thesis.tex": r"\documentclass{book}\input{macros}\begin{document}untill \include{parts/a}\input{old/c}",
        "macros.tex": r"\newenvironment{sums}{\begin{equation}}{\end{equation}}",
        "parts/a.tex": r"Go untill \begin{sums}m = wich\end{sums}. \input{parts/b}\input{thesis}\input{missing}",
        "parts/b.tex": "untill \\input{parts/a}\n% \\input{unused}",
    }
    write(tmp_path, thesis | {"old/c.tex": "untill", "unused.tex": "untill", "korrektur.toml": 'exclude = ["old"]'})
    result = check("--format", "json", "thesis.tex", "parts/b.tex")
    assert (result.exit_code, paths(result)) == (1, ["thesis.tex", "parts/a.tex", "parts/b.tex"])
    assert paths(check("--format", "json", "--force-exclude", "thesis.tex")) == ["thesis.tex"]
    monkeypatch.chdir("parts")
    assert paths(check("--format", "json", "../thesis.tex")) == ["../thesis.tex", "a.tex", "b.tex"]
    assert check("--fix", "--stdin-filename", "a.tex", stdin=thesis["parts/a.tex"]).stderr.count("fixed R:") == 1


def test_a_check_that_finds_nothing_imports_nothing_for_reports_or_patterns(tmp_path):
    program = (
        "import atexit, sys, support.checks as checks, korrektur.engine.engine as engine; "
        "engine.Engine = checks.ListEngine; from korrektur.cli.app import main; "
        "atexit.register(lambda: print(*sys.modules)); main()"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", program, "check"]
    result = subprocess.run(command, input=b"Right.", capture_output=True, cwd=tmp_path, env=environment, check=True)
    imported = set(result.stdout.decode().split())
    assert "typer" in imported and not imported & {"rich.console", "pathspec", "yaml", "json5"}
