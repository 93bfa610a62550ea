"""Draws the sentence pairs of a training stage from real, synthetic and correct text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random

from korrektur.errors import KorrekturError
from korrektur.runtime.manifests import SpellerManifest, TaggerManifest, builtin_manifest
from korrektur.training import corpora as files
from korrektur.training.corpora import Pair
from korrektur.training.recipes import read_recipe
from korrektur.training.synthesis import styles
from korrektur.training.synthesis.commas.places import Punctuated
from korrektur.training.synthesis.commas.trees import punctuate
from korrektur.training.synthesis.commits import Commit, is_correction, with_stand_ins
from korrektur.training.synthesis.corpora import Corpora
from korrektur.training.synthesis.fluent import FluentNoise
from korrektur.training.synthesis.noise import Noise
from korrektur.training.synthesis.norm import read_norm
from korrektur.training.synthesis.stages import Source
from korrektur.training.synthesis.standard import Standard
from korrektur.training.synthesis.statistics import ErrorStatistics
from korrektur.training.tagger.labels import Labelled, label
from korrektur.training.tagger.norm_labels import label_foreign
from korrektur.training.tagger.recipe import TaggerRecipe
from korrektur.training.treebanks import read_trees
from korrektur.words.slips import SlipModel
from korrektur.words.tokens import SENTENCE_ENDS, STAND_IN, capitalize, plain, tokenize

_FEWEST_TOKENS = 4
_STAND_IN_SHARE = 0.08
_LOWER_START_SHARE = 0.008
_NO_STOP_SHARE = 0.008
_LETTERS = re.compile(r"\w+")


class Mixture:
    def __init__(self, tagger: TaggerManifest, corpora: Path) -> None:
        """Whatever trains on a tagger's sentences shares its errors, and holds the same sentences out."""
        self.recipe = recipe = read_recipe(tagger.folder, TaggerRecipe)
        speller = tagger.its_speller()
        self.own = own = Standard(speller, read_norm(tagger.language) if recipe.standards else None)
        self.standards = {tagger.language: own} | {
            code: Standard(builtin_manifest(f"{code}-speller", SpellerManifest), read_norm(code))
            for code in recipe.standards
            if code != tagger.language
        }
        self.lexicon = own.lexicon
        self.corpora = Corpora(corpora, own.splitter, recipe.held_out_percent, recipe.reserved)
        learner_pairs = self.corpora.pairs(recipe.noise.learner_pairs) if recipe.noise else []
        self.learner_sentences = [label(pair, own.lexicon) for pair in learner_pairs]
        self._slip_model = SlipModel.load(speller.folder)
        self._noise = cache(self._make_noise)
        self._corrections_in = cache(self._read_corrections)
        self._treebank = cache(lambda path: [punctuate(tree) for tree in read_trees(path)])

    def stage(self, number: int) -> tuple[list[tuple[Pair, Source]], Random]:
        """The tagger's pairs for a stage, and the generator that drew them."""
        random = Random(f"{self.recipe.seed} {number}")
        return [(pair, it) for it in self.recipe.stages[number].sources for pair in self.draw(it, random)], random

    def draw(self, source: Source, random: Random, *, reserved: bool = False) -> list[Pair]:
        """With `reserved`, a synthetic source has only the reserved part of a file that the tagger trains on."""
        if source.needs_norm and not self.standard(source).norm:
            raise KorrekturError(f"{', '.join(source.files)}: the source needs a tagger's recipe with `standards`")
        streams = {"real": self._real, "commits": self._commits, "fragments": self._fragments, "treebank": self._trees}
        pairs = streams[source.kind](source, random) if source.kind in streams else None
        return list(islice(pairs or self._synthetic(source, random, reserved), source.count))

    def label(self, pair: Pair, source: Source) -> Labelled:
        return label_foreign(pair, self.lexicon) if source.foreign else self.standard(source).label(pair)

    def standard(self, source: Source) -> Standard:
        if source.language and source.language not in self.standards:
            raise KorrekturError(f"a source is in {source.language}, which is not among the recipe's `standards`")
        return self.standards.get(source.language, self.own)

    def _make_noise(self, standard: Standard) -> Noise:
        """The recipe's own table and learners are for the tagger's language. The norm has the rest."""
        own = self.recipe.noise if standard is self.own else None
        recipe = own or read_norm(standard.speller.language).noise
        statistics = ErrorStatistics(self.learner_sentences if own else [], standard.lexicon)
        return Noise(recipe, statistics, self._slip_model, standard.lexicon, standard.speller.letters)

    @cached_property
    def _fluent(self) -> FluentNoise:
        recipe = self.recipe.fluent
        assert recipe, "the recipe has checked that"
        commits = [sentence for _, sentence in self._corrections(recipe.commits)]
        return FluentNoise(recipe, commits, self._noise(self.own), self.lexicon, self.own.speller.letters)

    def _corrections(self, patterns: list[str]) -> list[tuple[Commit, Labelled]]:
        return [it for path in files.find_files(self.corpora.folder, patterns) for it in self._corrections_in(path)]

    def _read_corrections(self, path: Path) -> list[tuple[Commit, Labelled]]:
        labelled = ((commit, label(commit.pair, self.lexicon)) for commit in self.corpora.commits(path))
        return [(commit, sentence) for commit, sentence in labelled if is_correction(sentence, self.lexicon)]

    def _commits(self, source: Source, random: Random) -> Iterator[Pair]:
        commits = [
            commit
            for commit, sentence in self._corrections(source.files)
            if len(sentence.tokens) <= source.most_tokens
            and source.shares.get(commit.kind, 1) > 0
            and self.own.punctuated(commit.pair.target)
        ]
        while commits:
            for (wrong, right), kind in random.sample(commits, len(commits)):
                if random.random() < source.shares.get(kind, 1):
                    yield Pair(self._with_errors(wrong, source, random), right)

    def _real(self, source: Source, random: Random) -> Iterator[Pair]:
        standard, pairs = self.standard(source), self.corpora.pairs(source.files)
        pairs = [pair for pair in pairs if not (source.well_spelled and standard.has_unknown_word(pair.target))]
        while pairs:
            for pair in random.sample(pairs, len(pairs)):
                if pair.source != pair.target or random.random() < source.correct_share:
                    # Fresh errors on top keep a second reading of a sentence from being a repeat.
                    noisy = pair.source
                    if source.density:
                        noisy = self._noise(standard).corrupt(noisy, source.density, random)
                    yield Pair(self._with_slips(noisy, source, random), pair.target)

    def _synthetic(self, source: Source, random: Random, reserved: bool) -> Iterator[Pair]:
        standard = self.standard(source)
        pairs = self.corpora.reserved_pairs(source.files) if reserved else self.corpora.pairs(source.files)
        paragraphs = sorted({pair.target for pair in pairs})
        left_out = set() if reserved else self.corpora.reserved_sentences(source.files)
        while paragraphs:
            found = 0
            shuffled = random.sample(paragraphs, len(paragraphs))
            read = self._by_confusable if source.confusables else self._sentences
            for target in (it for it in read(shuffled, source) if it not in left_out):
                if not (sentence := standard.punctuated(target)):
                    continue
                if _is_passed_over(sentence, source, random):
                    found += source.correct_share > 0
                    continue
                if standard.breaks_rule(target):
                    continue
                found += 1
                if source.terms and random.random() < source.terms:
                    sentence = standard.punctuated(standard.compounds.with_term(target, random)) or sentence
                elif random.random() < _STAND_IN_SHARE:
                    sentence = standard.punctuated(standard.with_stand_in(target, random)) or sentence
                yield self._styled(sentence, source, random)
            if not found:
                raise _unsuited(source)

    def _sentences(self, paragraphs: list[str], source: Source) -> Iterator[str]:
        for paragraph in (plain(with_stand_ins(it)) for it in paragraphs):
            sentences = (paragraph[start:end] for start, end in self.standard(source).splitter.split(paragraph))
            yield from (it for it in sentences if self._is_usable(it, source))

    def _by_confusable(self, paragraphs: list[str], source: Source) -> Iterator[str]:
        phrases = self.standard(source).native.confusable_words()
        wanted = {word for phrase in phrases for word in phrase.split()}
        having = defaultdict(list)
        for paragraph in paragraphs:
            for word in wanted.intersection(_LETTERS.findall(paragraph.lower())):
                having[word].append(paragraph)

        def sentences(phrase: str) -> Iterator[str]:
            own = [it for it in min((having[word] for word in phrase.split()), key=len) if phrase in it.lower()]
            return self._sentences(own, source.model_copy(update={"matching": rf"(?=.*\b{phrase}\b){source.matching}"}))

        return filter(None, chain.from_iterable(zip_longest(*map(sentences, phrases))))

    def _trees(self, source: Source, random: Random) -> Iterator[Pair]:
        paths = files.find_files(self.corpora.folder, source.files)
        sentences = [sentence for path in paths for sentence in self._treebank(path)]
        while True:
            found = False
            for sentence in random.sample(sentences, len(sentences)):
                text = sentence.text.lstrip('– "')
                if _is_passed_over(sentence, source, random):
                    found = found or (source.correct_share > 0 and self._is_usable(text, source))
                elif self._is_usable(text, source) and not self.standard(source).breaks_rule(text):
                    found = True
                    yield self._styled(sentence, source, random)
            if not found:
                raise _unsuited(source)

    def _styled(self, sentence: Punctuated, source: Source, random: Random) -> Pair:
        if source.style == "sentence":
            text = sentence.miswritten(source.commas, random) if source.commas else sentence.text
            return Pair(self._corrupted(text, source, random), sentence.text)
        right = styles.terse(sentence.text, random)
        pair = Pair(self._with_errors(right, source, random), right)
        return Pair(*(styles.title_case(side, self.lexicon) for side in pair)) if source.style == "title" else pair

    def _with_errors(self, text: str, source: Source, random: Random) -> str:
        standard, wrong = self.standard(source), self._with_slips(text, source, random)
        if not source.density:
            return wrong
        spared = standard.spared_words(wrong, text)
        return self._noise(standard).corrupt(wrong, source.density, random, boost=source.boost, spared=spared)

    def _with_slips(self, text: str, source: Source, random: Random) -> str:
        if source.native:
            text = self.standard(source).native.corrupt(text, source.native, random)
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
        if not re.search(source.matching, sentence, re.IGNORECASE):
            return False
        standard, tokens = self.standard(source), tokenize(sentence)
        if not _FEWEST_TOKENS <= len(tokens) <= source.most_tokens or not (
            sentence[0].isupper() or sentence[0] == STAND_IN
        ):
            return False
        if source.style == "subject" and not styles.is_imperative(sentence, standard.lexicon):
            return False
        is_mostly_words = sum(token.text.islower() for token in tokens) >= len(tokens) / 2
        is_whole = sentence.rstrip('")')[-1] in SENTENCE_ENDS | {":"}
        return is_mostly_words and is_whole and not (source.well_spelled and standard.has_unknown_word(sentence))

    def _fragments(self, source: Source, random: Random) -> Iterator[Pair]:
        standard, paths = self.standard(source), files.find_files(self.corpora.folder, source.files)
        phrases = sorted({phrase for path in paths for tree in read_trees(path) for phrase in styles.phrases(tree)})
        for phrase in random.sample(phrases, len(phrases)):
            if standard.has_unknown_word(phrase):
                continue
            style = random.random()
            if style < source.title_case_share:
                phrase = " ".join(capitalize(word) if len(word) > 3 else word for word in phrase.split())
            target = capitalize(phrase) if style < 0.7 else phrase
            wrong = self._with_slips(target, source, random) if source.native else target
            noise, spared = self._noise(standard), standard.spared_words(wrong, target)
            yield Pair(noise.corrupt(wrong, source.density, random, typos_only=True, spared=spared), target)


def _is_passed_over(sentence: Punctuated, source: Source, random: Random) -> bool:
    return bool(source.commas) and not sentence.required and random.random() >= source.correct_share


def _unsuited(source: Source) -> KorrekturError:
    return KorrekturError(f"{', '.join(source.files)}: no sentence suits the recipe's source")
