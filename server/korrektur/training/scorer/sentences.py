"""The sentences that a scorer's recipe names, each with its correction and our correctors' edits."""

from pathlib import Path
from random import Random

from korrektur.languages.language import Language
from korrektur.runtime.manifests import SpellerManifest, TaggerManifest, builtin_manifest
from korrektur.settings import Settings
from korrektur.training.recipes import read_recipe
from korrektur.training.scorer.proposals import Proposed, Proposers
from korrektur.training.scorer.recipe import ScorerRecipe
from korrektur.training.synthesis.mixture import Corpora, Mixture
from korrektur.training.tagger.recipe import TaggerRecipe


def gather_sentences(
    recipe: ScorerRecipe, tagger: TaggerManifest, language: Language, corpora: Path, kept: Path, settings: Settings
) -> tuple[list[Proposed], list[Proposed]]:
    """Those to train on, and the held-out ones. The tagger's recipe says which those are, and how to make errors."""
    shared = read_recipe(tagger.folder, TaggerRecipe)
    speller = builtin_manifest(f"{language.code}-speller", SpellerManifest)
    files = Corpora(corpora, language.splitter, shared.held_out_percent)
    mixture = Mixture(files, shared.noise, speller, language.lexicon)
    proposers = Proposers(tagger, speller, language.lexicon, settings, kept)

    training = []
    for number, source in enumerate(recipe.sources):
        training += proposers.propose(mixture.draw(source, Random(f"{recipe.seed} {number}")), source.rewriters)
    held_out = files.pairs(recipe.dev.files, held_out=True)
    dev = Random(recipe.seed).sample(held_out, min(len(held_out), recipe.dev.count))
    return training, proposers.propose(dev, recipe.dev.rewriters)
