"""The sentences that a scorer's recipe names, each with its correction and our correctors' edits."""

from pathlib import Path
from random import Random

from korrektur.runtime.manifests import TaggerManifest
from korrektur.settings import Settings
from korrektur.training.scorer.proposals import Proposed, Proposers
from korrektur.training.scorer.recipe import ScorerRecipe
from korrektur.training.synthesis.mixture import Mixture


def gather_sentences(
    recipe: ScorerRecipe, tagger: TaggerManifest, corpora: Path, kept: Path, settings: Settings
) -> tuple[list[Proposed], list[Proposed]]:
    """Those to train on, and the held-out ones. The tagger's recipe says which those are, and how to make errors."""
    mixture = Mixture(tagger, corpora)
    proposers = Proposers(tagger, tagger.its_speller(), mixture.lexicon, settings, kept)

    training = []
    for number, source in enumerate(recipe.sources):
        training += proposers.propose(mixture.draw(source, Random(f"{recipe.seed} {number}")), source.rewriters)
    held_out = mixture.corpora.pairs(recipe.dev.files, held_out=True)
    dev = Random(recipe.seed).sample(held_out, min(len(held_out), recipe.dev.count))
    return training, proposers.propose(dev, recipe.dev.rewriters)
