"""The plug-in with a scripted server, whose checks end only when a test lets them."""

import random
import shlex
import sys
import threading
from pathlib import Path

import pytest

from editors.neovim import Neovim, with_plugin

ACCEPT = "<Plug>(korrektur-accept)"
WRONG = "I want go home. Howevr we recieve the the keys, and want go in.\n"
RIGHT = "I want to go home. However, we receive the keys, and want to go in.\n"


@pytest.fixture(scope="module")
def nvim(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    command = shlex.join([sys.executable, str(Path(__file__).with_name("scripted_server.py"))])
    (home / "korrektur").write_text(f"#!/bin/sh\nexec {command}\n")
    (home / "korrektur").chmod(0o755)
    with Neovim(home, with_plugin(), path=home) as running:
        yield running


@pytest.fixture
def write(nvim, tmp_path):
    def write(text, until="done"):
        (tmp_path / "notes.md").write_text(text, encoding="utf-8")
        nvim.lua("Messages = {}; vim.cmd.edit(...)", str(tmp_path / "notes.md"))
        nvim.until(nvim.status, until)

    return write


@pytest.mark.parametrize("seed", range(4))
def test_each_accept_does_what_was_shown_though_no_check_ends(nvim, write, tmp_path, seed):
    write(WRONG)
    (tmp_path / "hold").touch()
    pauses = random.Random(seed)
    for _ in range(6):
        for key in "]d", ACCEPT:
            nvim.press(key)
            nvim.lua("vim.wait(...)", pauses.choice([0, 0, 20, 200]))
    assert (nvim.text(), nvim.findings(), nvim.messages()) == (RIGHT, [], [])


def test_a_macro_accepts_them_all(nvim, write):
    write(WRONG)
    nvim.press(f"]d{ACCEPT}" * 6)
    assert nvim.text() == RIGHT


def test_an_accepted_finding_does_not_come_back_before_the_check(nvim, write, tmp_path):
    write("I want go home.\n")
    (tmp_path / "hold").touch()
    nvim.press(ACCEPT)
    nvim.until(nvim.status, "checking")
    nvim.press(ACCEPT)
    assert nvim.text() == "I want to go home.\n"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("iSå 🙂 <Esc>", "Så 🙂 We receive it.\n"),
        ("Onew line<Esc>j", "new line\nWe receive it.\n"),
        ("iAnd<CR><Esc>", "And\nWe receive it.\n"),
        (":s/We/They/<CR>", "They receive it.\n"),
        ("xu", "We receive it.\n"),
        ("wlrx", "We rxcieve it.\n"),
        ("wea!<Esc>", "We recieve! it.\n"),
    ],
)
def test_a_finding_follows_typing_unless_it_is_touched(nvim, write, keys, expected):
    write("We recieve it.\n")
    nvim.press(keys + ACCEPT)
    assert nvim.text() == expected


def test_fix_all_waits_for_the_whole_check_and_leaves_notes(nvim, write, tmp_path):
    (tmp_path / "hold").touch()
    write(WRONG * 3 + "We live in Geilo.\n", until="checking")
    threading.Timer(1, (tmp_path / "hold").unlink).start()
    nvim.press(":Korrektur fix-all<CR>")
    assert nvim.text() == RIGHT * 3 + "We live in Geilo.\n"
    assert nvim.findings() == ["Geilo"]
    nvim.press("u")
    assert nvim.text().startswith(WRONG * 3)


def test_accepting_a_note_offers_its_actions(nvim, write):
    write("We live in Geilo.\n")
    assert nvim.lua("return vim.diagnostic.get(0)[1].severity == vim.diagnostic.severity.INFO")
    nvim.press(ACCEPT, choosing="nothing of the menu")
    assert (nvim.lua("return Menu"), nvim.text()) == (["Write “Gello”"], "We live in Geilo.\n")
    nvim.press(ACCEPT, choosing="Gello")
    assert nvim.text() == "We live in Gello.\n"


def test_a_missing_model_is_named(nvim, write):
    write("We are offline.\n")
    assert nvim.lua("return vim.b.korrektur_missing") == ["english-rewriter"]
    assert "notes.md: checked without english-rewriter" in nvim.health()


def test_the_status_says_where_text_goes_and_that_the_service_is_down(nvim, write):
    def shown():
        return nvim.lua("return require('korrektur').status()")

    write("We write from afar.\n")
    assert shown() == "Korrektur: done, sent to grammar.example:8081"
    nvim.press("A It is down.<Esc>")
    nvim.until(shown, "Korrektur: not checked by grammar.example:8081")
    assert "the service does not answer" in nvim.health()
