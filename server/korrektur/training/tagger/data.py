"""Everything that a tagger's training reads, ready as batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from numpy.typing import NDArray

from korrektur.correctors.tagger.inventory import Inventory
from korrektur.encoder.base_model import read_tokenizer
from korrektur.encoder.subwords import Subwords
from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import TaggerManifest, builtin_manifest
from korrektur.training.corpora import Pair, find_files
from korrektur.training.synthesis.commits import read_commits
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.synthesis.standard import Standard
from korrektur.training.tagger.batches import Example, group_by_length, make_example
from korrektur.training.tagger.labels import Labelled
from korrektur.training.tagger.objective import CORRECTED
from korrektur.training.tagger.preparation import choose_inventory, choose_pieces, extend_inventory
from korrektur.training.tagger.start import Start

_DEV_SENTENCES = 800
_DEV_SENTENCES_OF_A_KIND = 100


class TrainingData:
    """The same recipe and corpora always give the same batches, which lets training resume."""

    def __init__(self, manifest: TaggerManifest, corpora: Path, tokenizer_file: Path, start: Start | None) -> None:
        self._mixture = mixture = Mixture(manifest, corpora)
        self._drawn = lru_cache(1)(mixture.stage)
        self.recipe = mixture.recipe
        self._lexicons = [it.lexicon for it in mixture.standards.values()]
        self.inventory, self.pieces = (start.inventory, start.pieces) if start else self._choose(tokenizer_file)
        self.subwords = Subwords(read_tokenizer(tokenizer_file, self.pieces))

    def extend_inventory(self, stage: int) -> None:
        sentences = [self._mixture.label(*it) for it in self._drawn(stage)[0] if not it[1].foreign]
        self.inventory = extend_inventory(self.inventory, sentences, self._lexicons, self.recipe.vocabulary_size)

    def _choose(self, tokenizer_file: Path) -> tuple[Inventory, NDArray[Any] | None]:
        examples = self._mixture.learner_sentences or [self._mixture.label(*it) for it in self._drawn(0)[0]]
        inventory = choose_inventory(examples, self._lexicons, self.recipe.vocabulary_size)
        if lender := self.recipe.subwords_of:
            return inventory, Start.load(builtin_manifest(lender, TaggerManifest).folder, 0).pieces
        if not self.recipe.subword_text:
            return inventory, None
        lines = (side for pair in self._mixture.corpora.pairs(self.recipe.subword_text) for side in pair)
        return inventory, choose_pieces(tokenizer_file, lines, inventory)

    def stage(self, number: int, mine: Callable[[list[list[Example]]], list[Example]]) -> list[list[Example]]:
        """`mine` picks the hard ones among the sentences of the `alarms` sources."""
        drawn, random = self._drawn(number)
        plain, suspects = (
            self._examples(self._mixture.label(*it) for it in drawn if (it[1].kind == "alarms") == is_mined)
            for is_mined in (False, True)
        )
        alarms = mine(group_by_length(suspects, self.recipe.batch_subwords, Random(number)))
        return group_by_length(plain + alarms, self.recipe.batch_subwords, random)

    def dev(self) -> list[list[Example]]:
        mixture, random = self._mixture, Random(self.recipe.seed)
        sentences = [mixture.own.label(pair) for pair in mixture.corpora.pairs(self.recipe.dev, held_out=True)]
        sentences += (mixture.label(pair, it) for it in self.recipe.dev_sources for pair in mixture.draw(it, random))
        if not sentences:
            raise KorrekturError("the recipe has no `dev` or `dev_sources` sentences, which quantization needs")
        examples = self._examples(random.sample(sentences, min(len(sentences), _DEV_SENTENCES)))
        return group_by_length(examples, self.recipe.batch_subwords, random)

    def dev_by_kind(self) -> dict[str, list[list[Example]]]:
        """A sample of each kind of `dev_commits`, and under `CORRECTED` one of their targets.

        A table in the folder of another of the recipe's standards is one kind, with that standard's name.
        """
        mixture = self._mixture
        kinds: dict[str, list[tuple[Standard, Pair]]] = defaultdict(list)
        for pattern in self.recipe.dev_commits:
            standard = mixture.standards.get(code := pattern.partition("/")[0], mixture.own)
            for pair, kind in (
                it for path in find_files(mixture.corpora.folder, [pattern]) for it in read_commits(path)
            ):
                kinds[kind.partition("+")[0] if standard is mixture.own else code].append((standard, pair))
                kinds[CORRECTED].append((standard, Pair(pair.target, pair.target)))
        return {
            kind: group_by_length(
                self._examples(standard.label(pair) for standard, pair in pairs[:_DEV_SENTENCES_OF_A_KIND]),
                self.recipe.batch_subwords,
                Random(0),
            )
            for kind, pairs in sorted(kinds.items())
        }

    def _examples(self, sentences: Iterable[Labelled]) -> list[Example]:
        return [make_example(sentence, self.inventory, self.subwords) for sentence in sentences]
