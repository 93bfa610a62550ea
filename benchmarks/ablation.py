"""Scores each built-in corrector, and each way to combine them, on essays: ablation.py LANGUAGE CORPORA WORK_FOLDER

The combiner is fitted to the even lines of all its data and scored on the odd ones, and then the other way round.
"""

import sys
from collections import defaultdict
from pathlib import Path

from korrektur.decision.combiner import Combiner, CombinerWeights
from korrektur.decision.selection import select
from korrektur.decision.thresholds import Thresholds
from korrektur.edits import apply_edits, without_conflicts
from korrektur.evaluation.extraction import Extractor
from korrektur.evaluation.scores import count
from korrektur.greco.regression import chance_of
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from korrektur.settings import load_settings
from korrektur.training.combiner.data import THOROUGH, USUAL, CombinerData
from korrektur.training.combiner.recipe import CombinerRecipe
from korrektur.training.combiner.second_opinion import fit_second_opinion
from korrektur.training.combiner.train import cross_fitted, cross_rated
from korrektur.training.recipes import read_recipe

BANDS = (0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)

language, corpora, folder = sys.argv[1:]
manifest = builtin_manifest(f"{language}-combiner", CombinerManifest)
recipe = read_recipe(manifest.folder, CombinerRecipe)
data = CombinerData(manifest, recipe, Path(corpora), Path(folder), load_settings(Path.cwd()))
essays = [at for at, line in enumerate(data.lines) if line.source.kind == "essays"]
items = data.items(range(len(data.lines)))
combiners = cross_fitted(manifest, recipe, data, items)
extractor = Extractor.as_published(language)
sources = [data.lines[at].pair.source for at in essays]
wanted = extractor.edits(sources, [data.lines[at].pair.target for at in essays])


def rated(own, qualities=data.qualities):
    return cross_rated(combiners, own, qualities)


def reconsidered(own):
    large, fitted_to = data.scorer(manifest.second_opinion), rated([it for it in items if it.setup == THOROUGH])
    for half in (0, 1):
        weights = fit_second_opinion(data, [it for it in fitted_to if it.line % 2 != half], large)
        combiner = Combiner(manifest, CombinerWeights({}, [], weights), data.language.lexicon, {})
        combiner.reconsider([it.passage for it in own if it.line % 2 == half], large)
    return own


def report(name, own, choose):
    made = defaultdict(list)
    for item in own:
        made[item.line] += (edit.shifted(item.start) for edit in choose(item.passage))
    found = extractor.edits(
        sources, [apply_edits(source, made[at]) for at, source in zip(essays, sources, strict=True)]
    )
    counts = count((edits, [reference]) for edits, reference in zip(found, wanted, strict=True))
    print(
        f"{name:28}" + "".join(f"{100 * it:6.1f}" for it in (counts.precision, counts.recall, counts.f05)), flush=True
    )


def made_by(systems, votes=1):
    def choose(passage):
        ranked = sorted(passage.live, key=lambda it: -it.confidence)
        return without_conflicts(
            it.edit for it in ranked if sum(it.evidence.get(f"{name}: made", 0) for name in systems) >= votes
        )

    return choose


def warnings(strictness=0.5, confidence=lambda it: it.confidence):
    def choose(passage):
        ranked = sorted(passage.live, key=lambda it: -confidence(it))
        return without_conflicts(
            it.edit for it in ranked if confidence(it) >= Thresholds.at(strictness, manifest).warning
        )

    return choose


print(f"{'':28}{'P':>6}{'R':>6}{'F0.5':>6}")
usual = rated([it for it in items if it.setup == USUAL])
in_essays = [it for it in usual if data.lines[it.line].source.kind == "essays"]
report("default", in_essays, warnings())
report("ESC alone", in_essays, warnings(confidence=lambda it: chance_of(it.evidence["esc"])))
for strictness in (0, 0.25, 0.75, 1):
    report(f"strictness {strictness}", in_essays, warnings(strictness))
ungated = data.items(essays, THOROUGH)
for system in manifest.correctors:
    report(system, ungated, made_by([system]))
report("union", ungated, made_by(manifest.correctors))
report("vote of two", ungated, made_by(manifest.correctors, 2))
thorough = rated(ungated)
report("thorough", thorough, warnings())
if manifest.second_opinion:
    report("with the second opinion", reconsidered(thorough), warnings())
report("no rewriter", rated(data.items(essays, "no rewriter")), warnings())
report("no scorer", rated([it for it in items if it.setup == USUAL and it.line in essays], None), warnings())

bands = defaultdict(list)
for item in usual:
    rights = dict(zip((it.edit for it in item.passage.live), item.rights, strict=True))
    for best, *_ in select(item.passage.text, item.passage.live):
        if best.confidence >= BANDS[0] and data.lines[item.line].source.kind != "rule-hits":
            least = max(it for it in BANDS if it <= best.confidence)
            bands[data.lines[item.line].source.kind == "essays", least].append(rights[best.edit] == 1)
for (is_essay, least), rights in sorted(bands.items()):
    print(f"{'Essays' if is_essay else 'Native'} from {least}: {sum(rights) / len(rights):.1%} of {len(rights)} right")
