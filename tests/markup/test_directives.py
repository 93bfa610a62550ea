import pytest

from korrektur.markup.directives import primary_language
from korrektur.markup.formats import choose_reader
from korrektur.markup.prose import ProseBuilder
from support.prose import texts

COMMENTS = {
    "a.md": "<!-- {} -->",
    "a.mdx": "{{/* {} */}}",
    "a.html": "<!-- {} -->",
    "a.adoc": "// {}",
    "a.org": "# {}",
    "a.txt": "{}",
    "COMMIT_EDITMSG": "# {}",
}


def document(filename, *lines):
    opener = "<p>" if filename.endswith("html") else ""
    return "\n\n".join(COMMENTS[filename].format(line) if ":" in line else opener + line for line in lines)


@pytest.mark.parametrize("filename", COMMENTS)
def test_off_on_and_next_line(filename):
    lines = ["A.", "Korrektur: OFF -- quoted", "B.", "korrektur:on", "C.", "korrektur: ignore-next-line", "D.", "E."]
    source = document(filename, *lines, "korrektur: off", "F.")
    assert texts(choose_reader(filename), source) == ["A.", "C.", "E."]


@pytest.mark.parametrize("filename", COMMENTS)
def test_language(filename):
    lines = [
        "A.",
        "korrektur: language=no",
        "B.",
        "korrektur: language = de-AT",
        "C.",
        "korrektur: language=auto",
        "D.",
    ]
    blocks = choose_reader(filename)(document(filename, *lines))
    assert [block.language for block in blocks] == ["", "nb", "de", ""]
    assert [block.is_language_forced for block in blocks] == [False, True, True, False]


def test_ignored_text_stays_in_its_sentence():
    source = (
        "One <!-- korrektur: off -->two<!-- korrektur: on --> three <!-- korrektur: ignore-next-line -->\nfour\nfive"
    )
    (block,) = choose_reader("a.md")(source)
    assert block.text == "One two three four five"
    places = {word: source.index(word) for word in block.text.split()}
    assert [word for word, start in places.items() if block.is_ignored(start, start + len(word))] == ["two", "four"]


def test_a_directive_outranks_the_document():
    source = "<!-- korrektur: language=nb --><p lang=en>A.<!-- korrektur: language=auto --><p lang=en>B."
    assert [block.language for block in choose_reader("a.html")(source)] == ["nb", "en"]


def test_a_directive_in_code_is_code():
    assert texts(choose_reader("a.md"), "`<!-- korrektur: off -->`\n\n    <!-- korrektur: off -->\n\nA.") == ["X", "A."]


@pytest.mark.parametrize("text", ["korrektur: on the other hand", "korrektur: offline", "see korrektur: off", ""])
def test_other_comments_are_not_directives(text):
    assert not ProseBuilder(text).add_comment(0, len(text), text)


@pytest.mark.parametrize(
    ("tag", "expected"), [("nob", "nb"), ("NO-no", "nb"), ("en_US", "en"), ("nn", "nn"), ("und", "")]
)
def test_tags_are_normalized(tag, expected):
    assert primary_language(tag) == expected
