import pytest

from korrektur.decision.sentence import Sentence
from korrektur.decision.terms import Terms
from korrektur.edits import Edit
from korrektur.markup.plain import read_lines


def is_slip(language, word, suggestion):
    return Terms.is_slip(Edit(0, len(word), suggestion), Sentence(word, 0, read_lines(word)[0], language))


@pytest.mark.parametrize(
    ("word", "suggestion"), [("flurbs", "blurbs"), ("dedupe", "deduce"), ("rebalancer", "balance")]
)
def test_a_word_near_a_rare_one_or_far_from_a_common_one_may_be_a_term(languages, word, suggestion):
    assert not is_slip(languages["en"], word, suggestion)


@pytest.mark.parametrize(
    ("word", "suggestion", "code"),
    [
        ("freind", "friend", "en"),
        ("dissapear", "disappear", "en"),
        ("questionaire", "questionnaire", "en"),
        ("alot", "a lot", "en"),
        ("desverre", "dessverre", "nb"),
        ("paralel", "parallell", "nb"),
    ],
)
def test_a_habitual_misspelling_is_a_slip(languages, word, suggestion, code):
    assert is_slip(languages[code], word, suggestion)
