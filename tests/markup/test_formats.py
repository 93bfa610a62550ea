import pytest

from korrektur.markup.formats import UnknownFormatError, choose_reader, format_named, format_of, is_known
from support.prose import texts


@pytest.mark.parametrize(
    ("filename", "language_id", "expected"),
    [
        ("A.MD", "", "markdown"),
        ("a.mdx", "markdown", "mdx"),
        ("untitled:Untitled-1", "quarto", "markdown"),
        ("file:///a%20b/c.html?x=1.md#y", "", "html"),
        ("file:///repo/.git/COMMIT_EDITMSG", "", "commit"),
        ("C:\\repo\\.git\\MERGE_MSG", "", "commit"),
        ("notes #1.md", "plaintext", "markdown"),
        ("a.ipynb", "json", "notebook"),
        ("vscode-notebook-cell:/a.ipynb#W0sZmlsZQ", "markdown", "markdown"),
        ("a.txt", "gitcommit", "commit"),
        ("untitled:Untitled-1", "plaintext", "plain"),
        ("", "", "plain"),
    ],
)
def test_choice(filename, language_id, expected):
    assert format_of(filename, language_id, "") == expected


def test_known_files():
    assert all(map(is_known, ["a.txt", "b/c.py", "d.tex", "e.qmd", "f.ipynb", "g.adoc", "h.org"]))
    assert all(map(is_known, ["README", "a/Readme", "README.Debian", "README-dev", "LESMEG"]))
    assert not any(map(is_known, ["README.pdf", "README-a.png", "readme_generator", "README/a", "LICENSE"]))
    assert not any(map(is_known, ["a.png", "Makefile", "b.json", "requirements-dev.txt", "c/CMakeLists.txt"]))
    assert not any(map(is_known, ["dev-requirements.txt", "test_requirements.txt", "a/requirements/base.txt"]))


@pytest.mark.parametrize(
    ("filename", "opening", "expected"),
    [
        ("README", "x = 1", "plain"),
        ("README.Debian", "", "plain"),
        ("", "a,b\n", "plain"),
        ("letter", "Dear Ann,\n\nwe have 1,000 of them; see https://a.b/c.\nNote: it's late.\n", "plain"),
        ("Møte med Dr. Berg", "\ufeffVi møtes i morgen\r\n", "plain"),
        ("notes 1.2", "# Plan\n\n- we leave at 10:30.\n", "plain"),
        ("message", "From: a@b.no\r\nTo: c@d.no\r\n\r\nhi", "mail"),
        ("/tmp/mutt-host.local-1000-12", "hi", "mail"),
        ("tool", "#!/usr/bin/env -S A=1 python3.12 -u\n", "python"),
        ("tool", "#!/usr/bin/env bash\n", "shell"),
        ("a.Rnw", "", "sweave"),
        ("tool.cgi", "\ufeff#!/usr/bin/node\r\n", "javascript"),
        ("", "#! /usr/bin/lua5.4\n", "lua"),
    ],
)
def test_the_opening_decides_where_the_name_does_not(filename, opening, expected):
    assert format_of(filename, "", opening) == expected


@pytest.mark.parametrize(
    ("filename", "language_id", "source"),
    [
        ("file:///a/b.csv", "plaintext", "We are here."),
        ("file:///a/b.yaml", "yaml", "We are here."),
        ("untitled:Untitled-1", "json", '{\n"a": "We are here."\n}'),
        ("README.pdf", "", "We are here."),
        (".env", "", "We are here."),
        ("Dockerfile", "", "We are here."),
        ("", "", "#!/usr/bin/perl\n# We are here.\n"),
        ("tool", "", "#!/bin/fish python\n"),
        ("clean", "", "# We tidy up here.\nrm -r build\n"),
        ("vector", "", "/* We are here.\n   It is a header.\n   It is long. */\n#include <a>\n"),
        ("defaults", "", "# We are here.\n# wait 3\n"),
        ("steps", "", "mkdir build\ncd build\nmake\n"),
        ("settings", "", "[main]\nName = We are here.\n"),
        ("people", "", "Name;Town\nAnn;Oslo\n"),
        ("app.log.1", "", "2021-01-01 10:00 We are here.\n"),
        ("photo", "", "We are here.\0"),
        ("a.eml", "", "To: a@b.no\nContent-Transfer-Encoding: quoted-printable\n\nWe are he=\nre."),
    ],
)
def test_code_and_data_are_never_read_as_prose(filename, language_id, source):
    with pytest.raises(UnknownFormatError):
        choose_reader(filename, language_id)(source)


def test_a_format_goes_by_several_names():
    assert {*map(format_named, ["plain", "text", "TXT", "plaintext"])} == {"plain"}
    assert texts(choose_reader("a.csv", read_as=".py"), "x = 1  # Ours.") == ["Ours."]


def test_of_a_mails_headers_only_a_new_subject_is_read():
    read = choose_reader("a.eml")
    assert texts(read, "To: Ann\n <a@b.no>\nSubject: our plan\nCc: Bo\n\nHi.\n") == ["our plan", "Hi."]
    assert texts(read, "Subject: Re: your plan\n\nHi.\n") == ["Hi."]
    assert [block.is_quoted for block in read("Received: by a\nFrom: Ann\n\nHi.\n")] == [True]
