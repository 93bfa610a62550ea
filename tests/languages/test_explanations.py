import runpy
import string
import tomllib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import korrektur.languages
from korrektur.edits import TERM_TYPE, VARIANT_TYPE, Edit
from korrektur.evaluation.extraction import Extractor
from korrektur.registry import CODES, text_in
from korrektur.words.changes import Change, to_edits
from korrektur.words.tokens import STAND_IN, tokenize

DOCS = Path(__file__).parents[2] / "docs"


def explained(language, marked, explained_in=None):
    sentence = regex.sub(r"\{(.*?)>.*?\}", r"\1", marked)
    edits, growth = [], 0
    for change in regex.finditer(r"\{(.*?)>(.*?)\}", marked):
        start = change.start() - growth
        edits.append(Edit(start, start + len(change[1]), change[2]))
        growth += len(change[0]) - len(change[1])
    return typed_and_explained(language, sentence, edits, explained_in or language.code)


def typed_and_explained(language, sentence, edits, explained_in):
    explainer, edits = language.explainer, language.annotator.annotate(sentence, edits)
    typed = (replace(it, type=explainer.classify(sentence, it, edits)[0]) for it in edits)
    return [
        SimpleNamespace(type=it.type, explanation=explainer.explain(sentence, it, edits, explained_in)) for it in typed
    ]


@pytest.mark.parametrize(
    ("code", "marked", "message"),
    [
        ("nb", "Vi kjøpte {en>et} bord.", "«bord» er intetkjønn, så det heter «et bord»."),
        ("nb", "Vi så {et>en} hundevalp.", "«hundevalp» er hankjønn, så det heter «en hundevalp»."),
        ("nb", "Der er huset {min>mitt}.", "«huset» er intetkjønn, så det heter «huset mitt»."),
        ("nb", "Vi har {stor>store} planer.", "«planer» er flertall, så det heter «store planer»."),
        ("nb", "Bilene er {ny>nye}.", "Adjektivet retter seg etter «Bilene»: «Bilene er nye»."),
        ("nb", "Jeg liker denne {film>filmen}.", "Etter «denne» har substantivet bestemt form: «denne filmen»."),
        ("nb", "Nå må vi {går>gå} hjem.", "Etter «må» står verbet i infinitiv: «gå»."),
        ("nb", "I går {vi spiste>spiste vi} fisk.", "«I går» står først, så verbet kommer rett etter: «spiste vi»."),
        ("nb", "Jeg {ikke liker>liker ikke} fisk.", "I en helsetning står «ikke» etter verbet: «liker ikke»."),
        ("nb", "Det er {altid>alltid} kaldt.", "«alltid» skrives med dobbel «l»."),
        ("nb", "Han kom{>,} men hun gikk.", "Sett komma foran «men»."),
        ("nb", "Kan du ikke {å >}hjelpe meg?", "Infinitiven etter «kan» skal ikke ha «å»."),
        ("nb", "Han måtte {å går>gå} hjem.", "Infinitiven etter «måtte» skal ikke ha «å»."),
        ("nb", "Huset vårt er ikke {stor>stort}.", "Adjektivet retter seg etter «Huset»: «Huset vårt er ikke stort»."),
        ("nb", "Barna i byen var {glad>glade}.", "Adjektivet retter seg etter «Barna»: «Barna i byen var glade»."),
        ("nb", "Per og Kari er {glad>glade}.", "Adjektivet retter seg etter «Per og Kari»: «Per og Kari er glade»."),
        ("nb", "Været kan bli {fin>fint}.", "Adjektivet retter seg etter «Været»: «Været kan bli fint»."),
        ("nb", "Er huset {stor>stort}?", "Adjektivet retter seg etter «huset»: «Er huset stort»."),
        ("nb", "Hun er {flinkt>flink}.", "Adjektivet retter seg etter «Hun»: «Hun er flink»."),
        ("nb", "Han løper {rask>raskt}.", "Ordet beskriver verbet «løper», så det ender på «-t»: «raskt»."),
        ("nb", "Vi gleder {seg>oss} til jul.", "Til «Vi» hører det refleksive pronomenet «oss»."),
        ("nb", "Det er {naboen>naboens} bil.", "Eieren får genitivs-s: «naboens»."),
        ("nb", "Boka ble {skrive>skrevet} i fjor.", "Etter «ble» står verbet i perfektum partisipp: «skrevet»."),
        ("nb", "I går {spise>spiste} vi fisk.", "Bruk preteritum her, ikke infinitiv: «spiste»."),
        (
            "nb",
            "Jeg liker {>den }store bilen.",
            "Et bestemt substantiv med adjektiv skal ha «den» foran: «den store bilen».",
        ),
        (
            "nb",
            "Jeg vet hvor {bor hun>hun bor}.",
            "«hvor» innleder en leddsetning, så subjektet står foran verbet: «hun bor».",
        ),
        ("nb", "Hvis du vil lære å lese{>,} må du øve.", "Sett komma etter «lese», der leddsetningen slutter."),
        (
            "nb",
            "Han sa at for å komme inn{>,} må du betale.",
            "Et komma etter «inn» viser hvor infinitivsfrasen slutter.",
        ),
        ("en", "He {don't>doesn't} know.", "“He” is singular, so it is “He doesn't”."),
        ("en", "The children {was>were} out.", "“children” is plural, so it is “children were”."),
        ("en", "It took {a>an} hour.", "“hour” starts with a vowel sound, so it is “an hour”."),
        ("en", "She didn't {went>go} there.", "After “didn't” the verb has its base form: “go”."),
        ("en", "We {catched>caught} a fish.", "“catch” is irregular: “caught”, not “catched”."),
        ("en", "We {recieved>received} it.", "Spelling: change “recieved” to “received”."),
        ("en", "The dog wagged {it's>its} tail.", "“its” means “of it”: write it in place of “it's”."),
        ("en", "I want to{ to>} go.", "“to” is written twice: remove one."),
    ],
)
def test_a_reason_quotes_the_sentence(languages, code, marked, message):
    assert [edit.explanation.message for edit in explained(languages[code], marked)] == [message]


