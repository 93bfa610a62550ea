import json
import os
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from korrektur.state.places import Places
from support.checks import write
from support.commands import KORREKTUR

TEXT = "\ufeffGo untill wich fooba\r\nis stuck untill noon.\r\n"


@pytest.fixture
def review(check, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    write(tmp_path, {"a.md": TEXT, "b.md": "Stay untill dusk."})

    def review(answers, *arguments):
        result = check("--fix", "--interactive", *arguments, ".", stdin="".join(f"{it}\n" for it in answers.split()))
        return result, *(Path(it).read_bytes().decode() for it in ("a.md", "b.md"))

    return review


def test_each_finding_is_accepted_replaced_or_skipped(review):
    result, first, second = review("y 2 2 n n YES", "--format", "json")
    assert (first, second) == ("\ufeffGo until wish tuba\r\nis stuck untill noon.\r\n", "Stay until dusk.")
    assert [(it["line"], it["column"]) for it in json.loads(result.stdout)] == [(2, 4), (2, 10)]
    assert "a.md:1:10: R:SPELL" in result.stderr and "  2  “wich” → “wish”" in result.stderr
    assert result.exit_code == 1 and "\x1b" not in result.stderr


def test_a_note_has_no_yes_and_a_wrong_answer_gives_help(review):
    result, first, _ = review("n n y 9 ? q")
    assert first == TEXT and result.stdout.count("add “fooba” to your dictionary") == 3


def test_the_rest_of_a_file_is_accepted_or_left(review):
    result, first, second = review("n a d")
    assert (first, second) == ("\ufeffGo untill which fooba\r\nis stuck until noon.\r\n", "Stay untill dusk.")
    assert result.stderr == "6 findings in 2 files: 5 warnings and 1 note. 2 fixed, 4 left.\n"


@pytest.mark.parametrize("answers", ["y", "y q y y"])
def test_quitting_or_the_end_of_input_keeps_what_was_accepted(review, answers):
    result, first, second = review(answers)
    assert (first, second) == (TEXT.replace("untill", "until", 1), "Stay untill dusk.")
    assert result.exit_code == 1 and result.stderr.startswith("The check was stopped.")


def test_an_added_word_is_not_asked_about_again(review, tmp_path):
    result, first, _ = review("p y w r")
    assert (result.exit_code, first) == (0, TEXT.replace("wich", "which"))
    assert result.stderr.endswith("1 fixed, 4 dismissed, 0 left.\n")
    places = Places(tmp_path)
    assert [it.words.read(print) for it in places.all] == [["fooba"], ["untill"]]
    assert [it.original for it in places.rejections(print)] == ["stuck"]


def test_it_needs_fix_and_files(check):
    assert "needs --fix" in check("--interactive", ".").stderr
    assert "name the files" in check("--fix", "--interactive", stdin="untill").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_with_real_models_no_change_is_lost_to_an_editor_or_to_an_interrupt(stored_models, tmp_path):
    texts = {"a.md": "We will recieve it soon.\n", "b.md": "She have a red car.\n\nIt is beautifull.\n"}
    write(
        tmp_path,
        texts | {"c.md": "He have a dog.\n\nShe have a red car.\n\nWe will recieve it soon.\n\nI beleive you.\n"},
    )
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / ".config")}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*KORREKTUR, "check", "--fix", "--interactive", "."]
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, env=environment, preexec_fn=interruptible, **pipes) as process:

        def question():
            seen = b""
            while not seen.endswith(b"]? "):
                seen += process.stdout.read(1) or pytest.fail(process.stderr.read().decode())
            return seen.decode()

        def answer(key):
            process.stdin.write(f"{key}\n".encode())
            process.stdin.flush()
            return question()

        assert "a.md:1:9" in question()
        write(tmp_path, {"a.md": "Saved by an editor.\n"})
        asked = [answer(key) for key in "yryyw"]
        process.send_signal(signal.SIGINT)
        process.wait(60)
        assert b"changed while" in process.stderr.read()
    assert [re.search(r"\w\.md:\d", it)[0] for it in asked] == ["b.md:1", "b.md:3", "c.md:1", "c.md:5", "c.md:7"]
    assert (tmp_path / "a.md").read_text() == "Saved by an editor.\n"
    assert (tmp_path / "b.md").read_text() == "She have a red car.\n\nIt is beautiful.\n"
    assert (tmp_path / "c.md").read_text().startswith("He has a dog.")
    assert process.returncode == 130
