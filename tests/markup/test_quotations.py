import pytest

from korrektur.markup.formats import choose_reader

GRANT = "Permission is hereby granted to anyone who has these files to copy them."
CLAUSE = "Each copy shall carry this notice, and the name of the copyright holder."
DISCLAIMER = "In no event shall the makers be liable for a loss."


def split(filename, source):
    """The writer's own blocks, and the quoted ones."""
    blocks = choose_reader(filename)(source)
    return [[block.text for block in blocks if block.is_quoted == is_quoted] for is_quoted in (False, True)]


@pytest.mark.parametrize("filename", ["a.txt", "", "COMMIT_EDITMSG"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_quoted_mail(filename, line_end):
    source = "Hello\n\n> You wrote\n> this.\nand I answer.\n\n> > Older.\n\nBye.\n".replace("\n", line_end)
    assert split(filename, source) == [["Hello", "and I answer.", "Bye."], ["You wrote this.", "Older."]]


@pytest.mark.parametrize(
    "opening",
    [
        "-----Original Message-----",
        "---------- Forwarded message ---------",
        "-----Opprinnelig melding-----",
        "Begin forwarded message:",
        "From: Ann\nSent: 3 May 2021",
    ],
)
def test_the_earlier_message_below_a_reply(opening):
    own, quoted = split("a.txt", f"I agree.\n\n{opening}\n\nShall we meet?\n")
    assert (own, quoted[-1]) == (["I agree."], "Shall we meet?")


def test_a_markdown_block_quote_is_the_writers():
    assert split("a.md", "> A note.\n") == [["A note."], []]


@pytest.mark.parametrize("filename", ["LICENSE", "a/licence.md", "COPYING.LESSER", "MIT-LICENSE.txt", "LICENSES/X.txt"])
def test_licence_files(filename):
    assert split(filename, "Do as you like.\n") == [[], ["Do as you like."]]


@pytest.mark.parametrize("filename", ["licence-policy.md", "notice.txt", "license.py"])
def test_files_that_only_speak_of_licences(filename):
    assert split(filename, "# Do as you like.\n") == [["Do as you like."], []]


@pytest.mark.parametrize("filename", ["a.md", "a.txt", "a.rst", "a.tex", "a.typ"])
def test_a_licence_within_a_document(filename):
    own = ["It is under the MIT License.", "Thanks for reading."]
    assert split(filename, "\n\n".join([own[0], GRANT, CLAUSE, DISCLAIMER, own[1]])) == [
        own,
        [GRANT, CLAUSE, DISCLAIMER],
    ]


def test_a_long_licence_has_plain_paragraphs_too():
    parts = [GRANT, *[CLAUSE] * 4, "Scope", "Here we say what we mean.", *[CLAUSE] * 4, DISCLAIMER]
    assert split("a.md", "\n\n".join(["Ours.", *parts, "Ours too."])) == [["Ours.", "Ours too."], parts]


def test_legal_words_alone_make_no_licence():
    assert split("a.md", CLAUSE) == [[CLAUSE], []]


def test_a_licence_header_in_a_comment():
    source = "".join(f"// {line}\n//\n" for line in (GRANT, CLAUSE, DISCLAIMER, "This file reads the input."))
    assert split("a.c", source) == [["This file reads the input."], [CLAUSE, DISCLAIMER]]
