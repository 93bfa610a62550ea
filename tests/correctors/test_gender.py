import pytest

from korrektur.correctors.tagger.gender import Genders
from korrektur.words.tokens import tokenize


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("en vindu.", ["et"]),
        ("et stol i stua", ["en"]),
        ("en fjellhyttevindu", ["et"]),
        ("en vindu ramme.", []),
        ("et stor hus", []),
        ("en", []),
    ],
)
def test_only_a_noun_that_ends_its_phrase_settles_the_article(languages, phrase, expected):
    genders = Genders({"en": "n", "et": "t"}, languages["nb"].lexicon)
    assert genders.fitting_articles(tokenize(phrase), 0) == expected
