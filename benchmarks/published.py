"""Repeats the GRECO paper's experiments with an English scorer: published.py tune|bea|conll|teams CORPORA [SCORER]

`tune` tries the numbers of the scorer's manifest on every sixth sentence of BEA-dev. The others use them as they are.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

from korrektur.engine.loading import load_guided_scorer, load_scorer
from korrektur.evaluation.combination import Combination, score
from korrektur.evaluation.m2 import read_m2
from korrektur.evaluation.maxmatch import count_matches
from korrektur.evaluation.outputs import Corpus
from korrektur.greco.edit_scores import with_edit_scores
from korrektur.greco.quality import Hypothesis, Qualities, best_of
from korrektur.greco.scorers.guidance import Support
from korrektur.greco.search import Search, choose
from korrektur.greco.selection import by_score, by_vote
from korrektur.languages.language import Language
from korrektur.progress import silent
from korrektur.runtime import catalogue
from korrektur.settings import load_settings

SEARCHES = {"GRECO": Search(0, 0, 16), "with voting": Search(0.4, 0, 16), "with voting and ESC": Search(0.4, 0.7, 16)}
GRID = {"guidance": (0, 0.5, 1), "tolerance": (0.55, 0.7, 0.85), "caution": (-1.5, -1, -0.5, 0)}
SHARPNESSES = (3, 5, 8, 16)
TUNING_BEAM = 2

task, corpora = sys.argv[1], Path(sys.argv[2])
manifest, settings = catalogue.scorer("en", *sys.argv[3:], largest=True), load_settings(Path.cwd())
reference = corpora / f"en/learner/{'bea-dev' if task in ('tune', 'bea') else 'conll-2014'}.m2"
files = sorted((corpora / "systems" / ("conll-2014-teams" if task == "teams" else reference.stem)).iterdir())
corpus = Corpus(reference, files, Language("en"), tokenized=True)
tried = manifest.model_copy(update={"guidance": 1}) if task == "tune" else manifest
guided = load_guided_scorer(tried, corpus.language, settings, silent)
qualities = Qualities(guided, manifest.sharpness, tokenized=True)


def report(name, counts):
    print(
        f"{name:48}" + "".join(f"{100 * it:7.2f}" for it in (counts.precision, counts.recall, counts.f05)), flush=True
    )


def maxmatch(texts):
    return count_matches(read_m2(reference.read_text(encoding="utf-8").splitlines(), reference), map(str.split, texts))


def source_and_hypotheses():
    columns = [corpus.sources, *(output.lines for output in corpus.outputs)]
    return [[Hypothesis(row[0].text, line.text) for line in row] for row in zip(*columns, strict=True)]


def rerank():
    for path, output in zip(files, corpus.outputs, strict=True):
        report(path.stem, maxmatch(line.text for line in output.lines))
    groups = source_and_hypotheses()
    winners = best_of(groups, qualities)
    report("GRECO", maxmatch(group[winner].text for group, winner in zip(groups, winners, strict=True)))
    report_votes(Combination(corpus).problems())


def measure(problems, chosen):
    if task in ("tune", "bea"):
        return score(chosen, corpus.references(reference)[:: 6 if task == "tune" else 1])
    return maxmatch(problem.write(edits) for problem, edits in zip(problems, chosen, strict=True))


def report_votes(problems):
    for least in (2, 3, 4):
        report(f"plain vote of {least}", measure(problems, [by_vote(it.offers, least) for it in problems]))


def combine():
    combination, step = Combination(corpus), 6 if task == "tune" else 1
    plain = combination.problems()[::step]
    scored = combination.problems(corpus.edit_scores(corpora / f"systems/{reference.stem}-edit-scores.jsonl"))[::step]
    for path, edits in zip(files, combination.systems, strict=True):
        report(path.stem, measure(plain, edits[::step]))
    report_votes(plain)
    report("ESC", measure(plain, [by_score(it.offers) for it in scored]))
    if task == "tune":
        return tune(plain, [edits[::step] for edits in combination.systems], source_and_hypotheses()[::step])
    unguided = Qualities(load_scorer(manifest, settings, silent), tokenized=True)
    judged = with_edit_scores(plain, unguided, manifest.edit_weights.model_dump())
    report("default", measure(plain, choose(judged, Search(0.4, 1, 16), None)))
    for name, search in SEARCHES.items():
        report(name, measure(plain, choose(scored if search.beta else plain, search, qualities)))


def tune(problems, systems, groups):
    judge, known = guided.scorer.judge, {}

    def remembered(hypotheses):
        new = [it for it in hypotheses if it not in known]
        known.update(zip(new, judge(new), strict=True))
        return [known[it] for it in hypotheses]

    guided.scorer.judge = remembered
    Support.for_slots = cache(Support.for_slots)
    for values in product(*GRID.values()):
        print(dict(zip(GRID, values, strict=True)))
        guided.weight, guided.scorer.tolerance, guided.scorer.caution = values
        trial = Qualities(guided, tokenized=True)
        winners = enumerate(best_of(groups, trial))
        report("re-ranked", measure(problems, [systems[winner - 1][at] if winner else [] for at, winner in winners]))
        report("GRECO", measure(problems, choose(problems, Search(0, 0, TUNING_BEAM), trial)))
        for trial.sharpness in SHARPNESSES:
            chosen = choose(problems, Search(0.4, 0, TUNING_BEAM), trial)
            report(f"with voting, sharpness {trial.sharpness}", measure(problems, chosen))


rerank() if task == "teams" else combine()
