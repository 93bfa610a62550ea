import pytest

from korrektur.correctors.gender import Genders
from korrektur.edits import Edit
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


def test_it_mends_an_article_and_speaks_against_changing_one_that_fits(languages):
    genders = Genders({"en": "n", "et": "t"}, languages["nb"].lexicon)
    assert [[it.edit for it in own] for own in genders.propose(["En vindu.", "Et vindu. En får se."])] == [
        [Edit(0, 2, "Et")],
        [],
    ]
    harmed, mended = (genders.describe(f"{old} vindu.", Edit(0, 2, new)) for old, new in (("Et", "En"), ("En", "Et")))
    assert harmed["gender: mended"] < 0 < mended["gender: mended"]
