"""Tries the voting bias, α, in the editor's combiner: voting_bias.py LANGUAGE CORPORA WORK_FOLDER [α…]

For each α, the combiner is fitted to the even lines of its data and scored on the odd ones, and the other way round.
"""

import math
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from korrektur.decision.selection import select
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from korrektur.settings import load_settings
from korrektur.training.combiner.data import THOROUGH, USUAL, CombinerData
from korrektur.training.combiner.recipe import CombinerRecipe
from korrektur.training.combiner.train import cross_fitted, cross_rated
from korrektur.training.recipes import read_recipe

KINDS = ("essays", "commits")

language, corpora, folder, *alphas = sys.argv[1:]
manifest = builtin_manifest(f"{language}-combiner", CombinerManifest)
recipe = read_recipe(manifest.folder, CombinerRecipe)
data = CombinerData(manifest, recipe, Path(corpora), Path(folder), load_settings(Path.cwd()))
items = data.items(range(len(data.lines)))
scored = [it for it in items if it.setup in (USUAL, THOROUGH) and data.lines[it.line].source.kind in KINDS]

print("α\tText\tSetup\tRight warnings\tWrong warnings\tLog loss")
for alpha in map(float, alphas or (0, 0.4)):
    combiners = cross_fitted(manifest.model_copy(update={"alpha": alpha}), recipe, data, items)
    warnings, losses = defaultdict(list), defaultdict(list)
    for item in cross_rated(combiners, scored, data.qualities):
        row, live = (data.lines[item.line].source.kind, item.setup), item.passage.live
        rights = {it.edit: right == 1 for it, right in zip(live, item.rights, strict=True)}
        shown = (best for best, *_ in select(item.passage.text, live))
        warnings[row] += (rights[it.edit] for it in shown if it.confidence >= manifest.threshold)
        losses[row] += (-math.log(max(1e-6, it.confidence if rights[it.edit] else 1 - it.confidence)) for it in live)
    for row, own in sorted(warnings.items()):
        print(alpha, *row, sum(own), own.count(False), f"{mean(losses[row]):.4f}", sep="\t", flush=True)
