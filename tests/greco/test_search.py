import itertools
import math
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from korrektur.edits import Edit, apply_edits
from korrektur.greco.quality import Hypothesis, Qualities, best_of
from korrektur.greco.search import Offer, Problem, Search, choose
from korrektur.greco.selection import by_score, by_vote
from support.scorers import ScriptedScorer, scripted

SOURCE = "abcdef"

edits = st.builds(
    lambda start, length, new: Edit(start, min(start + length, len(SOURCE)), new),
    st.integers(0, len(SOURCE)),
    st.integers(0, 3),
    st.sampled_from(["", "X", "Y"]),
)
offers = st.builds(Offer, edits, st.integers(1, 4), st.none() | st.floats(0.01, 0.99))
problems = st.lists(offers, max_size=7, unique_by=lambda offer: offer.edit).map(
    lambda offers: Problem(SOURCE, offers, 4, partial(apply_edits, SOURCE))
)
searches = st.builds(Search, st.floats(0, 1), st.floats(0, 1), st.integers(1, 5))


def arbitrary(text):
    return Random(text).gauss(0, 2)


def conflict(first, second):
    (a, b), (c, d) = (first.start, first.end), (second.start, second.end)
    return (a < d and c < b) or a == b == c == d


def is_consistent(edits):
    return not any(itertools.starmap(conflict, itertools.combinations(edits, 2)))


def merit(problem, chosen, search):
    """Equation 12, written out."""
    quality = 1 / (1 + math.exp(-arbitrary(apply_edits(SOURCE, chosen))))
    votes = sum(offer.votes for offer in problem.offers if offer.edit in chosen)
    voting = (1 + votes) / (problem.voters * (1 + len(chosen)))
    chances = [score if edit in chosen else 1 - score for edit, _, score, *_ in problem.offers if score is not None]
    beta = search.beta if chances else 0
    return quality ** (1 - beta) * voting**search.alpha * math.prod(chances) ** (beta / max(1, len(chances)))


@given(problems, searches)
def test_chosen_edits_never_conflict(problem, search):
    (searched,) = choose([problem], search, scripted(arbitrary))
    for chosen in (searched, by_vote(problem.offers, 2), by_score(problem.offers)):
        assert is_consistent(chosen)
        assert set(chosen) <= {offer.edit for offer in problem.offers}


@given(problems, searches)
def test_a_wide_beam_equals_exhaustive_search(problem, search):
    union = [offer.edit for offer in problem.offers]
    subsets = (subset for size in range(len(union) + 1) for subset in itertools.combinations(union, size))
    best = max(merit(problem, subset, search) for subset in subsets if is_consistent(subset))
    (chosen,) = choose([problem], search._replace(beam=2**7), scripted(arbitrary))
    assert merit(problem, chosen, search) == pytest.approx(best)


@given(st.lists(problems, max_size=4), searches)
def test_sentences_share_batches_and_do_not_affect_each_other(problems, search):
    scorer = ScriptedScorer(arbitrary)
    together = choose(problems, search, Qualities(scorer))
    assert together == [choose([problem], search, scripted(arbitrary))[0] for problem in problems]
    assert len(scorer.batches) == max((len(problem.offers) for problem in problems), default=0)
    read = [hypothesis for batch in scorer.batches for hypothesis in batch]
    assert len(read) == len(set(read))


def test_a_tie_goes_to_the_source():
    problem = Problem(SOURCE, [Offer(Edit(0, 1, "X"), 1)], 2, partial(apply_edits, SOURCE))
    assert choose([problem], Search(0.4, 0, 4), scripted(lambda _: 0.0)) == [()]


def test_q_is_the_geometric_mean_of_words_and_gaps():
    odds = [math.log(chance / (1 - chance)) for chance in (0.9, 0.5, 0.2)]
    (log_quality,) = scripted(lambda _: odds)([Hypothesis("a", "b")])
    assert math.exp(log_quality) == pytest.approx((0.9 * 0.5 * 0.2) ** (1 / 3))


def test_reranking_takes_the_first_of_the_best():
    groups = [[Hypothesis("", text) for text in texts] for texts in (["a", "ccc", "ddd"], ["b", "b"])]
    assert best_of(groups, scripted(lambda text: float(len(text)))) == [1, 0]
