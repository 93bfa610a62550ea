"""Reads each language's dictionaries into one shape."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from korrektur.errors import KorrekturError
from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.apertium import read_rows
from korrektur.words.sister_forms import SisterForm


@dataclass
class Dictionary:
    words: set[str] = field(default_factory=set)
    rare_words: set[str] = field(default_factory=set)  # listed only if edited text has them
    forms: set[tuple[str, str, str]] = field(default_factory=set)  # form, lemma, slot
    barred: set[str] = field(default_factory=set)  # never listed, however often edited text has them
    counts: Counter[str] = field(default_factory=Counter)  # beside edited text's, if there are no subtitles
    sister_forms: dict[str, SisterForm] = field(default_factory=dict)


SCOWL = Path("/usr/share/dict/scowl")
_LARGEST_SCOWL_SIZE = 70
_ENGLISH_VERB_SLOTS = {
    "V;NFIN": "verb.base",
    "V;3;SG;PRS": "verb.third",
    "V;PST": "verb.past",
    "V;V.PTCP;PST": "verb.participle",
    "V;V.PTCP;PRS": "verb.gerund",
}


def read_english(corpora: Path) -> Dictionary:
    if not SCOWL.is_dir():
        raise KorrekturError(f"{SCOWL}: no such folder; install Debian's scowl package")
    dictionary = Dictionary()
    words, forms = dictionary.words, dictionary.forms
    for path in SCOWL.iterdir():
        is_usual = int(path.suffix[1:]) <= _LARGEST_SCOWL_SIZE and "variant_3" not in path.name
        (words if is_usual else dictionary.rare_words).update(read_lines(path))

    for line in filter(None, read_lines(corpora / "lexicons/unimorph-eng-verbs.tsv.gz")):
        lemma, form, tags = line.split("\t")
        if lemma in words and form in words and tags in _ENGLISH_VERB_SLOTS:
            forms.add((form, lemma, _ENGLISH_VERB_SLOTS[tags]))

    irregular_plurals: dict[str, set[str]] = {}
    for line in read_lines(corpora / "treebanks/en_ewt-train.conllu.gz"):
        row = line.split("\t")
        if len(row) > 5 and row[4] == "NNS" and "Typo" not in row[5] and row[1] != row[2]:
            irregular_plurals.setdefault(row[2], set()).add(row[1])

    for word in words:
        if len(word) < 3 or not word.islower() or not word.isalpha():
            continue
        # SCOWL has no word classes, but it lists a possessive for every noun.
        if word + "'s" in words:
            plurals = (_plural_guesses(word) | irregular_plurals.get(word, set())) & words
            forms.update((plural, word, "noun.plural") for plural in plurals)
            forms.add((word, word, "noun.singular"))
        for stem in (word, word.removesuffix("e"), word + word[-1], word.removesuffix("y") + "i"):
            if stem + "er" in words and stem + "est" in words:
                forms.add((word, word, "adjective.positive"))
                forms.add((stem + "er", word, "adjective.comparative"))
                forms.add((stem + "est", word, "adjective.superlative"))
    words -= {word for word in words if word.endswith("'s") and word[:-2] in words and len(word) > 7}
    return dictionary


def _plural_guesses(noun: str) -> set[str]:
    guesses = {noun + "es"} if noun.endswith(("s", "x", "z", "ch", "sh", "o")) else set()
    if not noun.endswith("s"):
        guesses.add(noun + "s")
    for ending, plural in (("y", "ies"), ("man", "men"), ("sis", "ses"), ("fe", "ves"), ("lf", "lves")):
        if noun.endswith(ending):
            guesses.add(noun.removesuffix(ending) + plural)
    return guesses


def read_bokmaal(corpora: Path) -> Dictionary:
    dictionary = Dictionary()
    for row in read_rows(corpora / "lexicons/nb-fullform-apertium.tsv.gz"):
        form, tags = row.form, row.tags
        if " " in form:
            continue
        # Tens of thousands of spelled-out numbers pass as compounds anyway.
        is_long_number = "qnt" in tags and len(form) > 12
        (dictionary.rare_words if is_long_number or "np" in tags else dictionary.words).add(form)
        if row.slot and form.islower():
            dictionary.forms.add((form, row.lemma, row.slot))
    for line in read_lines(corpora / "lexicons/unimorph-nob.tsv.gz"):
        dictionary.rare_words.update(line.split("\t")[1:2])
    return dictionary
