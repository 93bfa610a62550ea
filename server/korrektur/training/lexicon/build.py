"""Builds a speller from its recipe."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import OSA, Indel

from korrektur.languages.language import load_lexicon, load_splitter
from korrektur.runtime.manifests import SpellerManifest
from korrektur.training import corpora as files
from korrektur.training.lexicon.sources import READERS
from korrektur.training.lexicon.word_list import count_words, write_lexicon, write_sister_words
from korrektur.training.recipes import Recipe, read_recipe
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import SLIPS_FILE, SlipModel
from korrektur.words.tokens import plain, tokenize


class SlipsRecipe(Recipe):
    typos: str
    typo_separator: str
    learner_pairs: list[str] = []
    held_out_percent: int = 0


class SpellerRecipe(SlipsRecipe):
    edited_text: list[str]
    subtitle_counts: str
    sister_text: list[str] = []


def build_speller(manifest: SpellerManifest, corpora: Path) -> None:
    """Write the speller's files into the manifest's folder."""
    recipe = read_recipe(manifest.folder, SlipsRecipe if manifest.words_of else SpellerRecipe)
    lines = (line for path in files.find_files(corpora, [recipe.typos]) for line in files.read_lines(path))
    rows = (line.split(recipe.typo_separator) for line in lines)
    typos = [(row[0].strip(), row[1].split(",")[0].strip()) for row in rows if len(row) > 1]
    if isinstance(recipe, SpellerRecipe):
        _write_words(manifest, recipe, corpora, {written for written, _ in typos})

    lexicon = load_lexicon(manifest)
    splitter = load_splitter(manifest.language, lexicon)
    for path in files.find_files(corpora, recipe.learner_pairs):
        for pair in files.read_pairs(path, splitter):
            if not files.is_held_out(pair, recipe.held_out_percent):
                typos += _misspellings(pair, lexicon)
    slips = SlipModel.learn(pair for pair in typos if "".join(pair).isalpha())
    table = json.dumps(slips.costs, ensure_ascii=False, separators=(",", ":"))
    (manifest.folder / SLIPS_FILE).write_text(table, encoding="utf-8")


def _write_words(manifest: SpellerManifest, recipe: SpellerRecipe, corpora: Path, misspelled: set[str]) -> None:
    texts = files.find_files(corpora, recipe.edited_text)
    counts = count_words(line for path in texts for line in files.read_paragraphs(path))
    subtitles = (line.split() for line in files.read_lines(corpora / recipe.subtitle_counts))
    subtitle_counts = Counter({word: int(count) for word, count in subtitles})
    dictionary = READERS[manifest.language](corpora)
    write_lexicon(manifest.folder, lambda: load_lexicon(manifest), dictionary, counts, subtitle_counts, misspelled)
    if paths := files.find_files(corpora, recipe.sister_text):
        sister_counts = count_words(line for path in paths for line in files.read_paragraphs(path))
        write_sister_words(manifest.folder, sister_counts, counts)


def _misspellings(pair: files.Pair, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    source, target = ([token.text for token in tokenize(plain(side).lower())] for side in pair)
    kept = Indel.opcodes(source, target).as_matching_blocks()
    start = target_start = 0
    for block in kept:
        for written in source[start : block.a]:
            for meant in target[target_start : block.b]:
                is_near = OSA.distance(written, meant) <= 1 + len(meant) // 4
                if is_near and not lexicon.lists(written) and lexicon.accepts(meant):
                    yield written, meant
        start, target_start = block.a + block.size, block.b + block.size
