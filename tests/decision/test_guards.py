import pytest

from korrektur.decision.guards import guard
from korrektur.edits import Candidate, Edit
from korrektur.words.tokens import STAND_IN


def passes(languages, code, marked, new, **marks):
    sentence = marked.replace("{", "").replace("}", "").replace("X", STAND_IN)
    candidate = Candidate(Edit(marked.index("{"), marked.index("}") - 1, new), **marks)
    guard(sentence, [candidate], languages[code], [it.lexicon for other, it in languages.items() if other != code])
    return not candidate.dropped_by


@pytest.mark.parametrize(
    ("marked", "new", "is_passed"),
    [
        ("{Returns} the sum.", "Return", False),
        ("{Pushes} each branch", "Push", False),
        ("{Does} they work?", "Do", True),
        ("{Tests} runs daily.", "Test", True),
        ("They {returns} the sum.", "return", True),
    ],
)
def test_a_description_with_no_subject_is_not_made_a_command(languages, marked, new, is_passed):
    assert passes(languages, "en", marked, new) == is_passed


def test_a_rule_holds_beside_code_and_the_speller_may_say_that_a_word_is_no_name(languages):
    assert passes(languages, "en", "Use the{ the} X here.", "", rule="doubled-word")
    assert passes(languages, "en", "We met on {Wendesday}.", "Wednesday", is_suspect=True)


def test_a_listed_variant_that_the_speller_doubts_may_be_respelt(languages):
    assert passes(languages, "nb", "Det var {tydlig} nok.", "tydelig", is_suspect=True)


@pytest.mark.parametrize(
    ("code", "marked", "new"),
    [
        ("en", "Use {a} X here.", "an"),
        ("en", "Then X {are} called.", "is"),
        ("en", "Recently X {show} that it works.", "shows"),
        ("en", "We know that X {is} small.", "are"),
        ("en", "Suppose X {is} small.", "are"),
        ("en", "While X {is} small, we go on.", "are"),
        ("en", "The X {is} idle.", "are"),
        ("en", "There {is} X in the tree.", "are"),
        ("en", "It is stored {in} X.", "on"),
        ("en", "Call{} X first.", " the"),
        ("en", "Add{} X option first.", " a"),
        ("en", "We stop if X{} small.", " is"),
        ("en", "See the {table} X for more.", "tables"),
        ("nb", "Vi trenger {en} X her.", "et"),
        ("nb", "Vi har et {ny} X her.", "nytt"),
        ("en", "I like the {colour}.", "color"),
        ("nb", "Jeg leste {boka}.", "boken"),
        ("en", "I met {Jonh} today.", "John"),
        ("en", "We use {NumPy} a lot.", "Numpy"),
        ("en", "Open all *.{confg} files.", "config"),
        ("en", "It is kept in {confg}/ now.", "config"),
        ("en", "Known issues{}", "."),
        ("nb", "Ta med frukt, bl.a. grønne epler{}", "."),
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
        ("en", "Table X {list} the settings.", "lists"),
        ("en", "Equation X {give} the bound.", "gives"),
        ("en", "The calls to X {is} logged.", "are"),
        ("en", "The function X {return} a list.", "returns"),
        ("en", "Those X {was} removed.", "were"),
        ("en", "It always {return} X.", "returns"),
        ("en", "It fails {is} X is empty.", "if"),
        ("en", "You can set{} X option first.", " the"),
        ("en", "{she} left early.", "She"),
        ("en", "{Instalation} Guide", "Installation"),
        ("en", "Note: {Seperate} the keys.", "Separate"),
        ("en", "I speak {english} well.", "English"),
        ("nb", "I går {Kari kom} hjem.", "kom Kari"),
    ],
)
def test_wanted_edits(languages, code, marked, new):
    assert passes(languages, code, marked, new)
