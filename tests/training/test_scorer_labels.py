import pytest

from korrektur.training.scorer.labels import label

SOURCE, REFERENCE = map(str.split, ("He have a two cat", "He has two black cats"))


@pytest.mark.parametrize(
    ("hypothesis", "marked"),
    [
        ("He has two black cats", "He has two black cats"),
        ("He has two cats", "He has two _ cats"),
        ("He have two black cats", "He *have two black cats"),
        ("He has a two black cats", "He has *a two black cats"),
        ("has two black", "_ has two black _"),
    ],
)
def test_a_wrong_word_marks_itself_and_a_missing_one_its_gap(languages, hypothesis, marked):
    words = hypothesis.split()
    right = label(SOURCE, words, REFERENCE, languages["en"].lexicon).right
    shown = [
        ("" if is_right else "*") + words[slot // 2] if slot % 2 else "_"
        for slot, is_right in enumerate(right)
        if slot % 2 or not is_right
    ]
    assert " ".join(shown) == marked


def test_hypotheses_rank_by_their_edits(languages):
    ranked = ["He has two black cats", "He has a two cat", "She has a two cat", "He have a two cat", "I have a two cat"]
    merits = [label(SOURCE, it.split(), REFERENCE, languages["en"].lexicon).merit for it in ranked]
    assert merits == sorted(set(merits), reverse=True)
