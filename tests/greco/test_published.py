"""The figures of Qorib & Ng (2023) that need no scorer."""

import pytest

from korrektur.evaluation.combination import Combination, score
from korrektur.evaluation.m2 import read_m2
from korrektur.evaluation.maxmatch import count_matches
from korrektur.evaluation.outputs import Corpus
from korrektur.evaluation.scores import Counts
from korrektur.greco.regression import predict
from korrektur.greco.search import Offer, Search, choose
from korrektur.greco.selection import by_score, by_vote
from korrektur.training.regression import Example, fit_regression
from support.scorers import scripted

SYSTEMS = {
    "T5-Large": (3286, 2156, 4175, 56.21),
    "GECToR-XLNet": (2547, 1312, 4914, 55.62),
    "GECToR-Roberta": (2650, 1599, 4811, 54.18),
    "Riken-Tohoku": (2467, 1664, 4994, 51.43),
    "UEDIN-MS": (2803, 1942, 4658, 53.00),
    "Kakao-Brain": (2479, 1473, 4982, 53.27),
}


@pytest.fixture(scope="module")
def bea(corpora, languages):
    reference = corpora / "en/learner/bea-dev.m2"
    files = [corpora / f"systems/bea-dev/{name}.m2" for name in SYSTEMS]
    corpus = Corpus(reference, files, languages["en"], tokenized=True)
    combination = Combination(corpus)
    problems = combination.problems(corpus.edit_scores(corpora / "systems/bea-dev-edit-scores.jsonl"))
    return combination, problems, corpus.references(reference)


def row(counts: Counts):
    return counts.true_positives, counts.false_positives, counts.false_negatives, round(100 * counts.f05, 2)


def test_the_six_systems(bea):
    combination, problems, references = bea
    assert [row(score(edits, references)) for edits in combination.systems] == list(SYSTEMS.values())
    assert sum(len(problem.offers) for problem in problems) == 9656


def test_plain_votes(bea):
    combination, problems, references = bea
    least, counts = combination.best_vote(references)
    assert (least, row(counts)) == (3, (3011, 1268, 4450, 61.26))
    assert row(score([by_vote(problem.offers, 4) for problem in problems], references)) == (2439, 753, 5022, 60.28)


def test_esc_selection(bea):
    _, problems, references = bea
    assert row(score([by_score(problem.offers) for problem in problems], references)) == (2993, 1072, 4468, 63.09)


def test_the_beam_with_constant_quality(bea):
    _, problems, references = bea
    chosen = choose(problems, Search(alpha=0.4, beta=0.7, beam=16), scripted(lambda _: 0.0))
    assert row(score(chosen, references)) == (3048, 1139, 4413, 62.95)


def test_esc_trained_anew_comes_near_the_released_model(bea):
    combination, _, references = bea
    wanted = [{(edit.start, edit.end, edit.replacement) for edit in annotators[0]} for annotators in references]
    weights = fit_regression(
        [
            Example(it.evidence, (it.edit.start, it.edit.end, it.edit.replacement) in wanted[at])
            for at, candidates in enumerate(combination.candidates)
            for it in candidates
        ],
        penalty=1,
    )
    chosen = [
        by_score([Offer(it.edit, 0, predict(weights, it.evidence)) for it in candidates])
        for candidates in combination.candidates
    ]
    assert 100 * score(chosen, references).f05 == pytest.approx(63.09, abs=0.5)


@pytest.mark.parametrize(("name", "f05"), [("greco", 69.86), ("greco-voting", 71.12)])
def test_maxmatch_scores_the_authors_outputs_as_they_did(corpora, name, f05):
    path, output = corpora / "en/learner/conll-2014.m2", corpora / f"systems/greco-outputs/conll-2014-{name}.txt"
    references, lines = (it.read_text(encoding="utf-8").splitlines() for it in (path, output))
    assert 100 * count_matches(read_m2(references, path), map(str.split, lines)).f05 == pytest.approx(f05, abs=0.1)
