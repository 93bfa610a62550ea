import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.decision.passages import cut
from korrektur.edits import Edit
from korrektur.words.spacing import Line, detokenize

texts = st.lists(st.sampled_from(["word", "don't", "Kim’s", "å", "3.5", *" \t,.-\"'()«»😀"]), max_size=20).map("".join)


@pytest.mark.parametrize(
    ("tokenized", "raw"),
    [
        ('I ca n\'t say " well - known " ( yet ) .', 'I can\'t say "well-known" (yet).'),
        ("The girls ' books cost $ 5 , or 10 % .", "The girls' books cost $5, or 10%."),
        ("Hun sa « hei » .", "Hun sa «hei»."),
    ],
)
def test_detokenizing_gives_text_as_it_is_written(tokenized, raw):
    assert detokenize(tokenized.split()).text == raw


@given(texts)
def test_splitting_and_joining_lose_nothing(text):
    line = Line.raw(text)
    assert line.text == text
    joined = detokenize(line.words)
    assert tuple(joined.text[slice(*span)] for span in joined.spans) == line.words
    assert tuple(joined.corrected_words([])) == line.words


def test_edits_to_joined_text_come_back_tokenized():
    joined = detokenize(["Mr.", "Lee", "do", "n't", "like", "the", "Kim", "'s", "but", "I", "do"])
    assert joined.text == "Mr. Lee don't like the Kim's but I do"
    edits = [Edit(8, 13, "doesn't"), Edit(18, 22, ""), Edit(28, 28, ","), Edit(37, 37, ".")]
    assert " ".join(joined.corrected_words(edits)) == "Mr. Lee does n't like Kim 's , but I do ."


@given(st.integers(1, 400), st.lists(st.integers(0, 399), min_size=1, max_size=12))
def test_a_long_sentence_is_cut_into_short_passages_between_its_edits(length, changed):
    sentence = " ".join(length * ["word"])
    edits = [Edit(5 * (at % length), min(len(sentence), 5 * (at % length) + 9), "") for at in changed]
    spans = cut(sentence, edits)
    assert " ".join(sentence[slice(*span)] for span in spans) == sentence
    assert max(end - start for start, end in spans) < 5 * 80
    assert all(any(start <= edit.start and edit.end <= end for start, end in spans) for edit in edits)
