"""Everything that an encoder-decoder's training reads, ready as steps."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random

from korrektur.correctors.seq2seq.vocabulary import Vocabulary
from korrektur.errors import KorrekturError
from korrektur.languages.language import Language
from korrektur.runtime.manifests import Seq2SeqManifest, TaggerManifest, builtin_manifest
from korrektur.training.corpora import Pair, find_files, is_held_out
from korrektur.training.seq2seq.networks import Example
from korrektur.training.seq2seq.pairs import in_regime, read_sentences
from korrektur.training.seq2seq.recipe import Regime, Seq2SeqRecipe
from korrektur.training.synthesis.mixture import Mixture
from korrektur.words.spacing import show
from korrektur.words.tokens import tokenize

logger = logging.getLogger(__name__)

Step = list[list[Example]]
"""The batches whose gradients add up to one update."""

_DEV_SENTENCES = 500


class TrainingData:
    """The same recipe and files always give the same steps, which lets training resume."""

    def __init__(self, recipe: Seq2SeqRecipe, manifest: Seq2SeqManifest, corpora: Path, language: Language) -> None:
        self._recipe = recipe
        self._manifest = manifest
        self._corpora = corpora
        self._language = language
        if not recipe.data and not recipe.stages:
            raise KorrekturError("there is nothing to train on: give --data")
        self._pairs = self._read(recipe.data, recipe.targets, recipe.regime)
        dev = [
            pair for pair in self._read(recipe.dev, recipe.dev_targets) if is_held_out(pair, recipe.held_out_percent)
        ]
        self.dev = Random(recipe.seed).sample(dev, min(len(dev), _DEV_SENTENCES))

    def rates(self) -> list[tuple[float, float]]:
        """The learning rate at the start and at the end of each stage. On `data`, a stage is an epoch."""
        if not self._recipe.data:
            return [stage.learning_rate for stage in self._recipe.stages]
        epochs, highest = self._recipe.epochs, self._recipe.learning_rate
        return [(highest * left / epochs, highest * (left - 1) / epochs) for left in range(epochs, 0, -1)]

    def stage(self, number: int, vocabulary: Vocabulary) -> list[Step]:
        random = Random(f"{self._recipe.seed} {number}")
        sources = [] if self._recipe.data else self._recipe.stages[number].sources
        pairs = self._pairs + [pair for source in sources for pair in self._mixture.draw(source, random)]
        examples = self.examples(pairs, vocabulary)
        if not examples:
            raise KorrekturError("the data has no sentence to train on, or only ones that are too long for the model")
        logger.info("%d sentence pairs; %d more are empty or too long", len(examples), len(pairs) - len(examples))
        random.shuffle(examples)
        if size := self._recipe.batch_sentences:
            return [self.batches(examples[start : start + size]) for start in range(0, len(examples), size)]
        steps = [[batch] for batch in self.batches(examples)]
        random.shuffle(steps)
        return steps

    def examples(self, pairs: Sequence[Pair], vocabulary: Vocabulary) -> list[Example]:
        manifest = self._manifest
        shown = ([show(tokenize(side), tokenized=manifest.tokenized) for side in pair] for pair in pairs)
        examples = (
            Example(vocabulary.source(manifest.prefix + old), vocabulary.target(new))
            for old, new in shown
            if old and new
        )
        return [example for example in examples if _length(example) <= (manifest.longest or vocabulary.usual_longest)]

    def batches(self, examples: Sequence[Example]) -> list[list[Example]]:
        batches: list[list[Example]] = []
        for example in sorted(examples, key=_length):
            if not batches or (len(batches[-1]) + 1) * _length(example) > self._recipe.batch_tokens:
                batches.append([])
            batches[-1].append(example)
        return batches

    def _read(self, patterns: list[str], targets: list[str], regime: Regime = "raw") -> list[Pair]:
        paths, target_paths = (find_files(self._corpora, names) for names in (patterns, targets))
        return in_regime(read_sentences(paths, target_paths, self._language.splitter), regime)

    @cached_property
    def _mixture(self) -> Mixture:
        """Synthetic errors are those of the language's tagger, which holds the same sentences out."""
        return Mixture(builtin_manifest(f"{self._manifest.language}-tagger", TaggerManifest), self._corpora)


def _length(example: Example) -> int:
    return max(map(len, example))
