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
        (NYNORSK, None),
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
    assert identify(paragraphs) == ["en", "en", "nb", "nb", None, None, None]
