"""Scores each built-in corrector, and each way to combine them, on dev data: ablation.py LANGUAGE CORPORA WORK_FOLDER

The combiner is fitted to the even lines and scored on the odd ones, and then the other way round.
"""

import sys
from collections import defaultdict
from pathlib import Path

from korrektur.greco.combiner import CombinerWeights
from korrektur.greco.search import Offer
from korrektur.greco.selection import by_score, by_vote
from korrektur.runtime.manifests import CombinerManifest, builtin_manifest
from korrektur.settings import load_settings
from korrektur.training.combiner.data import CombinerRecipe, DevData
from korrektur.training.combiner.train import Fitted, builtin_qualities, fit_combiner
from korrektur.training.recipes import read_recipe

BANDS = (0, 0.6, 0.7, 0.8, 0.9)

language, corpora, folder = sys.argv[1:]
settings = load_settings(Path.cwd())
manifest = builtin_manifest(f"{language}-combiner", CombinerManifest)
recipe = read_recipe(manifest.folder, CombinerRecipe)
data = DevData(recipe, language, Path(corpora), Path(folder), settings)
qualities = builtin_qualities(manifest, settings)
halves = [range(first, len(data.pairs), 2) for first in (0, 1)]


def made(item, systems):
    for candidate in item.passage.candidates:
        if backings := [it for it in candidate.backings if it.is_made and it.system in systems]:
            yield Offer(candidate.edit, len(backings), max(it.edit.confidence for it in backings))


def combined(combiner, items):
    return [[it.edit for it in choices] for choices in combiner.combine([it.passage for it in items], qualities)]


def methods(fitted, items, gated):
    for system in data.systems:
        yield system, items, [by_vote(list(made(item, [system])), 1) for item in items]
    yield "union", items, [by_score(list(made(item, data.systems)), 0) for item in items]
    yield "vote of two", items, [by_vote(list(made(item, data.systems)), 2) for item in items]
    combiner = fitted.combiner()
    yield "ESC", gated, [by_score(combiner.offers(it.passage)) for it in gated]
    yield "GRECO", gated, combined(combiner, gated)
    yield "GRECO, no gate", items, combined(combiner, items)
    quick = [item.by([f"{language}-tagger", f"{language}-speller"]) for item in gated]
    yield "GRECO, no seq2seq", quick, combined(combiner, quick)
    for strictness in (0, 0.25, 0.75, 1):
        yield f"GRECO, strictness {strictness}", gated, combined(fitted.combiner(strictness), gated)


scores, bands, all_gated = defaultdict(list), defaultdict(list), data.gated_items()
for tuned, scored in (halves, halves[::-1]):
    both = ([item for item in some if item.line in scored] for some in (data.items, all_gated))
    for name, items, edits in methods(fit_combiner(manifest, recipe, data, tuned, qualities), *both):
        scores[name].append(data.score(scored, items, edits))
        for item, findings in zip(items, edits, strict=True) if name == "GRECO" else ():
            for edit in findings:
                band = max(least for least in BANDS if least <= edit.confidence)
                bands[band].append((data.is_right(item, edit), data.is_exact(item, edit)))

print(f"{'':24}{'P':>6}{'R':>6}{'F0.5':>6}{'odd':>6}{'even':>6}")
for name, (odd, even) in scores.items():
    total = odd + even
    print(
        f"{name:24}"
        + "".join(f"{100 * it:6.1f}" for it in (total.precision, total.recall, total.f05, odd.f05, even.f05))
    )
for least, labels in sorted(bands.items()):
    right, exact = (sum(column) / len(labels) for column in zip(*labels, strict=True))
    share = len(labels) / sum(map(len, bands.values()))
    print(f"Confidence from {least}: {share:.1%} of findings, {right:.1%} right, {exact:.1%} with ERRANT's spans")
shipped = combined(Fitted(manifest, CombinerWeights.load(manifest)).combiner(), all_gated)
findings = [(item, edit) for item, edits in zip(all_gated, shipped, strict=True) for edit in edits]
sure = [data.is_right(item, edit) for item, edit in findings if edit.confidence >= BANDS[-1]]
print(f"The same, as shipped: {len(sure) / len(findings):.1%} of findings, {sum(sure) / len(sure):.1%} right")
