"""Scorers whose opinions a test decides."""

import numpy as np

from korrektur.greco.quality import Qualities


class ScriptedScorer:
    def __init__(self, odds_of):
        self.odds_of = odds_of
        self.batches = []

    def words(self, text, *, tokenized):
        return text.split()

    def odds(self, hypotheses, *, tokenized):
        self.batches.append(hypotheses)
        return [np.atleast_1d(self.odds_of(text)) for _, text in hypotheses]


def scripted(odds_of):
    return Qualities(ScriptedScorer(odds_of))
