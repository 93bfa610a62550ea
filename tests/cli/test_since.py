import json
from pathlib import Path

import pytest

from support.checks import git, needs_git, write

pytestmark = needs_git
OLD = "Wait untill noon.\n\nThis line is right.\n\nTell me wich one.\n"


@pytest.fixture
def since(check, tmp_path):
    write(tmp_path, {"docs/a.md": OLD, "docs/same.md": "It got stuck."})
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Start")

    def since(files, *arguments, revision="main"):
        write(tmp_path, files)
        result = check(f"--since={revision}", "--format", "json", *(arguments or ["."]))
        rows = [(row["path"], row["line"]) for row in json.loads(result.stdout)]
        assert result.exit_code == bool(rows)
        return rows

    return since


def test_only_changed_lines_are_reported_and_fixed(since, check):
    assert since({}) == []
    assert since({"docs/a.md": "Go untill dusk.\n\n" + OLD.replace("right", "stuck")}) == [
        ("docs/a.md", 1),
        ("docs/a.md", 5),
    ]
    assert check("--since", "HEAD", "--fix", ".").stderr == (
        "2 new findings in 1 file. 1 fixed, 1 left. Hidden: 2 findings outside the changed lines. "
        "Skipped: 1 file with no change.\n"
    )
    assert Path("docs/a.md").read_text().startswith("Go until dusk.\n\nWait untill")


def test_line_ends_and_a_bom_change_no_line(since):
    assert since({"docs/a.md": "\ufeff" + OLD.replace("\n", "\r\n")}) == []


def test_a_renamed_file_keeps_its_lines_and_an_untracked_one_is_all_new(since, monkeypatch):
    git("mv", "docs/a.md", "docs/blå [1].md")
    monkeypatch.chdir("docs")
    files = {"docs/blå [1].md": f"{OLD}\nIt got stuck.", "docs/new.md": OLD}
    assert since(files) == [("blå [1].md", 7), ("new.md", 1), ("new.md", 5)]


def test_what_the_revision_did_after_the_branch_parted_does_not_count(since, tmp_path):
    git("branch", "topic")
    write(tmp_path, {"docs/a.md": OLD.replace("untill", "until")})
    git("commit", "-am", "Fix")
    git("tag", "-a", "v1", "-m", "Release")
    git("switch", "topic")
    write(tmp_path, {"docs/a.md": f"{OLD}\nIt got stuck."})
    git("commit", "-am", "Add")
    assert since({}) == since({}, revision="v1") == since({}, revision=":/Start") == [("docs/a.md", 7)]


def test_standard_input_is_compared_with_the_file_that_it_names(since, check):
    result = check("--since", "main", "--fix", "--stdin-filename", "docs/a.md", stdin=f"{OLD}\nGo untill dusk.")
    assert (result.exit_code, result.stdout) == (0, f"{OLD}\nGo until dusk.")


def test_a_copy_of_an_error_in_the_baseline_is_new_wherever_it_is(since, check):
    check("--write-baseline", "known.txt", ".")
    copied = "Wait untill\nnoon.\n\n" + OLD
    assert since({"docs/a.md": copied}, "--baseline", "known.txt", ".") == [("docs/a.md", 1)]


def test_a_submodule_is_compared_with_the_commit_that_the_revision_had(since, tmp_path, monkeypatch):
    write(tmp_path, {"part/b.md": OLD})
    for arguments in (["init", "-b", "trunk"], ["add", "."], ["commit", "-m", "Start"]):
        git("-C", "part", *arguments)
    git("submodule", "add", "./part", "part")
    assert since({}) == [("part/b.md", 1), ("part/b.md", 5)]
    git("commit", "-m", "Add a part")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / ".git"))  # as in a hook
    assert since({"part/b.md": f"{OLD}\nIt got stuck."}) == [("part/b.md", 7)]


@pytest.mark.parametrize("revision", ["nowhere", "", "--output=made", "--all", "^main", "main..HEAD", "main:docs"])
def test_a_bad_revision_is_named_and_is_never_an_option(since, check, revision):
    result = check(f"--since={revision}", ".")
    assert result.exit_code == 2 and f"{revision} is not a commit" in result.stderr
    assert not Path("made").exists()


def test_a_shallow_clone_is_told_how_to_get_its_history(since, check, tmp_path, monkeypatch):
    git("switch", "-c", "topic")
    git("commit", "--allow-empty", "-m", "More")
    git("clone", "--depth=1", "--no-single-branch", tmp_path.as_uri(), "clone")
    monkeypatch.chdir("clone")
    for revision in ("HEAD~1", "origin/main"):
        result = check("--since", revision, ".")
        assert result.exit_code == 2 and "git fetch --unshallow" in result.stderr
    assert since({"clone/docs/same.md": "Go untill dusk."}, revision="HEAD") == [("docs/same.md", 1)]


def test_it_needs_a_repository(check):
    result = check("--since", "main", ".")
    assert result.exit_code == 2 and "not in a Git repository" in result.stderr
