import pytest

from korrektur.correctors.gender import Genders
from korrektur.edits import Edit
from korrektur.runtime.manifests import GenderManifest, builtin_manifest
from korrektur.words.tokens import tokenize


def genders_of(language):
    return Genders(builtin_manifest(f"{language.code}-gender", GenderManifest), language.lexicon)


def replacements(language, sentence):
    [found] = genders_of(language).propose([sentence])
    return [it.edit.replacement for it in found]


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
    genders = genders_of(languages["nb"])
    assert genders.fitting_articles(tokenize(phrase), 0) == expected


def test_it_mends_an_article_and_speaks_against_changing_one_that_fits(languages):
    genders = genders_of(languages["nb"])
    assert [[it.edit for it in own] for own in genders.propose(["En vindu.", "Et vindu. En får se."])] == [
        [Edit(0, 2, "Et")],
        [],
    ]
    harmed, mended = (genders.describe(f"{old} vindu.", Edit(0, 2, new)) for old, new in (("Et", "En"), ("En", "Et")))
    assert harmed["gender: mended"] < 0 < mended["gender: mended"]


@pytest.mark.parametrize(
    ("before", "old", "new", "after", "sign"),
    [
        ("Vi leide et", "gammelt", "gammel", "naust.", -1),
        ("Vi leide et", "gammel", "gammelt", "naust.", 1),
        ("Vi leide en", "gammelt", "gammel", "naust.", -1),
        ("Vi leide en", "enormt", "enorm", "stor hytte.", 0),
        ("Vi leide et", "lite", "liten", "naust.", -1),
        ("Naustet er", "gammel", "gammelt", "nå.", 0),
    ],
)
def test_it_speaks_for_the_adjective_that_fits_its_noun(languages, before, old, new, after, sign):
    edit = Edit(len(before) + 1, len(before) + 1 + len(old), new)
    evidence = genders_of(languages["nb"]).describe(f"{before} {old} {after}", edit)
    assert evidence.get("gender: mended", 0) == 2 * sign


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("nb", "Vi leide en gammelt naust.", ["et"]),
        ("nb", "Vi leide et gammel naust.", ["gammelt"]),
        ("nn", "Eg las ein bok.", ["ei"]),
        ("nn", "Dei leigde ei gammalt naust.", ["eit"]),
        ("nn", "Det er en nettside.", ["ei"]),
        ("nn", "Kommunen har ein avdeling.", ["ei"]),
        ("nn", "Då får ein lønn.", []),
        ("nn", "Her har ein god oversikt.", []),
        ("nn", "Eit eple, ei jente og ein gut.", []),
    ],
)
def test_an_adjective_must_side_with_the_noun_and_a_pronoun_is_no_article(languages, code, sentence, expected):
    assert replacements(languages[code], sentence) == expected


@pytest.mark.parametrize(
    ("code", "sentence", "expected"),
    [
        ("nb", "De la fram et grov anslag.", ["grovt"]),
        ("nb", "Det var en vakkert kveld.", ["vakker"]),
        ("nn", "Ho teikna eit fin bilete.", ["fint"]),
        ("nb", "Det er et godt tegn.", []),
        ("nb", "Det skjer uten at en umiddelbart merker det.", []),
        ("nb", "Det er en utrolig god film.", []),
        ("nn", "Boka er den første i ein planlagt serie.", []),
    ],
)
def test_an_adjective_is_made_to_fit_a_noun_that_its_article_fits(languages, code, sentence, expected):
    assert replacements(languages[code], sentence) == expected
