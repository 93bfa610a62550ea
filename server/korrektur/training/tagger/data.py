"""Everything that a tagger's training reads, ready as batches."""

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
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.tagger.batches import Example, group_by_length, make_example
from korrektur.training.tagger.labels import label
from korrektur.training.tagger.preparation import choose_inventory, choose_pieces
from korrektur.training.tagger.start import Start

_DEV_SENTENCES = 800


class TrainingData:
    """The same recipe and corpora always give the same batches, which lets training resume."""

    def __init__(self, manifest: TaggerManifest, corpora: Path, tokenizer_file: Path, start: Start | None) -> None:
        self._mixture = mixture = Mixture(manifest, corpora)
        self._drawn = lru_cache(1)(mixture.stage)
        self.recipe = mixture.recipe
        self._lexicon = mixture.lexicon
        self.inventory, self.pieces = (start.inventory, start.pieces) if start else self._choose(tokenizer_file)
        self.subwords = Subwords(read_tokenizer(tokenizer_file, self.pieces))

    def _choose(self, tokenizer_file: Path) -> tuple[Inventory, NDArray[Any] | None]:
        examples = self._mixture.learner_sentences or [label(pair, self._lexicon) for pair, _ in self._drawn(0)[0]]
        inventory = choose_inventory(examples, self._lexicon, self.recipe.vocabulary_size)
        if not self.recipe.subword_text:
            return inventory, None
        lines = (side for pair in self._mixture.corpora.pairs(self.recipe.subword_text) for side in pair)
        return inventory, choose_pieces(tokenizer_file, lines, inventory)

    def stage(self, number: int, mine: Callable[[list[list[Example]]], list[Example]]) -> list[list[Example]]:
        """`mine` picks the hard ones among the sentences of the `alarms` sources."""
        drawn, random = self._drawn(number)
        plain, suspects = (
            self._examples(pair for pair, source in drawn if (source.kind == "alarms") == is_mined)
            for is_mined in (False, True)
        )
        alarms = mine(group_by_length(suspects, self.recipe.batch_subwords, Random(number)))
        return group_by_length(plain + alarms, self.recipe.batch_subwords, random)

    def dev(self) -> list[list[Example]]:
        random = Random(self.recipe.seed)
        pairs = self._mixture.corpora.pairs(self.recipe.dev, held_out=True)
        pairs += (pair for source in self.recipe.dev_sources for pair in self._mixture.draw(source, random))
        if not pairs:
            raise KorrekturError("the recipe has no `dev` or `dev_sources` sentences, which quantization needs")
        examples = self._examples(random.sample(pairs, min(len(pairs), _DEV_SENTENCES)))
        return group_by_length(examples, self.recipe.batch_subwords, random)

    def _examples(self, pairs: Iterable[Pair]) -> list[Example]:
        return [make_example(label(pair, self._lexicon), self.inventory, self.subwords) for pair in pairs]
