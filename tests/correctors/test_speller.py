import pytest

from korrektur.correctors.speller import Speller
from korrektur.edits import apply_edits
from korrektur.runtime.manifests import SpellerManifest, builtin_manifest


@pytest.fixture(scope="module")
def respell(languages):
    spellers = {
        code: Speller(builtin_manifest(f"{code}-speller", SpellerManifest), language.lexicon, lender)
        for (code, language), lender in zip(languages.items(), [None, languages["en"].lexicon], strict=True)
    }
    return lambda code, text: apply_edits(text, spellers[code].propose([text])[0].edits)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "It definately occured yesterday.", "It definitely occurred yesterday."),
        ("en", "Unfortunatly the goverment agreed.", "Unfortunately the government agreed."),
        ("en", "She bringed the informations and sitted down.", "She brought the information and sat down."),
        ("en", "She is haveing lunch and leaveing.", "She is having lunch and leaving."),
        ("en", "A well-knwon author.", "A well-known author."),
        ("en", "A owl ate an useful herb in a hour.", "An owl ate a useful herb in an hour."),
        ("en", "It is an one-way street and a unusual one.", "It is a one-way street and an unusual one."),
        ("nb", "Det er interesant og vanskelg.", "Det er interessant og vanskelig."),
        ("nb", "Vi møtes på jernbanestasjonnen.", "Vi møtes på jernbanestasjonen."),
    ],
)
def test_misspellings(respell, code, text, expected):
    assert respell(code, text) == expected


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The colour, flavor, centre and theater were analysed and organized."),
        ("en", "Ask Micheal Jonsen about getUsrName, max_retrys, NASAA and https://exmaple.org/teh."),
        ("en", "The unsharded tables are rebalanceable by validators."),
        ("en", "A cyber-physical, socio-technical model was upvoted, and there'll be bioreactors."),
        ("en", "Pick a or b, unless a equals c, and put a after plan A ends."),
        ("en", "A unicorn, an uninvited heir, a euro, an ssh key, a herb and an historic day."),
        ("nb", "Jenta og gutten kasta boka, boken og steinen fram og frem sjøl."),
        ("nb", "Fjellvettreglene og kaffetrakterfilteret lå i sommerferiekofferten."),
    ],
)
def test_what_passes(respell, code, text):
    assert respell(code, text) == text
