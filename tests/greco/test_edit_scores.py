import math
from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit
from korrektur.evaluation.m2 import corrected_words
from korrektur.greco.edit_scores import edit_odds, with_edit_scores
from korrektur.greco.quality import Qualities
from korrektur.greco.search import Offer, Problem
from support.scorers import ScriptedScorer, scripted

WORDS = [f"w{number}" for number in range(20)]
ODDS = {"good": 3.0, "bad": -3.0}


def write(words, edits):
    return " ".join(corrected_words(words, edits))


def problem(*offers, voters=4):
    return Problem(" ".join(WORDS), offers, voters, partial(write, WORDS))


def by_word(text):
    return [9.0, *(odds for word in text.split() for odds in (ODDS.get(word.rstrip("0123456789"), 9.0), 9.0))]


offers = st.builds(
    lambda start, length, word, votes: Offer(Edit(start, start + length, f"{word}{start}{length}"), votes),
    st.integers(0, len(WORDS) - 2),
    st.integers(0, 2),
    st.sampled_from(list(ODDS)),
    st.integers(1, 4),
)


@given(st.lists(offers, max_size=8, unique_by=lambda offer: offer.edit))
def test_each_edit_gets_the_odds_of_its_own_words_whatever_else_is_offered(offers):
    [odds] = edit_odds([problem(*offers)], scripted(by_word))
    assert odds == {it.edit: ODDS[it.edit.replacement.rstrip("0123456789")] for it in offers}


def test_an_edit_is_read_among_the_majoritys_and_distant_ones_share_a_reading():
    scorer = ScriptedScorer(by_word)
    agreed, early, late = Edit(3, 4, "good"), Edit(1, 2, "bad"), Edit(15, 16, "bad")
    edit_odds([problem(Offer(agreed, 3), Offer(early, 1), Offer(late, 1))], Qualities(scorer))
    assert [[it.text for it in batch] for batch in scorer.batches] == [
        [write(WORDS, [agreed]), write(WORDS, [agreed, early, late])]
    ]


def test_the_probability_weighs_the_votes_the_voters_the_rivals_and_the_scorer():
    weights = {"bias": 0.5, "votes": 2.0, "voters": -1.0, "rivals": -0.5, "scorer": 0.25}
    offers = Offer(Edit(1, 2, "bad"), 3), Offer(Edit(2, 2, "good"), 1), Offer(Edit(9, 9, "good"), 2)
    [scored] = with_edit_scores([problem(*offers)], scripted(by_word), weights)
    odds = 0.5 + 2 * math.log(3) - math.log(4) - 0.5 * math.log(2) - 0.75
    assert math.isclose(scored.offers[0].score, 1 / (1 + math.exp(-odds)))
