"""Everything that a tagger's training reads, ready as batches."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from random import Random

from korrektur.encoder.base_model import read_tokenizer
from korrektur.encoder.subwords import Subwords
from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.mixture import Mixture
from korrektur.training.tagger.batches import Example, group_by_length, make_example
from korrektur.training.tagger.labels import label
from korrektur.training.tagger.preparation import choose_inventory, choose_pieces

_DEV_SENTENCES = 800


class TrainingData:
    """The same recipe and corpora always give the same batches, which lets training resume."""

    def __init__(self, manifest: TaggerManifest, corpora: Path, tokenizer_file: Path) -> None:
        self._mixture = mixture = Mixture(manifest, corpora)
        self._drawn = lru_cache(1)(mixture.stage)
        self.recipe = recipe = mixture.recipe
        self._lexicon = lexicon = mixture.lexicon
        examples = mixture.learner_sentences or [label(pair, lexicon) for pair, _ in self._drawn(0)[0]]
        self.inventory = choose_inventory(examples, lexicon, recipe.vocabulary_size)
        self.pieces = None
        if recipe.subword_text:
            lines = (side for pair in mixture.corpora.pairs(recipe.subword_text) for side in pair)
            self.pieces = choose_pieces(tokenizer_file, lines, self.inventory)
        self.subwords = Subwords(read_tokenizer(tokenizer_file, self.pieces))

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
