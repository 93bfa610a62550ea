import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from korrektur import Checker, KorrekturError
from korrektur.edits import apply_edits

EVERYDAY_ERRORS = [
    ("Please seperate the white clothes.", "Please separate the white clothes."),
    ("My brother work at a hospital.", "My brother works at a hospital."),
    ("The children was playing outside.", "The children were playing outside."),
    ("She has wrote three books.", "She has written three books."),
    ("We can to meet on Friday.", "We can meet on Friday."),
    ("He is a honest man.", "He is an honest man."),
    ("My aunt is doctor.", "My aunt is a doctor."),
    ("I bought three ticket for the concert.", "I bought three tickets for the concert."),
    ("The resturant opens at noon.", "The restaurant opens at noon."),
    ("Please close the the door.", "Please close the door."),
    ("De bor i en stort hus ved sjøen.", "De bor i et stort hus ved sjøen."),
    ("Han satt ved en vindu og leste.", "Han satt ved et vindu og leste."),
    ("Hun liker og lese bøker om kvelden.", "Hun liker å lese bøker om kvelden."),
    ("I går vi besøkte bestemor.", "I går besøkte vi bestemor."),
    ("Jeg ville komme men bussen var forsinket.", "Jeg ville komme, men bussen var forsinket."),
    ("Hvis det regner blir vi hjemme.", "Hvis det regner, blir vi hjemme."),
    ("Det var en veldig interesant bok.", "Det var en veldig interessant bok."),
]


def fixed(checker, text, filename=""):
    return apply_edits(text, checker.check(text, filename=filename))


@pytest.mark.parametrize(("wrong", "right"), EVERYDAY_ERRORS)
def test_everyday_errors_are_put_right_and_the_right_sentence_is_left(checker, wrong, right):
    assert fixed(checker, wrong) == right
    assert checker.check(right) == []


def test_a_finding_says_what_why_and_who(checker):
    (finding,) = checker.check("We will recieve it soon.")
    assert (finding.start, finding.end, finding.original, finding.replacement) == (8, 15, "recieve", "receive")
    assert (finding.type, finding.language, finding.systems) == ("R:SPELL", "en", ("en-speller", "en-tagger"))
    assert finding.message == "Spelling: change “recieve” to “receive”."
    assert 0.5 < finding.confidence <= 1


@pytest.mark.parametrize(("word", "is_term"), [("paralelize", True), ("recieve", False)])
def test_a_word_that_is_used_often_is_meant_unless_it_is_a_slip_in_a_common_one(checker, word, is_term):
    text = f"We will {word} it soon."
    assert [it.original for it in checker.check(text)] == [word]
    assert bool(checker.check(f"{text} Call `{word}()` or `{word}.all`.", filename="a.md")) != is_term


def test_edits_that_belong_together_are_one_finding_unless_markup_parts_them(checker):
    plain, marked = "He ate a apples yesterday.", "He ate a [apples](fruit.md) yesterday."
    assert [(it.original, it.replacement) for it in checker.check(plain)] == [("a apples", "an apple")]
    assert apply_edits(marked, checker.check(marked, filename="a.md")) == "He ate an [apple](fruit.md) yesterday."


def test_findings_do_not_depend_on_batch_mates():
    sentences = [
        f"My {who} have a {what}." for who in ("sister", "friend", "aunt") for what in ("dog", "apple", "cars")
    ]
    together = Checker(language="en").check("\n\n".join(sentences))
    one_by_one = Checker(language="en")
    alone = [finding for sentence in sentences for finding in one_by_one.check(sentence)]
    assert len(alone) >= len(sentences)
    assert [(it.replacement, it.confidence) for it in together] == [(it.replacement, it.confidence) for it in alone]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.rstrip(),
    ],
    ids=["bom", "crlf", "cr", "decomposed", "no final newline"],
)
@pytest.mark.parametrize("filename", ["a.md", "a.txt"])
def test_the_way_a_file_is_saved_changes_nothing(checker, saved, filename):
    wrong = "# På tur\n\nVi liker og gå på ski. Nå har vi kjøpt\net bil.\n"
    right = "# På tur\n\nVi liker å gå på ski. Nå har vi kjøpt\nen bil.\n"
    assert fixed(checker, saved(wrong), filename) == saved(right)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["he have", "a", "teh", "Og", "don't", "\ud800", "😀", *" \n,.*`[]\"'-("]), max_size=25)
)
def test_findings_are_ordered_and_name_what_they_replace(checker, pieces):
    text = "We think that the " + " ".join(pieces)
    position = 0
    for finding in checker.check(text, filename="a.md"):
        assert position <= finding.start <= finding.end
        assert text[finding.start : finding.end] == finding.original
        assert finding.is_fixable == (finding.severity == "warning")
        position = finding.end


def test_a_text_past_the_limit_is_refused(checker):
    with pytest.raises(KorrekturError, match="limit of 10,000,000"):
        checker.check("word " * 2_000_001)
