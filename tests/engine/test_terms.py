import pytest

from korrektur.edits import Edit
from korrektur.engine.terms import Terms
from korrektur.languages.language import Language


def is_term(word, suggestion, uses, language="en"):
    lexicon = Language(language).lexicon
    return Terms(f"{word}. " * uses).is_changed_by(Edit(0, len(word), suggestion), word, lexicon)


@pytest.mark.parametrize(
    ("word", "suggestion"), [("flurbs", "blurbs"), ("dedupe", "deduce"), ("rebalancer", "balance")]
)
def test_an_unlisted_word_is_a_term_from_its_third_use(word, suggestion):
    assert [is_term(word, suggestion, uses) for uses in (2, 3)] == [False, True]


@pytest.mark.parametrize(
    ("word", "suggestion", "language"),
    [
        ("freind", "friend", "en"),
        ("dissapear", "disappear", "en"),
        ("questionaire", "questionnaire", "en"),
        ("alot", "a lot", "en"),
        ("desverre", "dessverre", "nb"),
        ("paralel", "parallell", "nb"),
    ],
)
def test_a_habitual_misspelling_never_is(word, suggestion, language):
    assert not is_term(word, suggestion, 10, language)
