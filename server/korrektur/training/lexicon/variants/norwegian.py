"""Bokmål's optional endings and stems, from Apertium's paradigms. A treebank says what a form mostly means."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from korrektur.languages.language import Language
from korrektur.training.corpora import read_lines
from korrektur.training.lexicon.variants.tables import write_table
from korrektur.training.treebanks import read_trees

_LEAST_ZIPF = 2.6
_FEWEST_TAGGED = 4
_LEAST_SHARE = 0.8
# For each table: Apertium's tags for the form in -a, and the ending that it may have instead.
_ENDINGS = {"feminine": ("n.f.sg.def", "en"), "neuter-plural": ("n.nt.pl.def", "ene"), "past": ("vblex.pret", "et")}
# Apertium's and the treebank's names. They disagree on whether a participle is an adjective.
_CLASSES = {"n": "noun", "NOUN": "noun"} | dict.fromkeys(("vblex", "adj", "VERB", "ADJ"), "verb or adjective")
_STEMS = [
    (regex.compile(radical), moderate)
    for radical, moderate in {
        "fram": "frem",
        "sjøl": "selv",
        "^sju": "syv",
        "veg": "vei",
        "heim": "hjem",
        "mjølk": "melk",
        "mjøl": "mel",
        "ei": "e",
        "au": "ø",
        "bru": "bro",
        "golv": "gulv",
        "(ga|sto|dro)[vdg]$": r"\1",
    }.items()
]


class Sense(NamedTuple):
    lemma: str
    word_class: str


class Analysis(NamedTuple):
    sense: Sense
    tags: set[str]


def derive(corpora: Path, folder: Path) -> None:
    analyses, lexicon = _analyses(corpora), Language("nb").lexicon
    tables = {name: (("a", ending), _ending_rows(analyses, tags, ending)) for name, (tags, ending) in _ENDINGS.items()}
    tables["stems"] = ("radical", "moderate"), _stem_rows(analyses, _translations(corpora))
    for name, (styles, rows) in tables.items():
        write_table(
            folder / f"{name}.tsv", styles, (it for it in rows if max(map(lexicon.zipf, it[1:])) >= _LEAST_ZIPF)
        )


def _analyses(corpora: Path) -> dict[str, Analysis]:
    """Only of the forms that nearly always mean one thing: "siden" is seldom the noun, nor "huset" the verb."""
    official = set(read_lines(corpora / "lexicons/nb-lemmas-ordbank-2022.txt.gz"))
    senses: dict[str, dict[Sense, set[str]]] = defaultdict(lambda: defaultdict(set))
    for line in read_lines(corpora / "lexicons/nb-fullform-apertium.tsv.gz"):
        form, lemma, tags = line.split("\t")
        if form.isalpha() and form.islower():
            senses[form][Sense(lemma, _CLASSES.get(tags.partition(".")[0], ""))].add(tags)
    trees = read_trees(corpora / "treebanks/ndt_nob-train.conllu.gz")
    words = [(it.text.lower(), Sense(it.lemma, _CLASSES.get(it.pos, ""))) for tree in trees for it in tree]
    by_form, by_sense = Counter(words), Counter(sense for _, sense in words)
    analyses = {}
    for form, own in senses.items():
        uses = {sense: by_form[form, sense] for sense in own}
        if sum(uses.values()) < _FEWEST_TAGGED:
            uses = {sense: by_sense[sense] + 1 for sense in own}
        main = max(uses, key=uses.__getitem__)
        if uses[main] >= _LEAST_SHARE * sum(uses.values()) and main.lemma in official:
            analyses[form] = Analysis(main, own[main])
    return analyses


def _translations(corpora: Path) -> dict[str, set[str]]:
    translations = defaultdict(set)
    for line in read_lines(corpora / "lexicons/nb-nn-apertium.tsv.gz"):
        lemma, _, nynorsk, _ = line.split("\t")
        translations[lemma].add(nynorsk)
    return translations


def _ending_rows(analyses: Mapping[str, Analysis], tags: str, ending: str) -> Iterator[tuple[str, ...]]:
    for form, own in analyses.items():
        other = analyses.get(partner := form[:-1] + ending) if form.endswith("a") and tags in own.tags else None
        if other and other.sense == own.sense and tags.replace(".f.", ".m.") in other.tags:
            yield own.sense.lemma, form, partner


def _stem_rows(analyses: Mapping[str, Analysis], translations: Mapping[str, set[str]]) -> Iterator[tuple[str, ...]]:
    """Two lemmas are one word if Nynorsk has one word for both."""
    for form, own in analyses.items():
        for partner in {pattern.sub(new, form, count=1) for pattern, new in _STEMS} - {form}:
            if (other := analyses.get(partner)) and own.tags & other.tags:
                lemma, other_lemma = own.sense.lemma, other.sense.lemma
                if lemma == other_lemma or translations[lemma] & translations[other_lemma]:
                    yield other_lemma, form, partner
