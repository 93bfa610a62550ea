"""Trains ESC, calibrates the confidence, and chooses α, β and the threshold."""

import json
import logging
from collections.abc import Sequence
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from korrektur.engine.loading import load_scorer
from korrektur.files import replacing
from korrektur.greco import esc
from korrektur.greco.combiner import COMBINER_FILE, Combiner, CombinerWeights, calibration_features, panel_key
from korrektur.greco.quality import Qualities
from korrektur.greco.regression import Example, Weights, fit
from korrektur.progress import silent
from korrektur.runtime import catalogue
from korrektur.runtime.manifests import MANIFEST_FILE, CombinerManifest
from korrektur.settings import Settings
from korrektur.training.combiner.data import CombinerRecipe, DevData, Item
from korrektur.training.recipes import read_recipe, write_toml

logger = logging.getLogger(__name__)

_AFFORDABLE_LOSS = 0.01  # of F0.5, for a higher threshold: writers mind a false alarm more than F0.5 does


class Fitted(NamedTuple):
    manifest: CombinerManifest
    weights: CombinerWeights

    def combiner(self, strictness: float = 0.5) -> Combiner:
        return Combiner(self.manifest, self.weights, {}, strictness)


def train_combiner(manifest: CombinerManifest, corpora: Path, checkpoints: Path, settings: Settings) -> None:
    recipe = read_recipe(manifest.folder, CombinerRecipe)
    data = DevData(recipe, manifest.language, corpora, checkpoints, settings)
    fitted = fit_combiner(manifest, recipe, data, range(len(data.pairs)), builtin_qualities(manifest, settings))
    with replacing(manifest.folder / COMBINER_FILE) as draft:
        draft.write_text(json.dumps(fitted.weights._asdict(), indent=1) + "\n", encoding="utf-8")
    write_toml(manifest.folder / MANIFEST_FILE, fitted.manifest)


def builtin_qualities(manifest: CombinerManifest, settings: Settings) -> Qualities:
    scorer = catalogue.scorer(manifest.language, f"{manifest.language}-scorer")
    return Qualities(load_scorer(scorer, settings, silent), scorer.sharpness)


def fit_combiner(
    manifest: CombinerManifest, recipe: CombinerRecipe, data: DevData, lines: Sequence[int], qualities: Qualities
) -> Fitted:
    items = [item for item in data.items if item.line in lines]
    panels = (panel for size in range(len(data.systems)) for panel in combinations(data.systems, size + 1))
    escs = {panel_key(panel): _fit_esc(data, [item.by(panel) for item in items]) for panel in panels}
    items = [item for item in data.gated_items() if item.line in lines]
    trials = (manifest.model_copy(update={"alpha": a, "beta": b}) for a, b in product(recipe.alphas, recipe.betas))
    results = [_calibrated(trial, recipe.thresholds, escs, data, lines, items, qualities) for trial in trials]
    return max(results, key=lambda result: result[0])[1]


def _fit_esc(data: DevData, items: Sequence[Item]) -> Weights:
    return fit(
        [
            Example(item.line, esc.features(candidate, item.passage.candidates), data.is_right(item, candidate.edit))
            for item in items
            for candidate in item.passage.candidates
        ]
    )


def _calibrated(
    manifest: CombinerManifest,
    thresholds: Sequence[float],
    escs: dict[str, Weights],
    data: DevData,
    lines: Sequence[int],
    items: Sequence[Item],
    qualities: Qualities,
) -> tuple[float, Fitted]:
    """The combiner with this α and β, and its F0.5."""
    passages = [item.passage for item in items]
    verdicts = Fitted(manifest, CombinerWeights(escs, {})).combiner().verdicts(passages, qualities)
    examples = [
        Example(item.line, calibration_features(verdict), data.is_right(item, verdict.offer.edit))
        for item, groups in zip(items, verdicts, strict=True)
        for group in groups
        for chosen in group
        for verdict in (chosen, *chosen.rivals)
    ]
    weights = CombinerWeights(escs, fit(examples))
    options = [Fitted(manifest.model_copy(update={"threshold": it}), weights) for it in thresholds]
    scores = []
    for option in options:
        chosen = map(option.combiner().decide, (passage.text for passage in passages), verdicts)
        scores.append(data.score(lines, items, ([it.edit for it in choices] for choices in chosen)).f05)
    # The curve is noisy, so each threshold is judged with its neighbours.
    smooth = np.convolve(np.pad(scores, 1, mode="edge"), np.ones(3) / 3, mode="valid")
    best = int(np.flatnonzero(smooth >= smooth.max() - _AFFORDABLE_LOSS)[-1])
    logger.info(
        "α %g, β %g, threshold %g: F0.5 %.2f", manifest.alpha, manifest.beta, thresholds[best], 100 * scores[best]
    )
    return float(smooth[best]), options[best]
