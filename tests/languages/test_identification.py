import pytest

from korrektur.languages.identification import Identifier

ENGLISH = "The train leaves early, so we should pack tonight."
BOKMAAL = "Jeg vet ikke når toget går, så vi bør pakke nå."
NYNORSK = "Eg veit ikkje kva tid toget går, så vi bør pakke no."


@pytest.fixture(scope="module")
def identify(languages):
    return Identifier(languages).identify


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ENGLISH, "en"),
        (BOKMAAL, "nb"),
        ("I has realy wierd freinds at scool.", "en"),
        ("Jeg liker og spise midag med venene mine.", "nb"),
        ("We seperate it.", "en"),
        ("Hun er desverre altid sen.", "nb"),
        (NYNORSK, "nn"),
        ("Eg vet ikke kva tid toget går, men elevene må pakke no.", "nn"),
        ("Jeg har alltid likt å gå på skole, men bilar er også gøy.", "nb"),
        ("Jeg ved ikke, hvad tid toget kører, så vi bør pakke nu af hensyn til børnene.", None),
        ("Jag vet inte när tåget går, så vi borde packa i kväll.", None),
        ("Der Zug fährt früh, also sollten wir heute packen.", None),
        ("Le train part tôt, donc nous devons faire nos valises.", None),
        ("火车很早就开了。", None),
        ("12 + 30 = 42", None),
    ],
)
def test_a_paragraph_alone(identify, text, expected):
    assert identify([text]) == [expected]


def test_short_paragraphs_follow_their_neighbours(identify):
    paragraphs = ["Plan", ENGLISH, "Reiseplan", BOKMAAL, NYNORSK, "Plan", NYNORSK]
    assert identify(paragraphs) == ["en", "en", "nb", "nb", "nn", "nn", "nn"]


def test_what_fits_both_standards_has_the_documents_or_the_declared_one(identify):
    both, slipped = "Toget går klokka sju i dag.", "Du finner det under bordet."
    assert identify(["Innstillinger", both, NYNORSK, slipped, NYNORSK]) == ["nn"] * 5
    assert identify([both, BOKMAAL]) == ["nb", "nb"]
    assert identify([both]) == ["nb"]
    assert identify([both, slipped], ["nn", "nn"]) == ["nn", "nn"]


def test_a_subject_that_is_common_in_nynorsk_is_no_sign_of_it(identify):
    assert identify(["Forskrift om målformer", "Bokmål og nynorsk er likestilte."]) == ["nb", "nb"]


@pytest.mark.parametrize(("around", "code"), [(BOKMAAL, "nb"), (NYNORSK, "nn")])
def test_the_same_words_in_both_standards_keep_each_its_own(identify, around, code):
    assert identify([around, "Nye oppgaver", "Nye oppgåver", around]) == [code, "nb", "nn", code]
    assert identify([around, "Sjå alle lærarar", "Se alle lærere", around]) == [code, "nn", "nb", code]


def test_a_paragraph_plainly_in_the_other_standard_keeps_it(identify):
    assert identify([NYNORSK, BOKMAAL, NYNORSK], ["nn"] * 3) == ["nn", "nb", "nn"]
    assert identify([NYNORSK, "Jeg kan ikke komme på onsdag."]) == ["nn", "nb"]
    assert identify([BOKMAAL, NYNORSK, BOKMAAL], ["nb"] * 3) == ["nb", "nn", "nb"]
