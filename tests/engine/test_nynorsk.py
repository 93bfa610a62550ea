"""Nynorsk through the whole engine."""

import pytest

from korrektur.decision.guards import guard
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.engine.engine import Engine
from korrektur.languages.lessons import label
from korrektur.progress import silent
from korrektur.settings import Settings
from support.editor import Editor


@pytest.fixture(scope="module", params=[False, True], ids=["default", "commercial"])
def check(request, stored_models):
    engine = Engine(Settings(commercial=request.param), silent)
    return lambda text, name="a.md": engine.check(text, engine.reader(name))


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("Eg veit {} kva tid møtet byrjar, men eg skal spørje dei andre i morgon.", "ikke", "ikkje"),
        ("Ho har kjøpt {} nytt hus ved sjøen, og dei skal flytte dit til sommaren.", "ein", "eit"),
        ("Me har fått {} dykkar, og me skal handsame han så snart som mogleg.", "søknadden", "søknaden"),
        ("Dersom du ikkje kan kome på {} må du seie frå til læraren.", "møtet", "møtet,"),
        ("Dei har ikkje sendt oss {} som vi bad om i førre veke.", "PDF fila", "PDF-fila"),
        ("Ho veit ikkje om ho kan {} til byen i morgon.", "reiser", "reise"),
        ("Ho likar {} lese, men ho har ikkje tid.", "og", "å"),
        ("Dei prøver {} skrive nynorsk kvar dag, men det er ikkje lett.", "og", "å"),
    ],
)
def test_a_slip_is_fixed_and_the_correction_is_left_alone(check, text, wrong, right):
    assert apply_edits(text.format(wrong), check(text.format(wrong))) == text.format(right)
    assert check(text.format(right)) == []


def test_the_language_server_checks_and_explains_it(stored_models):
    uri, text = "file:///notes/brev.md", "Eg veit ikke kvar dei bur.\n"
    with Editor() as editor:
        editor.open(uri, text, "markdown")
        diagnostics = editor.finished(uri)[1]
        assert [it["message"] for it in diagnostics] == ["«ikke» er bokmål. På nynorsk heiter det «ikkje»."]
        assert editor.accept_all(uri, text, diagnostics) == "Eg veit ikkje kvar dei bur.\n"


def test_a_page_is_mended_and_explained_in_nynorsk(check):
    page = "# {}\n\nEg har {} kva dei {} på {}{} og eg skal låne {} bok til {} {}.\n"
    findings = check(text := page.format("Innstillinger", "gløymt", "sier", "Måndag", " ,", "en", "elevene", "idag"))
    assert apply_edits(text, findings) == page.format(
        "Innstillingar", "gløymt", "seier", "måndag", ",", "ei", "elevane", "i dag"
    )
    assert {it.language for it in findings} == {"nn"}
    messages = {it.original: (it.type, it.message) for it in findings}
    assert messages["elevene"] == ("R:STANDARD", "«elevene» har bokmålsending. På nynorsk heiter det «elevane».")


def test_a_bokmaal_word_is_no_term_however_often_it_is_used(check):
    text = "Eg veit ikkje hvordan det går. Dei spør hvordan eg har det. Ho såg hvordan dei gjorde det.\n"
    assert apply_edits(text, check(text)) == text.replace("hvordan", "korleis")


@pytest.mark.parametrize(
    ("name", "declaring"),
    [
        ("a.md", "---\nlang: nynorsk\n---\n\n{}\n"),
        ("a.html", '<html lang="nn-NO"><p>{}</p></html>'),
        ("a.tex", "\\usepackage[nynorsk]{{babel}}\n\\begin{{document}}\n{}\n\\end{{document}}\n"),
    ],
)
def test_a_declaration_settles_what_could_be_either(check, name, declaring):
    text = declaring.format("Du finner det under bordet.")
    assert apply_edits(text, check(text, name)) == text.replace("finner", "finn")


def test_a_mix_of_official_forms_is_a_note(check):
    findings = check("Me skal utføre og signere det på skulen. Me likar skulen, og vi vil gjennomføra det på skolen.")
    assert {(it.severity, it.type) for it in findings} == {("note", "R:VARIANT")}
    suggested = {it.original: it.alternatives[0].replacement for it in findings}
    assert suggested == {"vi": "me", "gjennomføra": "gjennomføre", "skolen": "skulen"}


@pytest.mark.parametrize(("code", "own", "other"), [("nb", "ikke", "ikkje"), ("nn", "ikkje", "ikke")])
def test_no_fix_is_in_the_other_standard(languages, code, own, other):
    candidates = [Candidate(Edit(7, 11, it), is_suspect=True) for it in (own, other)]
    guard("Det er ikje sant.", candidates, languages[code], [])
    assert [it.dropped_by for it in candidates] == ["", "guard: other standard"]


def test_every_type_is_explained_in_every_language(languages):
    for language in languages.values():
        assert all(language.lessons.of_type(name, code).rule for name in language.lessons.types for code in languages)
    assert label("example", "nn") == "Døme"
    assert "«ein bil»" in languages["nn"].lessons.of_type("R:DET:AGR", "nb").rule


@pytest.mark.parametrize(
    "text",
    [
        "Ordføraren sa det slik då ho vart spurd om saka i går: «Jeg vet ikke hvordan dette skal gå.» Det er "
        "framleis ikkje klart kva dei vil gjere, og eg trur ikkje dei veit det sjølve.",
        "Hun leste høyt fra boken for oss: «Eg veit ikkje kvifor dei kjem.» Jeg forsto ikke hva hun mente, og det "
        "gjorde heller ikke de andre elevene som var sammen med meg.",
    ],
    ids=["Bokmål in Nynorsk", "Nynorsk in Bokmål"],
)
def test_a_quotation_in_the_other_standard_is_left_alone(check, text):
    assert [it for it in check(text) if text.index("«") < it.start < text.index("»")] == []


def test_a_slip_in_a_nynorsk_quotation_is_still_fixed(check):
    text = "Ho sa det slik: «Eg veit ikke kvifor dei kjem.»"
    assert apply_edits(text, check(text)) == text.replace("ikke", "ikkje")


@pytest.mark.parametrize("text", ["Eg vonar at de kjem i morgon.", "Kan de ikkje svare oss innan fredag?"])
def test_de_may_mean_you_and_surely_does_beside_dykkar(check, text):
    assert [it for it in check(text) if it.severity == "warning"] == []
    assert check(f"Takk for brevet dykkar.\n\n{text}") == []


def test_de_before_a_definite_phrase_is_bokmaal_also_beside_dykkar(check):
    text = "Takk for brevet dykkar. Eg har ikkje lese de lange vedlegga eller de tre rapportane."
    assert apply_edits(text, check(text)) == text.replace(" de ", " dei ")


def test_a_heading_keeps_the_standard_of_its_section_in_a_text_with_both(check):
    bokmaal = "Melding til beboerne\n\nHeisen virker ikke i dag, og jeg vet ikke når den blir reparert."
    nynorsk = "Melding til bebuarane\n\nHeisen verkar ikkje i dag, og eg veit ikkje kva tid han blir reparert."
    assert check(f"{bokmaal}\n\n{nynorsk}\n") == []
