"""Draws the sentence pairs of a training stage from real, synthetic and correct text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from korrektur.languages.language import load_lexicon, load_splitter
from korrektur.languages.sentences import SentenceSplitter
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training import corpora as files
from korrektur.training.corpora import Pair
from korrektur.training.recipes import read_recipe
from korrektur.training.synthesis.noise import Noise
from korrektur.training.synthesis.stages import Source
from korrektur.training.synthesis.statistics import ErrorStatistics, slot_of
from korrektur.training.tagger.labels import label
from korrektur.training.tagger.recipe import TaggerRecipe
from korrektur.training.treebanks import TreeWord, read_trees
from korrektur.words.slips import SlipModel
from korrektur.words.tokens import SENTENCE_ENDS, STAND_IN, Kind, capitalize, plain, tokenize

_FEWEST_TOKENS = 4
_FRAGMENT_WORDS = range(1, 9)
_STAND_IN_SHARE = 0.08
_LOWER_START_SHARE = 0.008
_NO_STOP_SHARE = 0.008


class Corpora:
    """The training part and the held-out part of the files that a recipe names."""

    def __init__(self, folder: Path, splitter: SentenceSplitter, held_out_percent: int) -> None:
        self.folder = folder
        self.splitter = splitter
        self._held_out_percent = held_out_percent
        self._read = cache(lambda path: files.read_pairs(path, splitter))

    def pairs(self, patterns: list[str], *, held_out: bool = False) -> list[Pair]:
        """Only a corpus with a development part of its own is split; its files have "dev" in their names."""
        return [
            pair
            for path in files.find_files(self.folder, patterns)
            for pair in self._read(path)
            if held_out == ("dev" in path.name and files.is_held_out(pair, self._held_out_percent))
        ]


class Mixture:
    def __init__(self, tagger: TaggerManifest, corpora: Path) -> None:
        """Whatever trains on a tagger's sentences shares its errors, and holds the same sentences out."""
        self.recipe = recipe = read_recipe(tagger.folder, TaggerRecipe)
        speller = tagger.its_speller()
        self.lexicon = lexicon = load_lexicon(speller)
        self.corpora = Corpora(corpora, load_splitter(tagger.language, lexicon), recipe.held_out_percent)
        self.learner_sentences = [label(pair, lexicon) for pair in self.corpora.pairs(recipe.noise.learner_pairs)]
        statistics = ErrorStatistics(self.learner_sentences, lexicon)
        self._noise = Noise(recipe.noise, statistics, SlipModel.load(speller.folder), lexicon, speller.letters)

    def stage(self, number: int) -> tuple[list[tuple[Pair, Source]], Random]:
        """The tagger's pairs for a stage, and the generator that drew them."""
        random = Random(f"{self.recipe.seed} {number}")
        return [(pair, it) for it in self.recipe.stages[number].sources for pair in self.draw(it, random)], random

    def draw(self, source: Source, random: Random) -> list[Pair]:
        stream = {"real": self._real, "fragments": self._fragments}.get(source.kind, self._synthetic)
        return list(islice(stream(source, random), source.count))

    def _real(self, source: Source, random: Random) -> Iterator[Pair]:
        pairs = self.corpora.pairs(source.files)
        pairs = [pair for pair in pairs if not (source.well_spelled and self._has_unknown_word(pair.target))]
        while pairs:
            for pair in random.sample(pairs, len(pairs)):
                if pair.source != pair.target or random.random() < source.correct_share:
                    # Fresh errors on top keep a second reading of a sentence from being a repeat.
                    noisy = self._noise.corrupt(pair.source, source.density, random) if source.density else pair.source
                    yield Pair(noisy, pair.target)

    def _synthetic(self, source: Source, random: Random) -> Iterator[Pair]:
        paragraphs = sorted({pair.target for pair in self.corpora.pairs(source.files)})
        while paragraphs:
            for paragraph in map(plain, random.sample(paragraphs, len(paragraphs))):
                for start, end in self.corpora.splitter.split(paragraph):
                    target = paragraph[start:end]
                    if self._is_usable(target, source):
                        if random.random() < _STAND_IN_SHARE:
                            target = self._with_stand_in(target, random)
                        yield Pair(self._corrupted(target, source, random), target)

    def _corrupted(self, text: str, source: Source, random: Random) -> str:
        if not source.density:
            return text
        text = self._noise.corrupt(text, source.density, random, boost=source.boost)
        if random.random() < _LOWER_START_SHARE:
            text = text[:1].lower() + text[1:]
        return text.removesuffix(".") if random.random() < _NO_STOP_SHARE else text

    def _is_usable(self, sentence: str, source: Source) -> bool:
        tokens = tokenize(sentence)
        if not _FEWEST_TOKENS <= len(tokens) <= source.most_tokens or not sentence[0].isupper():
            return False
        if not re.search(source.matching, sentence, re.IGNORECASE):
            return False
        is_mostly_words = sum(token.text.islower() for token in tokens) >= len(tokens) / 2
        is_whole = sentence.rstrip('")')[-1] in SENTENCE_ENDS | {":"}
        return is_mostly_words and is_whole and not (source.well_spelled and self._has_unknown_word(sentence))

    def _has_unknown_word(self, sentence: str) -> bool:
        words = (token.text for token in tokenize(plain(sentence)) if token.kind is Kind.WORD)
        return any(word.islower() and not self.lexicon.accepts(word) for word in words)

    def _with_stand_in(self, sentence: str, random: Random) -> str:
        tokens = tokenize(sentence)
        nouns = [
            token
            for token in tokens
            if token.text.isdigit()
            or (token.text.istitle() and token.start)
            or (slot_of(token.text, self.lexicon).startswith("noun") and self.lexicon.zipf(token.text) < 5.3)
        ]
        if not nouns:
            return sentence
        noun = random.choice(nouns)
        # Code also stands beside a noun, as in "the `sort` function".
        kept = " " + noun.text if noun.text.islower() and random.random() < 0.3 else ""
        return sentence[: noun.start] + STAND_IN + kept + sentence[noun.end :]

    def _fragments(self, source: Source, random: Random) -> Iterator[Pair]:
        paths = files.find_files(self.corpora.folder, source.files)
        phrases = sorted({phrase for path in paths for tree in read_trees(path) for phrase in _phrases(tree)})
        for phrase in random.sample(phrases, len(phrases)):
            if self._has_unknown_word(phrase):
                continue
            style = random.random()
            if style < source.title_case_share:
                phrase = " ".join(capitalize(word) if len(word) > 3 else word for word in phrase.split())
            target = capitalize(phrase) if style < 0.7 else phrase
            yield Pair(self._noise.corrupt(target, source.density, random, typos_only=True), target)


def _phrases(tree: list[TreeWord]) -> Iterator[str]:
    """Noun and verb phrases that read like headings, list items and table cells."""
    spans = [[index] for index in range(len(tree))]
    for index in range(len(tree)):
        ancestor = index
        while tree[ancestor].head != ancestor and len(spans[ancestor]) <= len(tree):
            ancestor = tree[ancestor].head
            spans[ancestor].append(index)
    for head, span in zip(tree, spans, strict=True):
        words = tree[min(span) : max(span) + 1]
        if head.pos not in ("NOUN", "VERB") or len(words) != len(span):
            continue
        while words and words[0].pos in ("ADP", "CCONJ", "SCONJ", "PUNCT", "PART", "DET"):
            words = words[1:]
        is_phrase = head.pos == "NOUN" or (words and words[0] is head)
        is_plain = all(word.text.isalnum() and "Typo" not in word.features for word in words)
        if is_phrase and is_plain and len(words) in _FRAGMENT_WORDS:
            yield " ".join(word.text for word in words)
