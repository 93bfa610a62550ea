import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import apply_edits
from korrektur.words.changes import Change, to_edits
from korrektur.words.tokens import Kind, tokenize


@given(st.text())
def test_tokens_cover_all_but_white_space(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "text", ["https://a.org/teh_x?y=1", "ann@mial.no", "snake_case", "camelCase", "--no-chek", "/usr/bin", "f()"]
)
def test_code_is_one_token(text):
    assert [(token.text, token.kind) for token in tokenize(f"See {text}.")[1:-1]] == [(text, Kind.CODE)]


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("The people came.", Change(0, 1, ()), "People came."),
        ("Sun is hot.", Change(0, 0, ("the",)), "The sun is hot."),
        ("Alps are high.", Change(0, 0, ("the",)), "The Alps are high."),
        ("It rained, we left.", Change(2, 3, (".",)), "It rained. We left."),
        ("Well I left.", Change(1, 1, (",",)), "Well, I left."),
        ("Cats, and dogs.", Change(1, 2, ()), "Cats and dogs."),
        ("See (the it) now.", Change(2, 3, ()), "See (it) now."),
        ("Always he runs.", Change(0, 2, ("he", "Always")), "He always runs."),
        ("It rain ... and stops.", Change(1, 2, ("rains",)), "It rains ... and stops."),
        ("It rain , we left.", Change(1, 2, ("rains",)), "It rains , we left."),
    ],
)
def test_spaces_and_capitals_follow_a_change(languages, text, change, expected):
    assert apply_edits(text, to_edits(text, tokenize(text), [change], languages["en"].lexicon)) == expected
