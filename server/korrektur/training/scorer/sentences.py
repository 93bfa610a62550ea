"""The sentences that a scorer's recipe names, each with its correction and our correctors' edits."""

from pathlib import Path
from random import Random

from korrektur.runtime.manifests import TaggerManifest
from korrektur.settings import Settings
from korrektur.training.scorer.proposals import Proposed, Proposers
from korrektur.training.scorer.recipe import ScorerRecipe, ScorerStage
from korrektur.training.synthesis.mixture import Mixture


class Sentences:
    def __init__(
        self, recipe: ScorerRecipe, tagger: TaggerManifest, corpora: Path, kept: Path, settings: Settings
    ) -> None:
        """The tagger's recipe says which sentences are held out, and how to make errors."""
        self._recipe = recipe
        self._mixture = Mixture(tagger, corpora)
        self._proposers = {
            standard: Proposers(tagger.in_standard(code), standard.lexicon, settings, kept / code)
            for code, standard in self._mixture.standards.items()
        }

    def of_stage(self, stage: ScorerStage) -> list[Proposed]:
        proposed = []
        for number, source in enumerate(stage.sources or self._recipe.sources):
            pairs = self._mixture.draw(source, Random(f"{self._recipe.seed} {number}"))
            proposed += self._proposers[self._mixture.standard(source)].propose(pairs, source)
        return proposed

    def held_out(self) -> list[Proposed]:
        dev = self._recipe.dev
        pairs = self._mixture.corpora.pairs(dev.files, held_out=True)
        return self._proposers[self._mixture.standard(dev)].propose(
            Random(self._recipe.seed).sample(pairs, min(len(pairs), dev.count)), dev
        )
