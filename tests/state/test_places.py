"""A project's lists stay inside it, and the user's rejections are private."""

import os

import pytest

from korrektur import KorrekturError
from korrektur.state.places import Places
from korrektur.state.rejections import Rejection

REJECTION = Rejection("en", "She", "have", "has", "a red")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for folder in ".git", "clone/.git", "clone/.korrektur", "config/korrektur":
        (tmp_path / folder).mkdir(parents=True)
    for name in "profile", "clone/.git/config":
        (tmp_path / name).write_text("secret\n")
    return tmp_path / "clone"


@pytest.mark.parametrize("target", ["../../profile", "../.git/config", "../pipe"])
def test_a_list_that_links_out_is_neither_read_nor_written(clone, target):
    os.mkfifo(clone / "pipe")
    (clone / ".korrektur/dictionary.txt").symlink_to(target)
    problems = []
    assert Places(clone).project.words.read(problems.append) == [] and "not used" in problems[0]
    with pytest.raises(KorrekturError, match="not used"):
        Places(clone).project.words.add("word")
    assert (clone.parent / "profile").read_text() == (clone / ".git/config").read_text() == "secret\n"


@pytest.mark.parametrize(
    ("link", "target"),
    [(".korrektur", "config"), (".korrektur/dictionary.txt", "new"), (".korrektur/.dictionary.txt.lock", "new")],
)
def test_no_file_is_made_outside(clone, link, target):
    (clone / ".git/config").unlink()
    (clone / ".git").rmdir()  # the repository in the home folder is not this project's
    if link == ".korrektur":
        (clone / link).rmdir()
    (clone / link).symlink_to(clone.parent / target)
    before = set(clone.parent.rglob("*"))
    with pytest.raises(KorrekturError, match="links out"):
        Places(clone).project.words.add("word")
    assert set(clone.parent.rglob("*")) == before


def test_a_rejection_goes_to_the_user_if_the_projects_list_links_out(clone):
    (clone / ".korrektur/rejections.txt").symlink_to("../../profile")
    Places(clone).reject(REJECTION)
    assert Places(clone).user.rejections.read(pytest.fail) == [REJECTION]


@pytest.mark.parametrize(
    ("link", "target"),
    [("config/korrektur/dictionary.txt", "words"), ("clone/.korrektur/dictionary.txt", "clone/words")],
)
def test_the_users_own_links_and_those_within_a_project_work(clone, link, target):
    (clone.parent / target).write_text("old\n")
    (clone.parent / link).symlink_to(clone.parent / target)
    place = Places(clone).project if link.startswith("clone") else Places(clone).user
    place.words.add("word")
    assert place.words.read(pytest.fail) == ["old", "word"] and (clone.parent / link).is_symlink()


def test_the_users_rejections_are_private_and_become_so(clone):
    Places(None).reject(REJECTION)
    path = Places(None).user.rejections.path
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    assert Places(None).rejections(pytest.fail) == [REJECTION]
    assert path.stat().st_mode & 0o777 == 0o600
