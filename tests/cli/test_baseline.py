import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.checks import git, needs_git, write

FIRST = "We will wait here untill the others have come home."
SECOND = "Nobody knows wich of the two roads is the shorter one."
THIRD = "A small fooba sat on the fence all day long."
TEXT = f"{FIRST}\n\n{SECOND}\n\n{THIRD}\n"


@pytest.fixture
def new(check, tmp_path):
    """Has a baseline of docs/a.md, and gives what is new after files are written."""
    write(tmp_path, {"docs/a.md": TEXT})
    assert check("--write-baseline", "known.txt", ".").exit_code == 0

    def new(files, *arguments):
        write(tmp_path, files)
        result = check("--baseline", "known.txt", "--fail-on", "note", "--format", "json", *(arguments or ["."]))
        rows = [(row["path"], row["line"]) for row in json.loads(result.stdout)]
        assert result.exit_code == bool(rows)
        return rows

    return new


def entries():
    return [json.loads(line) for line in Path("known.txt").read_bytes().splitlines()[1:]]


def test_it_has_a_format_and_a_sorted_line_for_each_finding(new):
    assert Path("known.txt").read_bytes().decode().split("\n") == [
        "# korrektur baseline, format 1",
        '["docs/a.md", "A small", "fooba", "sat on the fence", "note"]',
        '["docs/a.md", "Nobody knows", "wich", "of the two roads", "warning"]',
        '["docs/a.md", "We will wait here", "untill", "the others have come", "warning"]',
        "",
    ]
    assert new({"docs/b.md": "Stay untill noon."}) == [("docs/b.md", 1)]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.permutations([FIRST, SECOND, THIRD, "A correct paragraph."]),
    st.integers(8, 60),
    st.sampled_from(["", "> ", "   "]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_it_survives_moving_and_wrapping(new, paragraphs, width, prefix, line_end, mark):
    text = "\n\n".join(textwrap.indent(textwrap.fill(it, width), prefix) for it in paragraphs)
    assert new({"docs/a.md": mark + text.replace("\n", line_end)}) == []


def test_it_survives_a_change_nearby_but_not_another_sentence(new):
    assert new({"docs/a.md": TEXT.replace("wait here", "**stay** here")}) == []
    assert new({"docs/a.md": TEXT.replace(FIRST, "The shop is closed untill the spring.")}) == [("docs/a.md", 1)]


def test_a_copy_is_new(new):
    assert new({"docs/a.md": f"{TEXT}\n{FIRST}"}) == [("docs/a.md", 7)]
    assert new({"docs/a.md": f"{FIRST.replace('We', 'They')}\n\n{TEXT}"}) == [("docs/a.md", 1)]
    for name in ("docs/0.md", "docs/z.md"):
        assert new({"docs/a.md": TEXT, name: FIRST}) == new({}, name) == [(name, 1)]
        Path(name).unlink()


def test_text_may_move_to_another_file_once(new):
    assert new({"docs/a.md": SECOND, "b.md": FIRST}) == new({}, "b.md") == []
    assert new({"c.md": FIRST}) == [("c.md", 1)]
    Path("c.md").unlink()
    Path("docs/a.md").rename("docs/renamed.md")
    assert new({}) == []


def test_it_works_from_any_folder(new, check, tmp_path, monkeypatch):
    write(tmp_path, {"docs/a.md": TEXT.replace("wait", "stay")})
    monkeypatch.chdir("docs")
    for path in (".", "a.md", str(tmp_path / "docs/a.md")):
        assert check("--baseline", "../known.txt", path).exit_code == 0
    assert check("--baseline", "../known.txt", "--stdin-filename", "a.md", stdin=TEXT).exit_code == 0


def test_stale_entries_are_counted_and_pruned_only_where_the_run_looked(new, check, tmp_path):
    write(tmp_path, {"b.md": "Stay untill noon.", "docs/gone.md": "Tell me wich."})
    result = check("--write-baseline", "known.txt", "b.md", "docs/gone.md")
    assert (result.stdout, result.stderr) == ("", "2 findings in 2 files. known.txt now has 5 entries.\n")
    Path("docs/gone.md").unlink()
    write(tmp_path, {"b.md": "Stay until noon.", "docs/a.md": f"{FIRST}\n\n{THIRD}"})
    result = check("--baseline", "known.txt", "docs")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == (
        "No new findings in 1 file. Hidden: 2 findings in the baseline. "
        "The baseline has 2 stale entries, which --prune-baseline removes.\n"
    )
    assert new({"docs/c.md": "It got stuck."}, "--prune-baseline", "docs") == [("docs/c.md", 1)]
    assert [(it[0], it[2]) for it in entries()] == [("b.md", "untill"), ("docs/a.md", "fooba"), ("docs/a.md", "untill")]


def test_every_format_and_fix_keep_to_what_is_new(new, check, tmp_path):
    write(tmp_path, {"docs/a.md": f"{TEXT}\nStay untill noon.\n"})
    reports = {it: check("--baseline", "known.txt", "--format", it, ".") for it in ("text", "github", "sarif")}
    assert {it.exit_code for it in reports.values()} == {1}
    assert reports["text"].stdout.count("docs/a.md:") == len(reports["github"].stdout.splitlines()) == 1
    run = json.loads(reports["sarif"].stdout)["runs"][0]
    assert len(run["results"]) == 1 and "3 findings in the baseline" in json.dumps(run["invocations"])
    assert check("--baseline", "known.txt", "--fail-on", "never", ".").exit_code == 0
    assert check("--baseline", "known.txt", "--fix", ".").exit_code == 0
    assert Path("docs/a.md").read_text() == f"{TEXT}\nStay until noon.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--write-baseline docs/a.md .", "not a baseline, so it is left as it is"),
        ("--write-baseline docs .", "not a regular file"),
        ("--write-baseline other.txt", "needs files or folders"),
        ("--write-baseline later.txt .", "format 2; upgrade"),
        ("--write-baseline known.txt . missing.md", "not written, since the check is incomplete"),
        ("--baseline known.txt --prune-baseline . .degraded/a.md", "not written, since the check is incomplete"),
        ("--baseline none.txt .", "no such baseline"),
        ("--baseline conflict.txt .", "line 2 is damaged"),
        ("--baseline known.txt --write-baseline known.txt .", "give either"),
        ("--prune-baseline .", "needs --baseline"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(new, check, tmp_path, arguments, message):
    header = "# korrektur baseline, format "
    write(tmp_path, {"later.txt": f"{header}2\n", "conflict.txt": f"{header}1\n<<<<<<< HEAD\n", "docs/a.md": FIRST})
    write(tmp_path, {".degraded/a.md": "degraded"})
    before = {it: it.read_bytes() for it in tmp_path.rglob("*.*") if it.is_file()}
    result = check(*arguments.split())
    assert result.exit_code == 2 and message in result.stderr
    assert {it: it.read_bytes() for it in tmp_path.rglob("*.*") if it.is_file()} == before


@needs_git
def test_two_branches_that_prune_it_merge(new):
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")
    for branch, (wrong, right) in {"one": ("untill", "until"), "other": ("fooba", "bird")}.items():
        git("switch", "-c", branch, "main")
        assert new({"docs/a.md": TEXT.replace(wrong, right)}, "--prune-baseline", ".") == []
        git("commit", "-am", "Fix")
    git("merge", "one", "-m", "Merge")
    assert new({}) == [] and [it[2] for it in entries()] == ["wich"]
