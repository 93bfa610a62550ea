"""Fits a scorer's `edit_weights` to every sixth sentence of BEA-dev: edit_weights.py SCORER CORPORA

Each subset of the six systems takes part, so that the weights suit other numbers of systems too.
"""

import math
import sys
from itertools import combinations, product
from pathlib import Path

from korrektur.engine.loading import load_scorer
from korrektur.evaluation.combination import Combination, correction_of
from korrektur.evaluation.outputs import Corpus
from korrektur.greco.edit_scores import edit_odds, evidence
from korrektur.greco.quality import Qualities
from korrektur.greco.search import Offer
from korrektur.languages.language import Language
from korrektur.progress import silent
from korrektur.runtime import catalogue
from korrektur.settings import load_settings
from korrektur.training.regression import Example, fit_regression

SIXTH = slice(None, None, 6)

manifest, corpora = catalogue.scorer("en", sys.argv[1]), Path(sys.argv[2])
reference, files = corpora / "en/learner/bea-dev.m2", sorted((corpora / "systems/bea-dev").iterdir())
corpus = Corpus(reference, files, Language("en"), tokenized=True)
combination = Combination(corpus)
qualities = Qualities(load_scorer(manifest, load_settings(Path.cwd()), silent), tokenized=True)
problems, references = combination.problems()[SIXTH], corpus.references(reference)[SIXTH]
sentences = zip(problems, combination.candidates[SIXTH], edit_odds(problems, qualities), references, strict=True)
systems = [str(number) for number in range(len(files))]
panels = [set(it) for size in range(2, len(systems) + 1) for it in combinations(systems, size)]
examples = []
for (whole, candidates, odds, (wanted,)), panel in product(sentences, panels):
    offers = [Offer(it.edit, votes) for it in candidates if (votes := len(panel.intersection(it.systems)))]
    problem, weight = whole._replace(offers=offers, voters=len(panel)), 1 / math.comb(len(systems), len(panel))
    examples += (
        Example(evidence(it, problem, odds[it.edit]), correction_of(it.edit) in map(correction_of, wanted), weight)
        for it in offers
    )
print(fit_regression(examples, penalty=1))
