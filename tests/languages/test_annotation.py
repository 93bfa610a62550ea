import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.words.changes import Change, to_edits
from korrektur.words.tokens import tokenize


@pytest.mark.parametrize(
    ("code", "marked", "new", "expected"),
    [
        ("en", "She {have} a dog.", "has", [("have", "has", "R:VERB:SVA")]),
        ("en", "He {don't} know.", "doesn't", [("don't", "doesn't", "R:VERB:SVA")]),
        ("en", "I like these two {color}.", "colors", [("color", "colors", "R:NOUN:NUM")]),
        ("en", "We ate {a aple}.", "an apple", [("a", "an", "R:DET"), ("aple", "apple", "R:SPELL")]),
        ("en", "I saw{} bird.", " a", [("", " a", "M:DET")]),
        ("en", "{The people} need water.", "People", [("The people", "People", "U:DET")]),
        ("en", "I know where {is the old man}.", "the old man is", [("is the old man", "the old man is", "R:WO")]),
        ("nb", "I dag {jeg jobber}.", "jobber jeg", [("jeg jobber", "jobber jeg", "R:WO:V2")]),
        ("nb", "Hun liker {og} lese.", "å", [("og", "å", "R:PART:OG")]),
        ("nb", "Vi har et {stor} hus.", "stort", [("stor", "stort", "R:ADJ:AGR")]),
        ("nb", "Vi så en {fotball kamp}.", "fotballkamp", [("fotball kamp", "fotballkamp", "R:ORTH:SPLIT")]),
        ("nb", "Han kom{} men hun gikk.", ",", [("", ",", "M:PUNCT")]),
    ],
)
def test_types(languages, code, marked, new, expected):
    sentence = marked.replace("{", "").replace("}", "")
    edits = languages[code].annotator.annotate(sentence, [Edit(marked.index("{"), marked.index("}") - 1, new)])
    assert [(sentence[edit.start : edit.end], edit.replacement, edit.type) for edit in edits] == expected


@given(st.data())
def test_annotated_edits_make_the_same_sentence(languages, data):
    english = languages["en"]
    sentence = "The dog's owner, who (I think) don't mind, said \"go home\" twice."
    tokens = tokenize(sentence)
    editable = [index for index, token in enumerate(tokens) if token.is_editable]
    words = st.lists(st.sampled_from(["the", "dogs", "isn't", "it's", "owner", ",", "."]), max_size=2).map(tuple)
    changes = [
        Change(index, index + data.draw(st.integers(0, 1)), data.draw(words))
        for index in data.draw(st.sets(st.sampled_from(editable), min_size=1, max_size=4))
    ]
    edits = to_edits(sentence, tokens, changes, english.lexicon)
    assert apply_edits(sentence, english.annotator.annotate(sentence, edits)) == apply_edits(sentence, edits)
