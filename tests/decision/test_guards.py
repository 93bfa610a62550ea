import pytest

from korrektur.decision.guards import guard
from korrektur.edits import Candidate, Edit
from korrektur.words.tokens import STAND_IN


def passes(languages, code, marked, new, **marks):
    sentence = marked.replace("{", "").replace("}", "").replace("X", STAND_IN)
    candidate = Candidate(Edit(marked.index("{"), marked.index("}") - 1, new), **marks)
    guard(sentence, [candidate], languages[code], [it.lexicon for other, it in languages.items() if other != code])
    return not candidate.dropped_by


def test_a_rule_holds_beside_code_and_the_speller_may_say_that_a_word_is_no_name(languages):
    assert passes(languages, "en", "Use the{ the} X here.", "", rule="doubled-word")
    assert passes(languages, "en", "We met on {Wendesday}.", "Wednesday", is_suspect=True)


@pytest.mark.parametrize(
    ("code", "marked", "new"),
    [
        ("en", "Use {a} X here.", "an"),
        ("en", "Then X {are} called.", "is"),
        ("en", "I like the {colour}.", "color"),
        ("nb", "Jeg leste {boka}.", "boken"),
        ("en", "I met {Jonh} today.", "John"),
        ("en", "We use {NumPy} a lot.", "Numpy"),
        ("en", "Open all *.{confg} files.", "config"),
        ("en", "It is kept in {confg}/ now.", "config"),
        ("en", "Known issues{}", "."),
        ("en", "{faster} startup", "Faster"),
        ("en", "Install{} package", " the"),
        ("en", "We {discretise} it.", "discretize"),
        ("nb", "Det var den 3{ gangen} nå.", ". Gangen"),
        ("nb", "Ta med frukt osv. {til} turen.", "Til"),
        ("nb", "Det stod «the file {could} not be opened» der.", "kulde"),
    ],
)
def test_unwanted_edits(languages, code, marked, new):
    assert not passes(languages, code, marked, new)


@pytest.mark.parametrize(
    ("code", "marked", "new"),
    [
        ("en", "Call the X {fucntion} first.", "function"),
        ("en", "{she} left early.", "She"),
        ("en", "{Instalation} Guide", "Installation"),
        ("en", "Note: {Seperate} the keys.", "Separate"),
        ("en", "I speak {english} well.", "English"),
        ("nb", "I går {Kari kom} hjem.", "kom Kari"),
    ],
)
def test_wanted_edits(languages, code, marked, new):
    assert passes(languages, code, marked, new)
