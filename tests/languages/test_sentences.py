import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("en", "It rained.|Did you go?|Yes!"),
        ("en", "Dr. Lee met J. R. Hart at 9 a.m. on Monday.|They left."),
        ("en", "Bring nails, glue, etc.|Then see Fig. 3 (e.g. Table 2)."),
        ("en", '"Why?" she asked.|"Because."|He paid 3.50 for it.'),
        ("nb", "Fristen er 3. Desember i år.|Vi kom i 2019.|Mai var kald."),
        ("nn", "Vi flaggar 17. Mai kvart år."),
        ("nb", "Vi feirer 17. mai kl. 10.30 med bl.a. Ola.|Han går på 3. trinn."),
        ("nb", "Hun ble født i 1990.|Det var f.eks. kaldt, vått osv.|Vi dro hjem."),
    ],
)
def test_sentences(languages, code, marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in languages[code].splitter.split(text)] == marked.split("|")


@given(st.text('Aa1.?" '))
def test_no_text_is_lost(languages, text):
    kept = "".join(text[start:end] for start, end in languages["nb"].splitter.split(text))
    assert kept.replace(" ", "") == text.replace(" ", "")


def test_endless_text_is_cut_at_spaces(languages):
    text = " ".join(["word"] * 2000)
    pieces = [text[start:end] for start, end in languages["en"].splitter.split(text)]
    assert " ".join(pieces) == text
    assert max(map(len, pieces)) <= 2000
