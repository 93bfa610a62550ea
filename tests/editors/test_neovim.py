"""Real Neovim with the real server. The tests are long, since each start of the server loads the models."""

import os
import random
import signal

import pytest

from editors.neovim import Neovim, with_plugin

pytestmark = pytest.mark.usefixtures("stored_models")

ONLY_CMD = """
vim.lsp.config("korrektur", { cmd = { "korrektur", "serve" } })
vim.lsp.enable("korrektur")
"""
LETTER = """\
Good morning 🙂! My brother have two dogs.

She go to work every day.

We met at the libary last week.

They has a big garden.
"""

# Neovim's own menu of code actions, or the plug-in's maps.
BY_MENU = {"accept": ("gra", "“has”"), "reject": ("gra", "Reject"), "add-word": ("gra", "my dictionary")}
BY_MAP = {name: (f"<Plug>(korrektur-{name})", None) for name in BY_MENU}


@pytest.mark.parametrize(("init", "ways"), [(with_plugin(), BY_MAP), (ONLY_CMD, BY_MENU)], ids=["plug-in", "only cmd"])
def test_a_writer_accepts_rejects_and_adds_a_word_for_good(tmp_path, init, ways):
    (tmp_path / "letter.md").write_text(LETTER, encoding="utf-8")

    with Neovim(tmp_path, init) as nvim:
        nvim.command("edit letter.md")
        nvim.until(nvim.findings, ["go", "has", "have", "libary"])
        columns = nvim.lua("local it = vim.diagnostic.get(0, { lnum = 0 })[1]; return { it.col, it.end_col }")
        assert columns == [LETTER.encode().index(b"have"), LETTER.encode().index(b" two")]

        for action, word, left in [
            ("accept", "have", ["go", "has", "libary"]),
            ("reject", "go to", ["has", "libary"]),
            ("add-word", "libary", ["has"]),
        ]:
            keys, choice = ways[action]
            nvim.press(keys, at=word, choosing=choice)
            nvim.until(nvim.findings, left)
        assert nvim.text() == LETTER.replace("have", "has")
        assert [it for it in nvim.messages() if not it.endswith("(:Korrektur undo)")] == []
        nvim.command("write")

    with Neovim(tmp_path, init) as nvim:
        nvim.command("edit letter.md")
        # The last paragraph's finding shows that the others have been read.
        nvim.until(lambda: "has" in nvim.findings(), True)
        assert nvim.findings() == ["has"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def nvim(home):
    with Neovim(home, with_plugin() + 'vim.o.signcolumn = "no"') as running:
        yield running


@pytest.fixture
def write(nvim, tmp_path):
    """Opens a text in a project of its own, and waits for its check."""

    def write(text):
        (tmp_path / ".git").mkdir()
        (tmp_path / "notes.md").write_text(text, encoding="utf-8")
        nvim.lua("Messages = {}; vim.cmd.edit(...)", str(tmp_path / "notes.md"))
        nvim.until(nvim.status, "done")

    return write


def test_suggestions_are_drawn_inline_and_follow_the_findings(nvim, write):
    write("My uncle have a boat.\n")
    nvim.until(lambda: nvim.screen_row(1), "My uncle have → has a boat.")
    nvim.press("<Plug>(korrektur-reject)")
    nvim.until(lambda: nvim.screen_row(1), "My uncle have a boat.")


def test_commands_take_the_finding_at_the_cursor_and_may_follow_each_other(nvim, write):
    write("My aunt have a farm. He like apples.\n\nShe walk home every day.\n")
    nvim.press(":Korrektur accept<CR>", at="like")
    assert nvim.text().startswith("My aunt have a farm. He likes apples.")
    nvim.until(nvim.findings, ["have", "walk"])
    nvim.press("0:Korrektur accept<CR>G:Korrektur accept<CR>")
    assert nvim.text() == "My aunt has a farm. He likes apples.\n\nShe walks home every day.\n"


def test_accepting_right_after_typing_never_changes_the_wrong_place(nvim, write):
    write("My neighbour have a tractor.\n")
    nvim.press("0ea old<Esc>:Korrektur accept<CR>")
    assert nvim.text() == "My old neighbour has a tractor.\n"


def test_quick_accepts_are_all_made_while_the_server_stalls_at_random(nvim, write):
    right = "She has a cat. You will receive it. We ate an apple. The government is new. They are at the library.\n"
    write("She have a cat. You will recieve it. We ate a apple. The goverment is new. They are at the libary.\n")
    [server] = nvim.lua("return vim.api.nvim_get_proc_children(vim.fn.getpid())")
    chance = random.Random(1)
    try:
        for key in ["]d", "<Plug>(korrektur-accept)"] * 5:
            os.kill(server, chance.choice([signal.SIGSTOP, signal.SIGCONT]))
            nvim.press(key)
            nvim.lua("vim.wait(...)", chance.randrange(400))
    finally:
        os.kill(server, signal.SIGCONT)
    assert (nvim.text(), nvim.messages()) == (right, [])


def test_a_command_with_nothing_to_do_says_so(nvim, write):
    write("All is well.\n\nMy cousin have a horse.\n")
    nvim.command("Korrektur accept | Korrektur acept")
    nvim.press("<Plug>(korrektur-add-word)", at="have")
    nothing, misspelt, no_word = nvim.messages()
    assert "no finding on this line" in nothing
    assert "accept, add-word" in misspelt
    assert "not about an unknown word" in no_word


def test_fix_all_waits_for_the_check_of_what_was_just_typed(nvim, write):
    write("My father have a car.\n")
    nvim.press("o<CR>She have two sisters.<Esc>:Korrektur fix-all<CR>")
    assert nvim.text() == "My father has a car.\n\nShe has two sisters.\n"


def test_a_rejection_is_listed_and_undone(nvim, write):
    write("My mother have a piano.\n")
    nvim.command("Korrektur reject")
    nvim.until(nvim.findings, [])
    nvim.press(":Korrektur rejections<CR>", choosing="My mother [have → has] a piano")
    nvim.until(nvim.findings, ["have"])


def test_each_choice_is_confirmed_and_undone_the_latest_first(nvim, write):
    write("My niece have a horse.\n\nThe goverment is new.\n\nWe ate a apple.\n")
    nvim.press(":Korrektur reject<CR>jj:Korrektur add-word<CR>jj:Korrektur turn-off<CR>")
    nvim.until(nvim.findings, [])
    rejected, added, turned_off = nvim.messages()
    assert rejected == "Rejected “have → has”. (:Korrektur undo)"
    assert "Added “goverment”" in added and "Turned off “Article or determiner" in turned_off
    for back in ["a"], ["a", "goverment"], ["a", "goverment", "have"]:
        nvim.command("Korrektur undo")
        nvim.until(nvim.findings, back)


def test_one_list_undoes_any_kind_of_choice(nvim, write):
    write("My nephew have a pony.\n\nThe goverment is old.\n\nWe ate a egg.\n")
    nvim.press(":Korrektur reject<CR>jj:Korrektur add-workspace-word<CR>jj:Korrektur turn-off<CR>")
    nvim.until(nvim.findings, [])
    for line, back in [
        ("Added word  goverment  (only in ", ["goverment"]),
        ("Turned off  Article or determiner (wrong)  (R:DET, all projects)", ["a", "goverment"]),
        ("Rejected    have → has  (… My nephew have a pony …", ["a", "goverment", "have"]),
    ]:
        nvim.press(":Korrektur choices<CR>", choosing=line)
        nvim.until(nvim.findings, back)


def test_the_status_line_shows_a_pause_or_an_exclusion_and_its_menu_resumes(nvim, write, tmp_path):
    def shown():
        return nvim.lua("return vim.api.nvim_eval_statusline(require('korrektur').statusline, {}).str")

    write("My friend have a kite.\n")
    nvim.command("Korrektur pause")
    assert (nvim.findings(), shown(), nvim.lua("return vim.bo.modified")) == ([], "Korrektur: paused", False)
    nvim.press("Iø🙂 <Esc>:Korrektur fix-all<CR>")
    assert "this file is paused" in nvim.messages()[-1]
    nvim.lua("Choice = 'Resume'; require('korrektur').on_click()")
    nvim.until(lambda: ("have" in nvim.findings(), shown()), (True, "Korrektur: done"))

    (tmp_path / "korrektur.toml").write_text('exclude = ["notes.md"]')
    nvim.command("write")
    nvim.until(lambda: (nvim.findings(), shown()), ([], "Korrektur: excluded"))


def test_projects_share_a_server_but_not_their_words(nvim, write, tmp_path):
    text = "I recieved your letter yesterday.\n"
    write(text)
    other = tmp_path / "other"
    (other / ".git").mkdir(parents=True)
    (other / "chapters").mkdir()
    (other / "chapters/one.md").write_text(text, encoding="utf-8")
    nvim.lua("vim.cmd.edit(...)", str(other / "chapters/one.md"))
    nvim.until(nvim.findings, ["recieved"])

    nvim.command("Korrektur add-workspace-word")
    nvim.until(nvim.findings, [])
    assert "recieved" in (other / ".korrektur/dictionary.txt").read_text(encoding="utf-8")
    nvim.command("buffer #")
    assert nvim.findings() == ["recieved"]
    assert nvim.servers() == 1


def test_the_editors_settings_apply_without_a_restart(nvim, write):
    change = """
    local client = vim.lsp.get_clients({ name = "korrektur" })[1]
    client.settings = { korrektur = ... }
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
    """
    write("My teacher have a bicycle.\n")
    nvim.lua(change, {"disabled_types": ["R:VERB:SVA"]})
    nvim.until(nvim.findings, [])
    nvim.lua(change, {})
    nvim.until(nvim.findings, ["have"])


def test_health_names_the_version_the_language_and_the_device(nvim, write):
    write("The weather is lovely this morning.\n")
    report = nvim.health()
    assert "OK korrektur 0." in report
    assert "notes.md: en, on c" in report.lower()
    assert "ERROR" not in report and "WARNING" not in report
