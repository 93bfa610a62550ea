"""Writes the derived rule files."""

import textwrap
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from pathlib import Path

from korrektur.correctors.rules.book import read_book
from korrektur.correctors.rules.labels import Labeller
from korrektur.files import replacing
from korrektur.languages.language import Language
from korrektur.runtime.manifests import builtin_folder
from korrektur.training.corpora import find_files, read_paragraphs
from korrektur.training.rules.compounds import (
    Spellings,
    closed_compounds,
    count_spellings,
    hyphenated_compounds,
    unhyphenated_compounds,
)
from korrektur.training.rules.word_classes import class_lists, count_classes
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind

# The Django manual and the held-out terms are left out: they measure false alarms.
EDITED_TEXT = [f"en/text/{name}*" for name in ("conv", "guide", "news", "repos", "tech-debian", "tech-p", "textbook")]

_TAGGED_ONE_IN = 4
_ALWAYS = 0.9
_BEFORE_NOUN = 0.8
_HEADING = "# Derived from edited text by `python -m korrektur.training.rules`, which overwrites this file.\n"


def write_lists(path: Path, lists: Mapping[str, Iterable[str]]) -> None:
    wrapped = {key: textwrap.fill(" ".join(words), 120, break_on_hyphens=False) for key, words in lists.items()}
    tables = "".join(f'{key} = """\n{words}"""\n' for key, words in wrapped.items())
    with replacing(path) as draft:
        draft.write_text(f"{_HEADING}\n[words]\n{tables}", encoding="utf-8")


def compound_lists(counts: Spellings, labeller: Labeller, lexicon: Lexicon) -> dict[str, list[str]]:
    def has(word: str, condition: str) -> bool:
        return labeller.condition(condition).holds(labeller.labels(word, Kind.WORD))

    def can_stand_apart(pair: str) -> bool:
        first, second = pair.split()
        is_phrase = has(first, "@function&!@first-half") or has(second, "@function|@suffix")
        return is_phrase or has(first + second, "@also-open")

    def is_compound(phrase: str) -> bool:
        words = phrase.split()
        has_particle = len(words) == 2 and (has(words[0], "@function&!well") or has(words[1], "@function"))
        return not (has_particle or has(words[0], "@ly") or has("-".join(words), "@also-open"))

    anywhere = filter(is_compound, hyphenated_compounds(counts, counts.anywhere, _ALWAYS))
    always = [
        it for it in anywhere if counts.before_noun[it.replace(" ", "-")] < counts.anywhere[it.replace(" ", "-")] / 2
    ]
    modifiers = filter(is_compound, hyphenated_compounds(counts, counts.before_noun, _BEFORE_NOUN))
    lists = {
        "closed-compound": closed_compounds(counts, lexicon, can_stand_apart),
        "hyphenated-compound": always,
        "hyphenated-modifier": (it for it in modifiers if it not in always),
    }
    pairs = {name: [phrase.replace(" ", "+") for phrase in phrases] for name, phrases in lists.items()}
    unhyphenated = [it for it in unhyphenated_compounds(counts, lexicon) if not has(it, "@also-open")]
    return {**pairs, "needless-hyphen": unhyphenated}


def derive(corpora: Path, folder: Path) -> None:
    """The folder's other rule files say which words are function words, and which compounds are right either way."""
    files = find_files(corpora, EDITED_TEXT)
    lexicon = Language("en").lexicon
    sample = (text for path in files for text in islice(read_paragraphs(path), 0, None, _TAGGED_ONE_IN))
    classes = count_classes(sample, builtin_folder() / "en-parser")
    write_lists(folder / "derived-classes.rules.toml", class_lists(classes, lexicon))
    labeller = Labeller(read_book(folder), lexicon)
    is_noun = cache(lambda word: "@noun" in labeller.labels(word, Kind.WORD))
    counts = count_spellings(map(read_paragraphs, files), is_noun)
    write_lists(folder / "derived-compounds.rules.toml", compound_lists(counts, labeller, lexicon))
