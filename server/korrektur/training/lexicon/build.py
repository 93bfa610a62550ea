"""Builds a speller from its recipe."""

import json
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import OSA, Indel

from korrektur.correctors.speller.vocabulary import Vocabulary
from korrektur.files import replacing
from korrektur.languages.language import Language, load_lexicon, load_splitter
from korrektur.runtime.manifests import SpellerManifest
from korrektur.training import corpora as files
from korrektur.training.lexicon.calibration import CalibrationRecipe, gather, write_calibration
from korrektur.training.lexicon.examples import corrected_words
from korrektur.training.lexicon.nynorsk.dictionary import read_nynorsk
from korrektur.training.lexicon.sources import read_bokmaal, read_english
from korrektur.training.lexicon.term_table import TermsRecipe, write_common_words, write_terms
from korrektur.training.lexicon.word_list import count_words, read_text, write_lexicon
from korrektur.training.recipes import Recipe, read_recipe
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import SLIPS_FILE, SlipModel
from korrektur.words.tokens import capitalize, plain, tokenize


class SlipsRecipe(Recipe):
    typos: str
    typo_separator: str
    learner_pairs: list[str] = []
    held_out_percent: int = 0
    writer_pairs: list[str] = []
    writers_held_out_percent: int = 0


class SpellerRecipe(SlipsRecipe):
    edited_text: list[str]
    subtitle_counts: str = ""
    terms: TermsRecipe | None = None
    calibration: CalibrationRecipe | None = None


def build_speller(manifest: SpellerManifest, corpora: Path) -> None:
    """Write the speller's files into the manifest's folder."""
    recipe = read_recipe(manifest.folder, SlipsRecipe if manifest.words_of else SpellerRecipe)
    typos = read_typos(recipe, corpora)
    if isinstance(recipe, SpellerRecipe):
        misspelled = {written for written, _ in typos}
        _write_words(manifest, recipe, corpora, misspelled)
        if recipe.terms:
            # A list that the calibration learns from would give its answers away.
            is_learned = recipe.calibration and recipe.calibration.listed_typos
            write_terms(manifest, recipe.terms, corpora, load_lexicon(manifest), set() if is_learned else misspelled)
        elif manifest.web_counts_of:
            write_common_words(manifest, load_lexicon(manifest).entries())
    fit_speller(manifest, recipe, corpora, typos)


def read_typos(recipe: SlipsRecipe, corpora: Path) -> list[tuple[str, str]]:
    lines = (line for path in files.find_files(corpora, [recipe.typos]) for line in files.read_lines(path))
    rows = (line.split(recipe.typo_separator) for line in lines)
    return [(row[0].strip(), row[1].split(",")[0].strip()) for row in rows if len(row) > 1]


def fit_speller(manifest: SpellerManifest, recipe: SlipsRecipe, corpora: Path, typos: list[tuple[str, str]]) -> None:
    """Count the slips and fit the calibration, for a speller that has its words and terms."""
    lexicon = load_lexicon(manifest)
    splitter = load_splitter(manifest.language, lexicon)

    def pairs(patterns: list[str], held_out_percent: int) -> Iterator[files.Pair]:
        for path in files.find_files(corpora, patterns):
            yield from (it for it in files.read_pairs(path, splitter) if not files.is_held_out(it, held_out_percent))

    loans = Language(manifest.borrows_from).lexicon if manifest.borrows_from else None
    vocabulary = Vocabulary(manifest, lexicon, loans)
    corrected = list(corrected_words(pairs(recipe.writer_pairs, recipe.writers_held_out_percent), vocabulary))
    misspellings = [*typos, *((it.occurrence.part.lower(), it.meant) for it in corrected)]
    if isinstance(recipe, SpellerRecipe) and recipe.calibration:
        # Spellers for commercial use share the calibration, so it is fitted before any learner's slip is counted.
        slips = SlipModel.learn(misspellings)
        gathered = gather(recipe.calibration, corpora, vocabulary, slips, corrected, typos)
        write_calibration(recipe.calibration, gathered, vocabulary, slips)
    for pair in pairs(recipe.learner_pairs, recipe.held_out_percent):
        misspellings += _misspellings(pair, lexicon)
    table = json.dumps(SlipModel.learn(misspellings).costs, ensure_ascii=False, separators=(",", ":"))
    with replacing(manifest.folder / SLIPS_FILE) as draft:
        draft.write_text(table, encoding="utf-8")


def _write_words(manifest: SpellerManifest, recipe: SpellerRecipe, corpora: Path, misspelled: set[str]) -> None:
    counts = count_words(read_text(corpora, recipe.edited_text))
    if manifest.language == "nn":
        dictionary = read_nynorsk(corpora, counts)
    else:
        dictionary = (read_english if manifest.language == "en" else read_bokmaal)(corpora)
    if recipe.subtitle_counts:
        subtitles = (line.split() for line in files.read_lines(corpora / recipe.subtitle_counts))
        for lower, count in subtitles:
            dictionary.counts[max(lower, capitalize(lower), key=counts.__getitem__)] = int(count)
    write_lexicon(manifest.folder, lambda: load_lexicon(manifest), dictionary, counts, misspelled | dictionary.barred)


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
