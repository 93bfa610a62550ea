"""Everything that a tagger's training reads, ready as batches."""

from pathlib import Path
from random import Random

from korrektur.encoder.base_model import read_tokenizer
from korrektur.encoder.subwords import Subwords
from korrektur.languages.language import load_lexicon, load_splitter
from korrektur.runtime.manifests import SpellerManifest
from korrektur.training.corpora import Pair
from korrektur.training.synthesis.mixture import Corpora, Mixture
from korrektur.training.tagger.batches import Example, group_by_length, make_example
from korrektur.training.tagger.labels import label
from korrektur.training.tagger.preparation import choose_inventory, choose_pieces
from korrektur.training.tagger.recipe import TaggerRecipe

_DEV_SENTENCES = 800


class TrainingData:
    """The same recipe and corpora always give the same batches, which lets training resume."""

    def __init__(self, recipe: TaggerRecipe, speller: SpellerManifest, corpora: Path, tokenizer_file: Path) -> None:
        self._recipe = recipe
        self._lexicon = lexicon = load_lexicon(speller)
        self._corpora = Corpora(corpora, load_splitter(speller.language, lexicon), recipe.held_out_percent)
        self.mixture = Mixture(self._corpora, recipe.noise, speller, lexicon)
        self.inventory = choose_inventory(self.mixture.learner_sentences, lexicon, recipe.vocabulary_size)
        self.pieces = None
        if recipe.subword_text:
            lines = (side for pair in self._corpora.pairs(recipe.subword_text) for side in pair)
            self.pieces = choose_pieces(tokenizer_file, lines, self.inventory)
        self.subwords = Subwords(read_tokenizer(tokenizer_file, self.pieces))

    def stage(self, number: int) -> list[list[Example]]:
        random = Random(f"{self._recipe.seed} {number}")
        sources = self._recipe.stages[number].sources
        return self._groups([pair for source in sources for pair in self.mixture.draw(source, random)], random)

    def dev(self) -> list[list[Example]]:
        random = Random(self._recipe.seed)
        pairs = self._corpora.pairs(self._recipe.dev, held_out=True)
        return self._groups(random.sample(pairs, min(len(pairs), _DEV_SENTENCES)), random)

    def _groups(self, pairs: list[Pair], random: Random) -> list[list[Example]]:
        examples = (make_example(label(pair, self._lexicon), self.inventory, self.subwords) for pair in pairs)
        return group_by_length(examples, self._recipe.batch_subwords, random)
