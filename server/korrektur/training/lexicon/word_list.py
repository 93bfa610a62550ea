"""Chooses the words that a speller accepts, and writes the tries that `Lexicon` reads."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import marisa_trie

from korrektur.training.corpora import find_files, read_paragraphs
from korrektur.training.lexicon.sources import Dictionary
from korrektur.training.treebanks import read_trees
from korrektur.words import lexicon as lexicon_files
from korrektur.words import sister_forms
from korrektur.words.lexicon import Lexicon
from korrektur.words.slips import one_slip_away
from korrektur.words.tokens import Kind, capitalize, plain, tokenize

_SUBTITLE_WEIGHT = 0.3
_USES_OF_A_RARE_WORD = 2
_USES_OF_A_NEW_WORD = 4
_ZIPF_GAP_OF_A_TYPO = 1.3
_LEAST_CHANCE_OF_A_SLIP = 0.03


def read_text(corpora: Path, patterns: list[str]) -> Iterator[str]:
    """The paragraphs of text files, and the sentences of treebanks."""
    for path in find_files(corpora, patterns):
        if ".conllu" in path.suffixes:
            yield from (" ".join(word.text for word in tree) for tree in read_trees(path))
        else:
            yield from read_paragraphs(path)


def count_words(paragraphs: Iterable[str]) -> Counter[str]:
    """Capitalized words count only where no sentence or quotation starts."""
    counts: Counter[str] = Counter()
    for paragraph in paragraphs:
        follows_word = False
        for token in tokenize(plain(paragraph)):
            if token.kind is Kind.WORD and (follows_word or token.text.islower()):
                counts[token.text] += 1
            follows_word = token.kind is Kind.WORD or token.text == ","
    return counts


def write_lexicon(
    folder: Path,
    load: Callable[[], Lexicon],
    dictionary: Dictionary,
    counts: Counter[str],
    typos: set[str],
) -> None:
    forms = dictionary.forms
    save_trie(marisa_trie.Trie("\t".join(row) for row in forms), folder / lexicon_files.FORMS_FILE)
    paradigms = marisa_trie.Trie(f"{lemma}\t{slot}\t{form}" for form, lemma, slot in forms)
    save_trie(paradigms, folder / lexicon_files.PARADIGMS_FILE)

    zipf = _frequencies(counts, dictionary.counts)
    seen = {word for word in dictionary.rare_words if counts[word] >= _USES_OF_A_RARE_WORD}
    words = dictionary.words | (seen - typos)
    _save_words(words, zipf, folder)
    lexicon = load()
    letters = "".join(letter for letter, _ in Counter("".join(counts).lower()).most_common(30))

    def belongs(word: str) -> bool:
        if counts[word] < _USES_OF_A_RARE_WORD or word in words or word.lower() in typos:
            return False
        if not word.islower():
            return counts[word] >= max(_USES_OF_A_NEW_WORD, counts[word.lower()])
        if counts[capitalize(word)] > counts[word] and not lexicon.accepts(word):
            return False
        if counts[word] < _USES_OF_A_NEW_WORD and not lexicon.accepts(word):
            return False
        likely_meant = zipf[word] + _ZIPF_GAP_OF_A_TYPO
        return all(zipf.get(near, 0) < likely_meant for near in one_slip_away(word, letters) & words)

    _save_words(words | set(filter(belongs, counts)), zipf, folder)
    if dictionary.sister_forms:
        lexicon = load()
        slips = {
            word: it
            for word, it in dictionary.sister_forms.items()
            if word not in lexicon or it.slip_chance(lexicon.zipf(word)) >= _LEAST_CHANCE_OF_A_SLIP
        }
        save_trie(sister_forms.packed(slips), folder / sister_forms.SISTER_FORMS_FILE)


def _frequencies(counts: Counter[str], subtitle_counts: Counter[str]) -> dict[str, float]:
    total, subtitle_total = counts.total(), subtitle_counts.total()
    shares = {word: (1 - _SUBTITLE_WEIGHT) * count / total for word, count in counts.items()}
    for word, count in subtitle_counts.items():
        shares[word] = shares.get(word, 0) + _SUBTITLE_WEIGHT * count / subtitle_total
    return {word: max(0, math.log10(share) + 9) for word, share in shares.items() if share}


def _save_words(words: set[str], zipf: dict[str, float], folder: Path) -> None:
    steps = ((word, bytes([round(zipf.get(word, 0) * lexicon_files.ZIPF_STEPS)])) for word in words)
    save_trie(marisa_trie.BytesTrie(steps), folder / lexicon_files.WORDS_FILE)


def save_trie(trie: marisa_trie.Trie, path: Path) -> None:
    # A new file, since the old one may be memory-mapped.
    draft = path.with_suffix(".partial")
    trie.save(str(draft))
    draft.replace(path)
