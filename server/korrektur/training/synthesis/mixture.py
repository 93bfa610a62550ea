"""Draws the sentence pairs of a training stage from real, synthetic and correct text."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from random import Random

from korrektur.errors import KorrekturError
from korrektur.languages.language import load_lexicon, load_splitter
from korrektur.languages.sentences import SentenceSplitter
from korrektur.runtime.manifests import TaggerManifest
from korrektur.training import corpora as files
from korrektur.training.corpora import Pair
from korrektur.training.recipes import read_recipe
from korrektur.training.synthesis import styles
from korrektur.training.synthesis.commits import Commit, is_correction, read_commits, with_stand_ins
from korrektur.training.synthesis.fluent import FluentNoise
from korrektur.training.synthesis.noise import Noise
from korrektur.training.synthesis.stages import Source
from korrektur.training.synthesis.statistics import ErrorStatistics, slot_of
from korrektur.training.tagger.labels import Labelled, label
from korrektur.training.tagger.recipe import Reserved, TaggerRecipe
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

    def __init__(
        self, folder: Path, splitter: SentenceSplitter, held_out_percent: int, reserved: Reserved | None = None
    ) -> None:
        self.folder = folder
        self.splitter = splitter
        self._held_out_percent = held_out_percent
        self._reserved = dict.fromkeys(files.find_files(folder, reserved.files), reserved.percent) if reserved else {}
        self._read = cache(self._unreserved_pairs)

    def pairs(self, patterns: list[str], *, held_out: bool = False) -> list[Pair]:
        """Only a corpus with a development part of its own is split; its files have "dev" in their names."""
        return [
            pair
            for path in files.find_files(self.folder, patterns)
            for pair in self._read(path)
            if held_out == ("dev" in path.name and files.is_held_out(pair, self._held_out_percent))
        ]

    def commits(self, path: Path) -> Iterator[Commit]:
        return read_commits(path, self._reserved.get(path, 0))

    def reserved_sentences(self, patterns: list[str]) -> set[str]:
        """The corrected side of the reserved pairs, if the files are split with them, since those hold it too."""
        if self._reserved.keys().isdisjoint(files.find_files(self.folder, patterns)):
            return set()
        tables = ((path, percent) for path, percent in self._reserved.items() if ".tsv" in path.suffixes)
        return {
            plain(with_stand_ins(pair.target))
            for path, percent in tables
            for pair in files.read_pairs(path, self.splitter)
            if files.is_held_out(pair, percent)
        }

    def _unreserved_pairs(self, path: Path) -> list[Pair]:
        percent = self._reserved.get(path, 0)
        return [pair for pair in files.read_pairs(path, self.splitter) if not files.is_held_out(pair, percent)]


class Mixture:
    def __init__(self, tagger: TaggerManifest, corpora: Path) -> None:
        """Whatever trains on a tagger's sentences shares its errors, and holds the same sentences out."""
        self.recipe = recipe = read_recipe(tagger.folder, TaggerRecipe)
        speller = tagger.its_speller()
        self.lexicon = lexicon = load_lexicon(speller)
        splitter = load_splitter(tagger.language, lexicon)
        self.corpora = Corpora(corpora, splitter, recipe.held_out_percent, recipe.reserved)
        self.learner_sentences = [label(pair, lexicon) for pair in self.corpora.pairs(recipe.noise.learner_pairs)]
        statistics = ErrorStatistics(self.learner_sentences, lexicon)
        self._noise = Noise(recipe.noise, statistics, SlipModel.load(speller.folder), lexicon, speller.letters)
        self._letters = speller.letters
        self._corrections_in = cache(self._read_corrections)

    def stage(self, number: int) -> tuple[list[tuple[Pair, Source]], Random]:
        """The tagger's pairs for a stage, and the generator that drew them."""
        random = Random(f"{self.recipe.seed} {number}")
        return [(pair, it) for it in self.recipe.stages[number].sources for pair in self.draw(it, random)], random

    def draw(self, source: Source, random: Random) -> list[Pair]:
        streams = {"real": self._real, "commits": self._commits, "fragments": self._fragments}
        return list(islice(streams.get(source.kind, self._synthetic)(source, random), source.count))

    @cached_property
    def _fluent(self) -> FluentNoise:
        recipe = self.recipe.fluent
        assert recipe, "the recipe has checked that"
        commits = [sentence for _, sentence in self._corrections(recipe.commits)]
        return FluentNoise(recipe, commits, self._noise, self.lexicon, self._letters)

    def _corrections(self, patterns: list[str]) -> list[tuple[Commit, Labelled]]:
        return [it for path in files.find_files(self.corpora.folder, patterns) for it in self._corrections_in(path)]

    def _read_corrections(self, path: Path) -> list[tuple[Commit, Labelled]]:
        labelled = ((commit, label(commit.pair, self.lexicon)) for commit in self.corpora.commits(path))
        return [(commit, sentence) for commit, sentence in labelled if is_correction(sentence, self.lexicon)]

    def _commits(self, source: Source, random: Random) -> Iterator[Pair]:
        commits = [
            commit
            for commit, sentence in self._corrections(source.files)
            if len(sentence.tokens) <= source.most_tokens and source.shares.get(commit.kind, 1) > 0
        ]
        while commits:
            for (wrong, right), kind in random.sample(commits, len(commits)):
                if random.random() < source.shares.get(kind, 1):
                    yield Pair(self._with_errors(wrong, source, random), right)

    def _real(self, source: Source, random: Random) -> Iterator[Pair]:
        pairs = self.corpora.pairs(source.files)
        pairs = [pair for pair in pairs if not (source.well_spelled and self._has_unknown_word(pair.target))]
        while pairs:
            for pair in random.sample(pairs, len(pairs)):
                if pair.source != pair.target or random.random() < source.correct_share:
                    # Fresh errors on top keep a second reading of a sentence from being a repeat.
                    noisy = self._noise.corrupt(pair.source, source.density, random) if source.density else pair.source
                    yield Pair(self._with_slips(noisy, source, random), pair.target)

    def _synthetic(self, source: Source, random: Random) -> Iterator[Pair]:
        paragraphs = sorted({pair.target for pair in self.corpora.pairs(source.files)})
        reserved = self.corpora.reserved_sentences(source.files)
        while paragraphs:
            found = 0
            for paragraph in (plain(with_stand_ins(it)) for it in random.sample(paragraphs, len(paragraphs))):
                for start, end in self.corpora.splitter.split(paragraph):
                    target = paragraph[start:end]
                    if target not in reserved and self._is_usable(target, source):
                        found += 1
                        if random.random() < _STAND_IN_SHARE:
                            target = self._with_stand_in(target, random)
                        yield self._styled(target, source, random)
            if not found:
                raise KorrekturError(f"{', '.join(source.files)}: no sentence suits the recipe's source")

    def _styled(self, sentence: str, source: Source, random: Random) -> Pair:
        if source.style == "sentence":
            return Pair(self._corrupted(sentence, source, random), sentence)
        right = styles.terse(sentence, random)
        pair = Pair(self._with_errors(right, source, random), right)
        return Pair(*(styles.title_case(side, self.lexicon) for side in pair)) if source.style == "title" else pair

    def _with_errors(self, text: str, source: Source, random: Random) -> str:
        text = self._with_slips(text, source, random)
        return self._noise.corrupt(text, source.density, random, boost=source.boost) if source.density else text

    def _with_slips(self, text: str, source: Source, random: Random) -> str:
        if not source.slips:
            return text
        return self._fluent.corrupt(text, source.slips, random, is_terse=source.style != "sentence")

    def _corrupted(self, text: str, source: Source, random: Random) -> str:
        text = self._with_errors(text, source, random)
        if not source.density:
            return text
        if random.random() < _LOWER_START_SHARE:
            text = text[:1].lower() + text[1:]
        return text.removesuffix(".") if random.random() < _NO_STOP_SHARE else text

    def _is_usable(self, sentence: str, source: Source) -> bool:
        tokens = tokenize(sentence)
        if not _FEWEST_TOKENS <= len(tokens) <= source.most_tokens or not (
            sentence[0].isupper() or sentence[0] == STAND_IN
        ):
            return False
        if not re.search(source.matching, sentence, re.IGNORECASE):
            return False
        if source.style == "subject" and not styles.is_imperative(sentence, self.lexicon):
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
