import pytest

from korrektur.markup.formats import choose_reader, is_known


@pytest.mark.parametrize(
    ("filename", "language_id", "expected"),
    [
        ("A.MD", "", "read_markdown"),
        ("a.mdx", "markdown", "read_mdx"),
        ("untitled:Untitled-1", "quarto", "read_markdown"),
        ("file:///a%20b/c.html?x=1.md#y", "", "read_html"),
        ("file:///repo/.git/COMMIT_EDITMSG", "", "read_commit"),
        ("C:\\repo\\.git\\MERGE_MSG", "", "read_commit"),
        ("notes #1.md", "plaintext", "read_markdown"),
        ("a.txt", "gitcommit", "read_commit"),
        ("a.unknown", "other", "read_plain"),
        ("", "", "read_plain"),
    ],
)
def test_choice(filename, language_id, expected):
    assert choose_reader(filename, language_id).args[0].__name__ == expected


def test_known_files():
    assert all(map(is_known, ["a.txt", "b/c.py", "d.tex", "e.qmd"]))
    assert not any(map(is_known, ["a.png", "Makefile", "b.json", "requirements-dev.txt", "c/CMakeLists.txt"]))
