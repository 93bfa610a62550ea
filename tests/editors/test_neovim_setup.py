"""The plug-in where the server is missing or broken. No model is loaded."""

import re
import shutil

import pytest

from editors.neovim import PLUGIN, SERVER_FOLDER, Neovim, with_plugin


@pytest.fixture
def plugin(tmp_path):
    """In a clone that has no `.venv`."""
    return shutil.copytree(PLUGIN, tmp_path / "clone/client-nvim")


@pytest.fixture
def nvim(tmp_path, plugin):
    with Neovim(tmp_path, with_plugin(plugin), path=tmp_path / "bin") as running:
        yield running


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def only_message(nvim):
    """After the failure, and after more files have been opened."""
    nvim.command("edit one.md")
    nvim.until(lambda: bool(nvim.messages()) and not nvim.servers(), True)
    nvim.command("edit two.md | edit three.txt")
    nvim.until(nvim.servers, 0)
    [message] = nvim.messages()
    assert ":checkhealth korrektur" in message
    return message


def test_a_missing_server_gives_one_message_and_starts_once_installed_in_the_clone(nvim, plugin):
    assert "not installed" in only_message(nvim)
    assert "pip install ." in nvim.health()

    # Without downloads and with an empty cache, the check goes on with no network to load.
    nvim.lua("vim.lsp.config('korrektur', ...)", {"settings": {"korrektur": {"download": False}}})
    nvim.lua("vim.env.XDG_CACHE_HOME, vim.env.HF_HOME = ..., ...", str(plugin.parent / "cache"))
    program(plugin.parent / ".venv/bin/korrektur", f'#!/bin/sh\nexec "{SERVER_FOLDER}/korrektur" "$@"\n')
    nvim.press("iMy friend have a cat.<Esc>:Korrektur restart<CR>")
    nvim.until(nvim.status, "done")
    assert "en-tagger" in nvim.health() and any("Going on without en-tagger" in it for it in nvim.messages())


def test_the_first_use_tells_of_the_licence_and_offers_the_choice_at_a_pause(tmp_path):
    settings = tmp_path / "config/korrektur/korrektur.toml"
    with Neovim(tmp_path, with_plugin(), is_first_use=True) as nvim:
        nvim.lua("Choice = 'Switch to commercial use'; vim.cmd.edit('empty.md')")
        nvim.until(lambda: any("not for commercial use" in it for it in nvim.messages()), True)
        assert nvim.lua("return Menu") is None
        nvim.command("doautocmd CursorHold")
        nvim.until(lambda: settings.exists() and settings.read_text(), "commercial = true\n")


def test_a_wrong_path_is_named(nvim):
    nvim.lua("vim.g.korrektur_path = '/no/such/korrektur'")
    assert "/no/such/korrektur" in only_message(nvim)


def test_a_server_whose_python_is_gone_gives_one_message(nvim, tmp_path):
    program(tmp_path / "bin/korrektur", "#!/no/such/python\n")
    assert re.search("cannot be run|crashed", only_message(nvim))
    assert "Install it again" in nvim.health()


@pytest.mark.parametrize(("end", "cause"), [("exit 3", "exit code 3"), ("kill -9 $$", "signal 9")])
def test_a_crash_gives_one_message_and_no_start_until_asked(nvim, tmp_path, end, cause):
    starts = tmp_path / "starts"
    program(tmp_path / "bin/korrektur", f'#!/bin/sh\necho "$1" >> "{starts}"\necho "No module named x" >&2\n{end}\n')
    assert f"crashed ({cause})" in only_message(nvim)
    assert starts.read_text() == "serve\n"

    nvim.command("Korrektur restart")
    nvim.until(lambda: len(nvim.messages()), 2)
    assert starts.read_text().startswith("serve\nserve\n")
    assert "No module named x" in nvim.health()


def test_health_tells_how_to_enable_it(nvim):
    nvim.lua("vim.lsp.enable('korrektur', false)")
    assert 'Add `vim.lsp.enable("korrektur")`' in nvim.health()


def test_the_help_page_has_every_command(nvim, plugin):
    nvim.lua("vim.cmd.helptags(...)", str(plugin / "doc"))
    tags = (plugin / "doc/tags").read_text()
    names = nvim.lua("return vim.fn.getcompletion('Korrektur ', 'cmdline')")
    assert "accept" in names
    assert [name for name in names if f":Korrektur-{name}\t" not in tags] == []