@pytest.mark.parametrize(
    ("code", "marked", "message"),
    [
        ("nb", "Vi kjøpte {et>en} bord.", "Endre «et» til «en»."),
        ("nb", f"Vi kjøpte {{en>et}} {STAND_IN}.", "Endre «en» til «et»."),
        ("nb", "Grønnsaker er {sunne>sunt}.", "Endre «sunne» til «sunt»."),
        ("nb", "Å bo i byen er {dyr>dyrt}.", "Endre «dyr» til «dyrt»."),
        ("nb", "Vi vil at du prøver {å >}lese.", "Fjern «å»."),
        ("en", "The keys to the door {is>are} here.", "Subject–verb agreement: change “is” to “are”."),
        ("en", "Tom and Ann {plays>play} well.", None),
        (
            "en",
            "It is a {third party>third-party} tool.",
            "Change “third party” to “third-party”.",
        ),
        ("en", "We {did>made} a mistake.", "Change “did” to “made”."),
    ],
)
def test_no_reason_is_given_that_the_words_do_not_bear_out(languages, code, marked, message):
    (edit,) = explained(languages[code], marked)
    assert edit.explanation.message == message or (not message and "singular" not in edit.explanation.message)


def test_a_message_quotes_the_neighbours_as_corrected_and_can_be_in_english(languages):
    edits = explained(languages["nb"], "Vi bor i {en>et} {stor>stort} hus.", "en")
    assert {edit.explanation.message for edit in edits} == {"“hus” is neuter, so it is “et stort hus”."}


def test_each_norwegian_example_has_its_own_type(languages):
    lessons = languages["nb"].lessons
    names = [name for name in lessons.types if name not in (TERM_TYPE, VARIANT_TYPE)]  # ERRANT gives neither
    examples = [lessons.of_type(name, "nb") for name in names]
    edits = Extractor("nb", tokenize=True).annotate([it.wrong for it in examples], [it.right for it in examples])
    found = dict(zip(names, ([edit.type for edit in own] for own in edits), strict=True))
    assert {name: types for name, types in found.items() if types != [name]} == {}


def test_both_languages_have_each_text_with_the_same_blanks():
    def texts(table):
        if "en" in table:
            yield table
        for value in table.values():
            for inner in value if isinstance(value, list) else [value]:
                yield from texts(inner) if isinstance(inner, dict) else ()

    files = list(Path(korrektur.languages.__file__).parent.rglob("explanations.toml"))
    assert len(files) == 1 + len(CODES)
    for text in (text for path in files for text in texts(tomllib.loads(path.read_text(encoding="utf-8")))):
        wordings = (text_in(code, text) for code in CODES)
        assert len({frozenset(it[1] for it in string.Formatter().parse(one) if it[1]) for one in wordings}) == 1, text


def test_the_docs_list_every_type():
    assert runpy.run_path(str(DOCS / "error_types.py"))["page"]() == (DOCS / "error-types.md").read_text(
        encoding="utf-8"
    )


WORDS = {
    "en": "a an the he they is are have has to dog dogs go went don't it's , . and if",
    "nb": "en et den de hun dem er har kan å og ikke hus huset biler stor stort går gå sin hans at men , .",
    "nn": "ein en eit dei ho dem er har kan å og ikke ikkje hus huset biler bilar stor stort går gå sin hans men , .",
}


@pytest.mark.parametrize("code", WORDS)
@given(data=st.data())
def test_any_edit_of_any_words_is_explained_with_a_known_type(languages, code, data):
    language, words = languages[code], st.sampled_from(WORDS[code].split())
    sentence = " ".join(data.draw(st.lists(words, min_size=1, max_size=6)))
    tokens = tokenize(sentence)
    start = data.draw(st.integers(0, len(tokens)))
    change = Change(start, data.draw(st.integers(start, len(tokens))), tuple(data.draw(st.lists(words, max_size=3))))
    edits = to_edits(sentence, tokens, [change], language.lexicon)
    after = typed_and_explained(language, sentence, edits, code)
    assert all(edit.type in language.lessons.types and edit.explanation.message for edit in after)
