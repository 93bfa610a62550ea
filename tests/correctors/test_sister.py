import unicodedata

import pytest

from korrektur.correctors.sister import Sister
from korrektur.edits import apply_edits, without_conflicts
from korrektur.runtime.manifests import SisterManifest, builtin_manifest


@pytest.fixture(scope="module")
def sister(languages):
    manifest = builtin_manifest("nn-bokmaal", SisterManifest)
    return Sister(manifest, languages["nn"].lexicon, languages["nb"].lexicon, [languages["en"].lexicon])


def corrected(sister, text, least=0.5):
    [found] = sister.propose([text])
    return apply_edits(text, without_conflicts(it.edit for it in found if it.confidence >= least))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Hun kommer ikke hjem.", "Ho kjem ikkje heim."),
        ("Lærerne fant guttene.", "Lærarane fann gutane."),
        ("Vi ser på regjeringens forslag.", "Vi ser på regjeringas forslag."),
        ("Ring sykehusavdelingen.", "Ring sjukehusavdelinga."),
        ("Vi har en ny bok og en bil.", "Vi har ei ny bok og ein bil."),
        ("Finn hovedverbet.", "Finn hovudverbet."),
        ("Opne 3D-tegningen.", "Opne 3D-teikninga."),
        ("Det er trulig rett.", "Det er truleg rett."),
        ("Skjemaet kan sendes i dag.", "Skjemaet kan sendast i dag."),
        (unicodedata.normalize("NFD", "Dei åpnet."), "Dei opna."),
    ],
)
def test_words_endings_and_parts_become_nynorsk(sister, written, expected):
    assert corrected(sister, written) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Me ønsker å kasta bileta, og vi ønskjer å kaste bilda.",
        "Ho las Bergens Tidende og Vårt Land på Høyskolen.",
        "Familien et middag.",
        "Dei bygde eit mediesenter.",
        "Køyr ikke_noe og jeg.txt.",
    ],
)
def test_variants_names_and_code_stay(sister, text):
    assert corrected(sister, text) == text


def test_an_imperative_is_no_bokmaal_plural(sister):
    assert sister.propose(["Kopier fila."]) == [[]]
    assert corrected(sister, "Ta to kopier.", least=0.1) == "Ta to kopiar."


def test_a_passive_without_a_modal_is_only_offered_an_auxiliary(sister):
    assert corrected(sister, "Ordet brukes ofte.") == "Ordet brukes ofte."
    assert corrected(sister, "Ordet brukes ofte.", least=0.1) == "Ordet blir brukt ofte."


def test_the_speller_has_every_official_variant_and_no_bokmaal(languages):
    lexicon = languages["nn"].lexicon
    official = "vi me skule skole gi gje gjeva kome koma komme ønskjer ønsker bilete bilde søknader søknadar eigedomen"
    assert all(word in lexicon for word in official.split())
    assert not any(word in lexicon for word in ["ikke", "jeg", "fra", "mulighet", "boki", "særlig", "hørte"])


def test_each_standard_knows_the_others_words(languages):
    assert all(map(languages["nb"].is_sisters, ["ikkje", "korleis", "elevane"]))
    assert all(map(languages["nn"].is_sisters, ["ikke", "hvordan", "elevene"]))
    assert not any(languages[code].is_sisters(word) for code in ("nb", "nn") for word in ["boka", "fram", "huset"])


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("innsetjingstalen", ("innsetjing", "talen")),  # the first part is a variant of its lemma
        ("biletsamling", ("bilet", "samling")),  # it is no word alone
        ("flaskeproduksjonen", ("flaske", "produksjonen")),
        ("turistdeklarasjonen", ("turist", "deklarasjonen")),  # the last part has no table of inflections
    ],
)
def test_a_nynorsk_compound_is_known_by_its_parts(languages, word, parts):
    assert languages["nn"].lexicon.compound_parts(word) == parts


def test_a_common_noun_keeps_its_frequency_beside_a_name_like_it(languages):
    assert languages["nn"].lexicon.zipf("lampe") > 2


def test_a_slip_that_reads_as_a_bokmaal_compound_gets_no_bokmaal_ending(sister):
    assert sister.propose(["Dei dokumenterar alt."]) == [[]]


def test_a_shared_pronoun_is_not_translated_as_its_rare_homograph(sister):
    assert sister.propose(["Eg såg på henne."]) == [[]]
