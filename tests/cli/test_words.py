from functools import partial
from pathlib import Path

import pytest

from support.checks import write

CSPELL_LIST = "# Ours\r\n\r\nalpha # why\r\n!beta\r\n*gamma*\r\npre+\r\n+post\r\n~delta\r\nNew Holm\r\nC++\r\nF#\r\n"
LISTS = {
    "cspell's list": ({"words.txt": "\ufeff" + CSPELL_LIST}, "C++ F# Holm New alpha delta gamma"),
    "cspell's JSON, with comments and imports": (
        {
            "cspell.json": """{ // Ours
                "words": ["alpha", "!beta", "hte", /* "no", */ "a//b",], "ignoreWords": ["gamma"],
                "flagWords": ["hte->the"], "import": "./more/cspell.yaml", "dictionaries": ["ours", "!old"],
                "dictionaryDefinitions": [
                    {"name": "ours", "path": "./.cspell/ours.txt"}, {"name": "inline", "words": ["delta"]},
                    {"name": "old", "words": ["no"]}
                ],
                "overrides": [{"filename": "*.md", "words": ["zeta"]}], "ignorePaths": ["no"],
            }""",
            ".cspell/ours.txt": "epsilon\n",
            "more/cspell.yaml": "import: [../cspell.json]\nwords:\n  - off # not false\n  - null\n",
        },
        "a//b alpha delta epsilon gamma null off zeta",
    ),
    "cspell's TOML": ({"cspell.config.toml": 'words = ["alpha"]'}, "alpha"),
    "package.json": ({"package.json": '{"words": ["no"], "cspell": {"words": ["alpha"]}}'}, "alpha"),
    "VS Code's settings": (
        {
            ".vscode/settings.json": """{
                "cSpell.words": ["alpha"], "cSpell.userWords": ["beta"],
                "cSpell.customDictionaries": {"ours": {"path": "${workspaceFolder}/a.txt"}, "custom": true},
                "ltex.dictionary": {"en-GB": ["Gamma", "-gone", ":b.txt"], "de-DE": ["Größe"]},
                "ltex.disabledRules": {"en-GB": ["NO"]},
            }""",
            "a.txt": "delta",
            ".vscode/b.txt": "epsilon\ngone",
            ".vscode/ltex.dictionary.en-GB.txt": "B-spline\n",
        },
        "B-spline Gamma Größe alpha beta delta epsilon",
    ),
    "a workspace of VS Code": ({"a.code-workspace": '{"settings": {"cSpell.words": ["alpha"]}}'}, "alpha"),
    "codespell's INI": (
        {
            ".codespellrc": "[codespell]\nskip = 100%\nignore-words-list = hel,fro,\n  nd\nignore-words = .ignored\n",
            ".ignored": ";; A journal's name\nmater\n",
        },
        "fro hel mater nd",
    ),
    "codespell's TOML": ({"pyproject.toml": '[tool.codespell]\nignore-words-list = "hel, fro"'}, "fro hel"),
    "codespell's TOML array": ({"pyproject.toml": '[tool.codespell]\nignore-words-list = ["iif"]'}, "iif"),
    "Harper's list": ({".harper-dictionary.txt": "Rosey’s\nbla\u030a"}, "Rosey's blå"),
    "Vim's list": (
        {"en.utf-8.add": "/regions=usca\nalpha\n#ndone\nwrong/!\nBeta/=\nrare/?2\nTCP/IP\n"},
        "Beta TCP/IP alpha rare",
    ),
}


@pytest.fixture
def words(korrektur, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    return partial(korrektur, "words")


def test_words_are_added_listed_and_removed_and_check_obeys(words, check):
    assert words("add", "untill", "Zed", "untill").stdout.startswith("Added 2 words to ")
    assert words("add", "--workspace", "wich").exit_code == words("add", "Zed").exit_code == 0
    assert (words("list").stdout, words("list", "--workspace").stdout) == ("Zed\nuntill\nwich\n", "wich\n")
    assert check(stdin="untill wich").exit_code == 0
    result = words("remove", "untill", "wich", "zed")
    assert result.exit_code == 2 and "give --workspace" in result.stderr and "it has “Zed”" in result.stderr
    assert words("remove", "--workspace", "wich").exit_code == 0
    assert words("list").stdout == "Zed\n"


@pytest.mark.parametrize("wrong", ["two words", "", "#tag", "a\nb", "\x1b[0m", "..."])
def test_what_is_no_word_is_refused(words, wrong):
    assert words("add", "right", wrong).exit_code == 2
    assert words("list").stdout == ""


@pytest.mark.parametrize("marker", [".git/HEAD", "korrektur.toml", ".korrektur/rejections.txt"])
def test_the_projects_dictionary_is_at_its_root(words, tmp_path, monkeypatch, marker):
    write(tmp_path, {marker: "", "docs/a.md": ""})
    monkeypatch.chdir("docs")
    words("add", "--workspace", "alpha")
    assert (tmp_path / ".korrektur/dictionary.txt").read_text() == "# korrektur dictionary, format 1\nalpha\n"


@pytest.mark.parametrize(("files", "expected"), LISTS.values(), ids=LISTS)
def test_other_tools_lists_are_imported(words, tmp_path, files, expected):
    write(tmp_path, files)
    result = words("import", "--workspace", next(iter(files)))
    assert (result.exit_code, result.stderr) == (0, "")
    assert words("list", "--workspace").stdout.split() == expected.split()


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [("nb.latin1.add", "blå", "latin1"), ("nb.add", "/encoding=cp1252\nblå", "cp1252"), ("a.txt", "blå", "utf-16")],
)
def test_a_list_may_be_in_another_encoding(words, name, text, encoding):
    Path(name).write_text(text, encoding)
    words("import", name)
    assert words("list").stdout == "blå\n"


def test_what_is_not_imported_is_named(words, tmp_path):
    settings = '{"words": ["alpha", "a=b", 3], "import": ["@cspell/dict-nb-no", "../private.txt"], "overrides": 1}'
    write(tmp_path, {"project/cspell.json": settings, "private.txt": "secret", "setup.cfg": "[metadata]\nname = a"})
    result = words("import", "project/cspell.json", "setup.cfg")
    for part in ("dict-nb-no is skipped", "outside the project", "setup.cfg: it has no words", "not a word: a=b"):
        assert part in result.stderr
    assert words("list").stdout == "alpha\n"


@pytest.mark.parametrize("name", ["a.json", "a.yml", "a.toml", "a.cfg", "cspell.config.js", "en.add.spl", "none.txt"])
def test_a_file_that_cannot_be_read_stops_the_import(words, tmp_path, name):
    write(tmp_path, {"right.txt": "alpha", name: "{[\0" if name.endswith("spl") else "{["})
    Path("none.txt").unlink(missing_ok=True)
    result = words("import", "right.txt", name)
    assert result.exit_code == 2 and name in result.stderr
    assert words("list").stdout == ""
