"""The combiner's rules, with the built-in ESC and a scorer whose opinions are known."""

import pytest

from korrektur.edits import Edit, apply_edits
from korrektur.greco.combiner import Combiner, CombinerWeights, Passage
from korrektur.greco.esc import Backing, pool
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from support.scorers import scripted

BUILTIN = ["nb-byt5", "nb-speller", "nb-tagger"]


def combine(text, proposals, *, doubts=None, installed=None, strictness=0.5, is_needed=False):
    """`doubts` has the scorer's log odds for some words of some hypotheses. All else gets 3."""
    manifest = builtin_manifest("nb-combiner", CombinerManifest)
    manifest = manifest.model_copy(update={"alpha": 0, "beta": 0.7, "threshold": 0.5})
    weights = CombinerWeights.load(manifest)._replace(calibration={"bias": -1, "esc": 0.7, "scorer": 0.4})
    combiner = Combiner(manifest, weights, installed or {}, strictness)
    backings = [
        Backing(system, Edit(text.index(old), text.index(old) + len(old), new, confidence, type="R:OTHER"))
        for systems, old, new, confidence in proposals
        for system in systems
    ]
    candidates = [it._replace(is_needed=is_needed) for it in pool(backings, lambda edit: apply_edits(text, [edit]))]
    passage = Passage(text, candidates, [*BUILTIN, *(installed or ())])

    def odds(hypothesis):
        words = (doubts or {}).get(hypothesis, {})
        return [3.0, *(value for word in hypothesis.split() for value in (words.get(word, 3.0), 3.0))]

    (choices,) = combiner.combine([passage], scripted(odds))
    return choices


def test_a_strong_installed_corrector_is_not_outvoted():
    proposals = [(BUILTIN, "bill", "bil", 0.99), (["mine"], "bill", "bille", 0.95)]
    (choice,) = combine("Jeg så en bill", proposals, installed={"mine": 4})
    assert (choice.edit.replacement, choice.edit.systems) == ("bille", ("mine",))
    (choice,) = combine("Jeg så en bill", proposals, installed={"mine": 0.5})
    assert (choice.edit.replacement, choice.edit.systems) == ("bil", tuple(BUILTIN))


@pytest.mark.parametrize(("confidence", "is_kept"), [(0.99, True), (0.4, False)])
def test_the_scorer_vetoes_an_installed_corrector_only_where_that_is_unsure(confidence, is_kept):
    proposals, doubts = [(["mine"], "bill", "bil", confidence)], {"Jeg så en bil": {"bil": -5}}
    assert bool(combine("Jeg så en bill", proposals, doubts=doubts, installed={"mine": 4})) == is_kept


def test_a_silent_installed_corrector_vetoes_nothing():
    (choice,) = combine("Jeg så en bill", [(BUILTIN, "bill", "bil", 0.99)], installed={"mine": 4})
    assert choice.edit.replacement == "bil"


def test_the_scorer_settles_a_conflict_and_a_close_rival_is_offered_too():
    proposals = [(["a"], "bill", "bil", 0.9), (["b"], "bill", "bille", 0.9)]
    installed = {"a": 1.5, "b": 1.5}
    doubts = {"Jeg så en bill": {"bill": -3}, "Jeg så en bil": {"bil": 2}}
    (choice,) = combine("Jeg så en bill", proposals, doubts=doubts, installed=installed, strictness=0)
    assert [edit.replacement for edit in (choice.edit, *choice.alternatives)] == ["bille", "bil"]


@pytest.mark.parametrize("is_needed", [False, True])
def test_doubt_about_the_fix_hides_no_sure_misspelling(is_needed):
    proposals = [(BUILTIN[1:], "bill", "bil", 0.8), (BUILTIN[:1], "bill", "bille", 0.8)]
    choices = combine("Jeg så en bill", proposals, doubts={"Jeg så en bil": {"bil": -1}}, is_needed=is_needed)
    assert [it.edit.confidence for it in choices] == [0.5] * is_needed


def test_the_confidence_follows_the_scorers_opinion_of_the_edits_own_words():
    right, wrong_beside, wrong = (
        combine("Jeg så en bill", [(BUILTIN, "bill", "bil", 0.99)], doubts={"Jeg så en bil": words}, strictness=0)
        for words in ({}, {"en": -1}, {"bil": -1})
    )
    assert right[0].edit.confidence == wrong_beside[0].edit.confidence > wrong[0].edit.confidence


@pytest.mark.parametrize(
    ("alone", "expected"), [(3, ["disse", "bøkene"]), (0, ["disse gamle bøkene"])], ids=["apart", "together"]
)
def test_edits_that_only_make_sense_together_are_one(alone, expected):
    text = "Jeg liker denne gamle boka"
    proposals = [(BUILTIN, "denne", "disse", 0.99), (BUILTIN, "boka", "bøkene", 0.99)]
    choices = combine(text, proposals, doubts={"Jeg liker disse gamle boka": {"disse": alone}})
    assert [choice.edit.replacement for choice in choices] == expected
    assert apply_edits(text, [choice.edit for choice in choices]) == "Jeg liker disse gamle bøkene"
