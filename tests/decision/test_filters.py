"""From given candidates to findings, through the real filters, selection and placing."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from korrektur.decision.preferences import Preferences
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.engine.engine import Engine
from korrektur.engine.pipeline import SentencePipeline
from korrektur.progress import silent
from korrektur.settings import Settings
from korrektur.state.rejections import Rejection

ENGINE = Engine(Settings(), silent)


def change(text, old, new, confidence, error_type="R:OTHER", **marks):
    start = regex.search(rf"\b{old}\b", text).start()
    return Candidate(Edit(start, start + len(old), new, type=error_type), confidence, **marks)


def found(text, candidates, filename="a.md", preferences=None, **settings):
    """`candidates` are those of the first sentence."""
    engine = ENGINE.configured(Settings(language="en", **settings), preferences or Preferences())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SentencePipeline, "candidates", lambda _, all_: [candidates, *([] for _ in all_[1:])])
        return engine.check(text, engine.reader(filename))


def rejection_of(finding):
    return Rejection.of("en", finding.context.sentence, finding.context.edit, finding.context.offered)


@pytest.mark.parametrize(
    ("preferences", "marks"),
    [
        (Preferences(disabled_types=["VERB:TENSE"]), {}),
        (Preferences(rejections=[Rejection("en", "She", "have", "had", "a car")]), {}),
        (Preferences(), {"is_taste": True}),
    ],
    ids=["type", "rejection", "taste"],
)
def test_a_runner_up_passes_the_filters_too(preferences, marks):
    text = "She have a car."
    best, other = change(text, "have", "has", 0.6, "R:VERB:SVA"), ("have", "had", 0.55, "R:VERB:TENSE")
    assert [it.replacement for it in found(text, [best, change(text, *other)])[0].alternatives] == ["had"]
    (finding,) = found(text, [best, change(text, *other, **marks)], preferences=preferences)
    assert (finding.replacement, finding.alternatives) == ("has", ())


@pytest.mark.parametrize(("partner", "fixed"), [(0.9, "an old dog"), (0.05, "an")])
def test_a_sure_fix_is_shown_whatever_its_partner(partner, fixed):
    text = "I saw a old dogs."
    parts = [change(text, "a", "an", 0.95, group=6), change(text, "dogs", "dog", partner, group=6)]
    assert [it.replacement for it in found(text, parts)] == [fixed]


@given(st.floats(0, 1), st.floats(0, 1), st.floats(0.21, 1))
def test_a_rejection_holds_at_any_strictness(then, now, neighbour):
    text = "Yesterday he go in school."
    candidates = [change(text, "go", "went", 0.99), change(text, "in", "to", neighbour)]
    rejected = Preferences(rejections=[rejection_of(found(text, candidates, strictness=then)[0])])
    assert "go" not in [it.original for it in found(text, candidates, preferences=rejected, strictness=now)]


def test_to_reject_a_note_or_a_joined_finding_rejects_all_of_it():
    text = "I saw a old dogs in frobs."
    candidates = [change(text, "a", "an", 0.9, group=6), change(text, "dogs", "dog", 0.9, group=6)]
    candidates += [change(text, "frobs", new, sure, is_suspect=True) for new, sure in (("frogs", 0.2), ("fobs", 0.1))]
    joined, note = found(text, candidates)
    for rejected, left in ((joined, "frobs"), (note, "a old dogs")):
        preferences = Preferences(rejections=[rejection_of(rejected)])
        assert [it.original for it in found(text, candidates, preferences=preferences)] == [left]


def test_an_unknown_word_with_no_sure_fix_is_a_note_with_five_suggestions():
    text, words = "We like frobs.", ["frogs", "fobs", "robs", "probs", "throbs", "crabs"]
    (note,) = found(text, [change(text, "frobs", it, 0.1 / (1 + at), is_suspect=True) for at, it in enumerate(words)])
    assert (note.severity, note.replacement, note.is_fixable, note.context.unknown_word) == (
        "note",
        "frobs",
        False,
        "frobs",
    )
    assert [it.replacement for it in note.alternatives] == words[:5]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ('The word "recieve" is a misspelling.', "note"),
        ("Many write “recieve” here.", "note"),
        ("We will recieve [sic] it.", "note"),
        ("A common typo is _recieve_.", "note"),
        ("The word recieve is wrong.", "note"),
        ("Write receive, and not recieve as many do.", "note"),
        ('She said "we will recieve it soon".', "warning"),
        ("We recieve reports of typos daily.", "warning"),
        ("We _recieve_ it.", "warning"),
    ],
)
def test_a_word_that_is_only_mentioned_is_a_note(text, severity):
    prose = text.replace("_", "")
    assert [it.severity for it in found(text, [change(prose, "recieve", "receive", 0.99, "R:SPELL")])] == [severity]


@pytest.mark.parametrize(("filename", "severity"), [("a.txt", "note"), ("a.md", "warning")])
def test_quoted_mail_is_noted_and_a_block_quote_is_fixed(filename, severity):
    candidates = [change("She have a car.", "have", "has", 0.99)]
    assert [it.severity for it in found("> She have a car.\n", candidates, filename)] == [severity]


@pytest.mark.parametrize(
    ("rest", "is_term"),
    [
        ("", False),
        ("Flurbs win.", False),
        ("Flurbs beat flurbs.", True),
        ("Call `get_flurbs`.", True),
        ("`getFlurbs`", True),
    ],
)
def test_an_unlisted_word_is_a_term_from_its_third_use_or_if_code_has_it(rest, is_term):
    text = f"We count flurbs. {rest}"
    assert bool(found(text, [change(text, "flurbs", "blurbs", 0.9, is_suspect=True)])) != is_term


@pytest.mark.parametrize(("is_suspect", "severity"), [(True, "warning"), (False, "note")])
def test_a_word_that_the_speller_accounts_for_is_not_respelled_on_a_fair_chance(is_suspect, severity):
    text = "We count flurbs."
    assert [it.severity for it in found(text, [change(text, "flurbs", "blurbs", 0.7, is_suspect=is_suspect)])] == [
        severity
    ]


@pytest.mark.parametrize("word", ["frob", "Frob", "frobs", "frob's", "frobbed", "frobbing", "frob-based"])
def test_a_dictionary_word_covers_its_inflections(word):
    text = f"We like {word} a lot."
    candidates = [change(text, word, "frog", 0.9, "R:SPELL", is_suspect=True)]
    assert found(text, candidates) and not found(text, candidates, preferences=Preferences(["frob"]))


@pytest.mark.parametrize(("is_suspect", "fixed"), [(True, "Ask Quorvane."), (False, "Ask Qourvane.")])
def test_a_dictionary_word_is_offered_but_not_forced_on_what_may_be_a_name(is_suspect, fixed):
    text = "Ask Qourvane."
    unlisted = change(text, "Qourvane", "Qourvane", 0, "R:SPELL", is_suspect=is_suspect)
    (finding,) = found(text, [unlisted], preferences=Preferences(["Quorvane"]))
    assert "Quorvane" in [it.replacement for it in (finding, *finding.alternatives)]
    assert apply_edits(text, [finding]) == fixed


@pytest.mark.parametrize(("new", "severity"), [("designated", "note"), ("desugars", "warning")])
def test_a_known_term_is_not_swapped_for_another_word_however_sure_the_networks_are(new, severity):
    text = "The loop is desugared here."
    assert [it.severity for it in found(text, [change(text, "desugared", new, 0.95)])] == [severity]


@pytest.mark.parametrize(
    ("old", "new", "uses", "severity"),
    [("iff", "if", 1, "warning"), ("iff", "if", 3, "note"), ("loose", "lose", 3, "warning")],
)
def test_a_rare_word_that_the_document_repeats_is_not_swapped_for_a_common_one(old, new, uses, severity):
    text = " ".join([f"We say {old} here."] * uses)
    assert [it.severity for it in found(text, [change(text, old, new, 0.95)])] == [severity]


@pytest.mark.parametrize(
    ("document", "before", "severity"),
    [
        ("- The rows kept by the query.", "rows", "note"),
        ("The rows kept by the query.", "rows", "warning"),
        ("- If it fails, the rows kept.", "rows", "warning"),
        ("- The query running now.", "query", "warning"),
    ],
)
def test_an_item_may_be_a_noun_and_a_participle(document, before, severity):
    at = document.removeprefix("- ").index(before) + len(before)
    added = Candidate(Edit(at, at, " is", type="M:VERB:TENSE"), 0.9)
    assert [it.severity for it in found(document, [added])] == [severity]
