"""Fits a combiner, and chooses its thresholds."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from korrektur.decision.classification import classify
from korrektur.decision.combiner import COMBINER_FILE, Combiner
from korrektur.decision.selection import select
from korrektur.decision.thresholds import LEAST_SHOWN
from korrektur.edits import Candidate
from korrektur.files import replacing
from korrektur.greco.quality import Qualities
from korrektur.runtime.manifests import MANIFEST_FILE, CombinerManifest
from korrektur.settings import Settings
from korrektur.training.combiner.data import THOROUGH, USUAL, CombinerData, Item
from korrektur.training.combiner.fitting import fit, fresh
from korrektur.training.combiner.recipe import CombinerRecipe
from korrektur.training.combiner.second_opinion import fit_second_opinion
from korrektur.training.recipes import read_recipe, write_toml

logger = logging.getLogger(__name__)

_THRESHOLDS = np.arange(LEAST_SHOWN, 0.95, 0.01).round(2)


def train_combiner(manifest: CombinerManifest, corpora: Path, checkpoints: Path, settings: Settings) -> None:
    recipe = read_recipe(manifest.folder, CombinerRecipe)
    data = CombinerData(manifest, recipe, corpora, checkpoints, settings)
    items = data.items(range(len(data.lines)))
    combiners = cross_fitted(manifest, recipe, data, items)
    usual = cross_rated(combiners, [it for it in items if it.setup == USUAL], data.qualities)
    chosen = manifest.model_copy(update=_thresholds(recipe, data, usual))
    weights = fit(manifest, recipe.trees, data, items)
    if manifest.second_opinion:
        thorough = cross_rated(combiners, [it for it in items if it.setup == THOROUGH], data.qualities)
        large = data.scorer(manifest.second_opinion)
        weights = weights._replace(second_opinion=fit_second_opinion(data, thorough, large))
    with replacing(manifest.folder / COMBINER_FILE) as draft:
        table = json.dumps(weights._asdict(), ensure_ascii=False, separators=(",", ":"))
        draft.write_text(table + "\n", encoding="utf-8")
    write_toml(manifest.folder / MANIFEST_FILE, chosen)


def cross_fitted(
    manifest: CombinerManifest, recipe: CombinerRecipe, data: CombinerData, items: Sequence[Item]
) -> list[Combiner]:
    """A combiner for the even lines that is fitted to the odd ones, and then the other way round."""
    fitted = (fit(manifest, recipe.trees, data, [it for it in items if it.line % 2 != half]) for half in (0, 1))
    return [Combiner(manifest, weights, data.language.lexicon, {}) for weights in fitted]


def cross_rated(combiners: Sequence[Combiner], items: Sequence[Item], qualities: Qualities | None) -> list[Item]:
    """Copies, each with the confidences of the cross-fitted combiner that has not seen it."""
    copies = list(map(fresh, items))
    for half, combiner in enumerate(combiners):
        combiner.combine([it.passage for it in copies if it.line % 2 == half], qualities)
    return copies


def _thresholds(recipe: CombinerRecipe, data: CombinerData, rated: Sequence[Item]) -> dict[str, float]:
    """The lowest at which the findings that native writers did not act on stay within the recipe's budgets."""
    is_native = [line.source.kind in ("commits", "edited") for line in data.lines]
    thousands = sum(len(it.pair.source.split()) for it, own in zip(data.lines, is_native, strict=True) if own) / 1000
    unwanted = [it for item in rated if is_native[item.line] for it in _unwanted(item, data)]

    def rate(least: float, most: float = np.inf, *, of_suspects: bool = True) -> float:
        return sum(least <= it.confidence < most and (of_suspects or not it.is_suspect) for it in unwanted) / thousands

    fitting = (it for it in _THRESHOLDS if it >= recipe.least_threshold and rate(it) <= recipe.warnings_per_1000_words)
    warning = float(next(fitting, _THRESHOLDS[-1]))
    note = float(next(it for it in _THRESHOLDS if rate(it, warning, of_suspects=False) <= recipe.notes_per_1000_words))
    logger.info("Warnings from %g, %.1f unwanted in 1,000 words. Notes from %g.", warning, rate(warning), note)
    return {"threshold": warning, "note_threshold": note}


def _unwanted(item: Item, data: CombinerData) -> list[Candidate]:
    classify(item.passage, data.language)
    wrong = [it for it, right in zip(item.passage.live, item.rights, strict=True) if right != 1]
    shown = select(item.passage.text, [it for it in item.passage.live if not it.is_taste])
    return [best for best, *_ in shown if best in wrong]
