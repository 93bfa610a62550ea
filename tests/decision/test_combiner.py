"""The combiner's mechanics, with weights and a scorer whose opinions are known."""

import pytest

from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.passages import Passage
from korrektur.decision.selection import select
from korrektur.decision.trees import add_up
from korrektur.decision.union import unite
from korrektur.edits import Candidate, Edit
from korrektur.greco.regression import log_odds
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from support.scorers import scripted

BUILTIN = ["nb-byt5", "nb-speller", "nb-tagger"]
WEIGHTS = CombinerWeights(
    {"bias": -1, "surest": 0.25},
    [("scorer: odds", bound, -1.0, 0.5) for bound in (-2, 0, 2.5)],
    {"bias": 0, "first opinion": 1, "large scorer: odds": 0.5},
)


def scorer_with(opinions):
    """`opinions` has its log odds for some words of some hypotheses. All else gets 3."""

    def odds(hypothesis):
        words = opinions.get(hypothesis, {})
        return [3.0, *(value for word in hypothesis.split() for value in (words.get(word, 3.0), 3.0))]

    return scripted(odds)


@pytest.fixture
def combine(languages):
    def combine(text, proposals, *, opinions=None, second_opinions=None, votes=None):
        proposed = {name: [] for name in [*BUILTIN, *(votes or ())]}
        for systems, old, new, confidence in proposals:
            edit = Edit(text.index(old), text.index(old) + len(old), new, type="R:OTHER")
            for system in systems:
                proposed[system].append(Candidate(edit, confidence))
        passage = Passage(text, 0, unite(text, proposed, languages["nb"]), list(proposed))
        manifest = builtin_manifest("nb-combiner", CombinerManifest)
        combiner = Combiner(manifest, WEIGHTS, languages["nb"].lexicon, votes or {})
        combiner.combine([passage], scorer_with(opinions or {}))
        if second_opinions:
            combiner.reconsider([passage], scorer_with(second_opinions))
        return select(text, passage.candidates)

    return combine


def test_a_second_opinion_moves_each_doubtful_edit_by_its_own_words_with_the_likely_edits_made(combine):
    text, proposals = "Jeg så en bill og en fisk", [(BUILTIN, "bill", "bil", 0.6), (BUILTIN, "fisk", "disk", 0.6)]
    first, second = (
        [best.confidence for best, *_ in combine(text, proposals, second_opinions=it)]
        for it in (None, {"Jeg så en bil og en disk": {"bil": 2, "disk": -4}})
    )
    assert list(map(log_odds, second)) == pytest.approx([log_odds(first[0]) + 1, log_odds(first[1]) - 2])


def test_a_second_opinion_leaves_an_installed_correctors_edit_alone(combine):
    first, second = (
        combine("Jeg så en bill", [(["mine"], "bill", "bil", 0.9)], second_opinions=it, votes={"mine": 2})[0][0]
        for it in (None, {"Jeg så en bil": {"bil": -5}})
    )
    assert 0.5 < first.confidence == second.confidence < 0.9


def test_a_strong_installed_corrector_is_not_outvoted(combine):
    proposals = [(BUILTIN, "bill", "bil", 0.99), (["mine"], "bill", "bille", 0.95)]
    ((best, *_),) = combine("Jeg så en bill", proposals, votes={"mine": 4})
    assert (best.edit.replacement, best.systems) == ("bille", ("mine",))
    ((best, *_),) = combine("Jeg så en bill", proposals, votes={"mine": 0.5})
    assert (best.edit.replacement, best.systems) == ("bil", tuple(BUILTIN))


@pytest.mark.parametrize(("confidence", "is_kept"), [(0.99, True), (0.4, False)])
def test_the_scorer_vetoes_an_installed_corrector_only_where_that_is_unsure(combine, confidence, is_kept):
    proposals, opinions = [(["mine"], "bill", "bil", confidence)], {"Jeg så en bil": {"bil": -5}}
    ((best,),) = combine("Jeg så en bill", proposals, opinions=opinions, votes={"mine": 4})
    assert (best.confidence >= 0.5) == is_kept


def test_a_silent_installed_corrector_vetoes_nothing(combine):
    proposals = [(BUILTIN, "bill", "bil", 0.95)]
    ((beside,),), ((alone,),) = (combine("Jeg så en bill", proposals, votes=it) for it in ({"mine": 4}, {}))
    assert beside.confidence == alone.confidence > 0.9


def test_the_scorer_settles_a_conflict_and_a_close_rival_is_offered_too(combine):
    proposals = [(["a"], "bill", "bil", 0.9), (["b"], "bill", "bille", 0.9)]
    opinions = {"Jeg så en bill": {"bill": -3}, "Jeg så en bil": {"bil": 2}}
    (ranked,) = combine("Jeg så en bill", proposals, opinions=opinions, votes={"a": 1.5, "b": 1.5})
    assert [it.edit.replacement for it in ranked] == ["bille", "bil"]


def test_the_confidence_follows_the_scorers_opinion_of_the_edits_own_words(combine):
    right, wrong_beside, wrong = (
        combine("Jeg så en bill", [(BUILTIN, "bill", "bil", 0.95)], opinions={"Jeg så en bil": words})[0][0].confidence
        for words in ({}, {"en": -1}, {"bil": -1})
    )
    assert right == wrong_beside > wrong


@pytest.mark.parametrize(
    ("confidences", "is_read"),
    [([0.4], False), ([0.4, 0.4], False), ([0.99], False), ([0.99, 0.4], False), ([0.8], True), ([0.99, 0.99], True)],
)
def test_the_scorer_reads_only_a_sentence_that_is_in_doubt(combine, confidences, is_read):
    edits = [("bill", "bil"), ("Jeg", "Vi")]
    selected = combine("Jeg så en bill", [(BUILTIN, *edit, it) for edit, it in zip(edits, confidences, strict=False)])
    assert ["scorer: odds" in best.evidence for best, *_ in selected] == len(confidences) * [is_read]


@pytest.mark.parametrize(("alone", "groups"), [(3, [None, None]), (0, [10, 10])], ids=["apart", "together"])
def test_edits_that_only_make_sense_together_are_grouped(combine, alone, groups):
    proposals = [(BUILTIN, "denne", "disse", 0.99), (BUILTIN, "boka", "bøkene", 0.99)]
    selected = combine(
        "Jeg liker denne gamle boka", proposals, opinions={"Jeg liker disse gamle boka": {"disse": alone}}
    )
    assert [best.group for best, *_ in selected] == groups


def test_deleting_either_half_of_a_doubled_word_is_one_candidate_with_the_evidence_of_both(languages):
    proposed = {
        "a": [Candidate(Edit(2, 6, ""), 0.9)],
        "b": [Candidate(Edit(7, 11, "", type="U:DET"), 0.6, rule="twice")],
    }
    (one,) = unite("In the the box", proposed, languages["en"])
    assert (one.systems, one.rule, one.confidence) == (("a", "b"), "twice", 0.9)
    assert one.evidence["a: odds"] > one.evidence["b: odds"] > 0


def test_an_absent_feature_counts_as_zero_in_a_tree():
    trees = [("a", 0.5, -1.0, ("b", -0.5, 10.0, 2.0)), 0.25]
    assert [add_up(trees, it) for it in ({}, {"a": 1}, {"a": 1, "b": -1})] == [-0.75, 2.25, 10.25]
