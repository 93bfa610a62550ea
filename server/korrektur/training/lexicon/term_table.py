"""Writes the tables of evidence that lie beside a speller's word list."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import marisa_trie
import wordfreq

from korrektur.files import replacing
from korrektur.runtime.manifests import SpellerManifest
from korrektur.training.corpora import find_files, read_lines
from korrektur.training.lexicon.term_lists import read_cspell, read_cspell_tries, read_scowl
from korrektur.training.lexicon.word_list import save_trie
from korrektur.training.recipes import Recipe
from korrektur.words import terms
from korrektur.words.inflection import stems
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import one_slip_away
from korrektur.words.terms import Entry, Source

_LEAST_ZIPF_OF_A_COMMON_WORD = 2.7
_MOST_ZIPF_OF_A_LISTED_TYPO = 3.3
_ZIPF_GAP_OF_A_TYPO = 1.3
_ZIPF_GAP_OF_A_DICTIONARY_TYPO = 2.0
_LONG_WORD = 9


class TermsRecipe(Recipe):
    least_web_zipf: float
    scowl_dictionary: list[int] = []
    scowl_rare: list[int] = []
    cspell_terms: list[str] = []
    cspell_code: list[str] = []
    cspell_names: list[str] = []
    cspell_witnesses: list[str] = []  # lists with many slips, which only second what another source has
    lemmas: list[str] = []  # those of the official norm


def write_terms(
    manifest: SpellerManifest, recipe: TermsRecipe, corpora: Path, lexicon: Lexicon, typos: set[str]
) -> None:
    shares = wordfreq.get_frequency_dict(manifest.language, "large")
    web = {word: wordfreq.freq_to_zipf(share) for word, share in shares.items() if _is_word(word)}
    lemmas = {line for path in find_files(corpora, recipe.lemmas) for line in read_lines(path)}
    sources: dict[str, Source] = {}
    found = [*_listed(recipe, manifest.folder), *((word, Source.DICTIONARY) for word in lemmas)]
    for word, source in [*found, *((word, Source.TYPO) for word in typos)]:
        if _is_word(lower := word.lower()) and not lexicon.lists(lower):
            sources[lower] = max(source, sources.get(lower, Source.NONE))
    for word in read_cspell_tries(recipe.cspell_witnesses):
        if sources.get(word) is Source.DICTIONARY:
            sources[word] = Source.TERM
        elif word in web and not lexicon.lists(word):
            sources.setdefault(word, Source.RARE)
    if lemmas:
        sources |= dict.fromkeys(_unconfirmed(manifest, lexicon, lemmas, web), Source.UNCONFIRMED)

    entries = {word: Entry(zipf=zipf) for word, zipf in web.items() if zipf >= recipe.least_web_zipf}
    for word, source in sources.items():
        # To save room, a stem stands for its forms, and the rarest words need the web's support.
        is_covered = any(sources.get(stem) == source for stem in stems(word, manifest.inflections) - {word})
        if word in web or source is Source.TYPO or not (is_covered or source in (Source.RARE, Source.NAME)):
            entries[word] = Entry(source, web.get(word, 0))
    trie, values = terms.packed(entries)
    save_trie(trie, manifest.folder / terms.TERMS_FILE)
    with replacing(manifest.folder / terms.TERM_VALUES_FILE) as draft:
        draft.write_bytes(values)
    listed = ((word, max(zipf, web.get(word, 0))) for word, zipf in lexicon.entries())
    write_common_words(manifest, (it for it in listed if sources.get(it[0]) is not Source.UNCONFIRMED))


def write_common_words(manifest: SpellerManifest, zipfs: Iterable[tuple[str, float]]) -> None:
    common = sorted(word for word, zipf in zipfs if zipf >= _LEAST_ZIPF_OF_A_COMMON_WORD)
    save_trie(marisa_trie.Trie(common), manifest.folder / terms.COMMON_WORDS_FILE)


def _is_word(text: str) -> bool:
    return text.replace("'", "").isalpha() and not text.endswith("'s") and max(text) < "ɐ"


def _listed(recipe: TermsRecipe, folder: Path) -> Iterator[tuple[str, Source]]:
    sizes = dict.fromkeys(recipe.scowl_dictionary, Source.DICTIONARY) | dict.fromkeys(recipe.scowl_rare, Source.RARE)
    yield from read_scowl(sizes)
    lists = {Source.TERM: recipe.cspell_terms, Source.CODE: recipe.cspell_code, Source.NAME: recipe.cspell_names}
    yield from read_cspell({package: source for source, packages in lists.items() for package in packages}, folder)


def _unconfirmed(manifest: SpellerManifest, lexicon: Lexicon, lemmas: set[str], web: dict[str, float]) -> Iterator[str]:
    """Listed words that look like slips, which were common enough to be counted or to get into a dictionary."""
    common = {word for word, zipf in web.items() if zipf >= _LEAST_ZIPF_OF_A_COMMON_WORD and word in lexicon}
    for word, zipf in web.items():
        if zipf > _MOST_ZIPF_OF_A_LISTED_TYPO or word not in lexicon:
            continue
        readings = set(lexicon.readings(word))
        is_regular = not lemmas.isdisjoint(stems(word, manifest.inflections))
        if is_regular and (readings or len(word) < _LONG_WORD):
            continue
        is_inflected = any(reading.lemma in lemmas for reading in readings)
        gap = _ZIPF_GAP_OF_A_DICTIONARY_TYPO if is_regular else _ZIPF_GAP_OF_A_TYPO
        for other in one_slip_away(word, manifest.letters) & common:
            # Another start or end is mostly another prefix or inflection.
            differs_inside = word[:1] == other[:1] and word[-2:] == other[-2:]
            is_same_form = not readings.isdisjoint(lexicon.readings(other))
            if differs_inside and web[other] >= zipf + gap and (is_same_form or not is_inflected):
                yield word
