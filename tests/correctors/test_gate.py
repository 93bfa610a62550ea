"""The built-in gates against the taggers that they were distilled from."""

import pytest

from korrektur.correctors.tagger.assembly import gate_of
from korrektur.correctors.tagger.model import TaggerModel, goes_on
from korrektur.engine.loading import load_model
from korrektur.progress import silent
from korrektur.runtime.manifests import builtin_manifests
from korrektur.settings import Settings
from korrektur.words.tokens import tokenize

RIGHT_AND_WRONG = {
    "en": [
        ("The function returns a list of strings.", "The function return a list of strings."),
        ("We have finished the first chapter.", "We have finish the first chapter."),
        ("This is faster than the old method.", "This is faster then the old method."),
        ("Each file has its own name.", "Each file has it's own name."),
    ],
    "nb": [
        ("Han er født i Bergen.", "Han er føde i Bergen."),
        ("Hun begynte å arbeide i 1990.", "Hun begynte og arbeide i 1990."),
        ("Det er et stort problem.", "Det er en stort problem."),
        ("I dag er det kaldt.", "I dag det er kaldt."),
    ],
}


@pytest.mark.parametrize("code", RIGHT_AND_WRONG)
def test_it_clears_right_sentences_and_changes_nothing_for_wrong_ones(stored_models, code):
    manifest = builtin_manifests()[f"{code}-tagger"]
    model, exits = load_model(TaggerModel, manifest, Settings(device="cpu"), silent), gate_of(manifest).exits
    right, wrong = (list(map(tokenize, side)) for side in zip(*RIGHT_AND_WRONG[code], strict=True))
    assert len(model.predict_past_gate(right, exits)) <= len(right) / 2
    gated, whole = model.predict_past_gate(wrong, exits).values(), model.predict(wrong)
    assert [it.tokens.labels.tolist() for it in gated] == [it.tokens.labels.tolist() for it in whole]


def test_a_short_sentence_goes_on_with_a_smaller_chance():
    assert [goes_on(0.1, subwords, least_chance=0.25) for subwords in (6, 12, 24, 200)] == [True, False, False, False]
    assert goes_on(0.25, 200, least_chance=0.25)
    assert [goes_on(0, subwords, least_chance=0.25, always_read=8) for subwords in (8, 9)] == [True, False]
