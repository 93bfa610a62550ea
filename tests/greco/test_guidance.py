"""What the tagger's confidences add to a scorer's log odds."""

import math

import numpy as np
import pytest

from korrektur.edits import Edit
from korrektur.greco.quality import Hypothesis
from korrektur.greco.scorers.guidance import LEAST_SUPPORT, GuidedScorer
from korrektur.words.tokens import tokenize
from support.scorers import ScriptedScorer

SOURCE = "She have to cat."
DOUBTS = [Edit(4, 8, "has", 0.8), Edit(8, 11, "", 0.4), Edit(12, 12, "a ", 0.1)]


@pytest.mark.parametrize(
    ("text", "confidences"),
    [
        (SOURCE, {}),
        ("She has to cat .", {3: 0.8}),
        ("She have cat .", {4: 0.4}),
        ("She have to a cat .", {7: 0.1}),
        ("She has cat .", {3: math.sqrt(0.8 * 0.4)}),
        ("She had to cat .", {3: LEAST_SUPPORT}),
        ("She have to cat has .", {9: LEAST_SUPPORT}),
    ],
)
def test_a_change_is_backed_by_the_guides_edits_in_the_same_place(text, confidences):
    neutral = ScriptedScorer(lambda text: np.zeros(2 * len(tokenize(text)) + 1))
    scorer = GuidedScorer(neutral, lambda sources: [DOUBTS for _ in sources], 2)
    (odds,) = scorer.odds([Hypothesis(SOURCE, text)], tokenized=True)
    assert {slot: 0.2 * math.exp(odds[slot] / 2) for slot in np.flatnonzero(odds)} == pytest.approx(confidences)
