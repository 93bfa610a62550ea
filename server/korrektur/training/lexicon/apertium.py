"""Reads Apertium's Norwegian dictionaries, which give each form with its lemma and tags."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from korrektur.training.corpora import read_lines

HOMOGRAPH_MARKS = "¹²³"

# The first row whose tags a form has gives its slot.
_SLOTS = [
    (set(tags.split(".")), slot)
    for tags, slot in [
        ("n.sg.ind", "noun.singular"),
        ("n.sg.def", "noun.singular-definite"),
        ("n.pl.ind", "noun.plural"),
        ("n.pl.def", "noun.plural-definite"),
        ("vblex.pasv", "verb.passive"),
        ("vblex.inf", "verb.infinitive"),
        ("vblex.pres", "verb.present"),
        ("vblex.pret", "verb.past"),
        ("vblex.pp", "verb.participle"),
        ("vblex.imp", "verb.imperative"),
        ("adj.pprs", "verb.present-participle"),
        ("adj.comp", "adjective.comparative"),
        ("adj.sup.ind", "adjective.superlative"),
        ("adj.sup.def", "adjective.superlative-definite"),
        ("adj.def", "adjective.definite"),
        ("adj.pl", "adjective.plural"),
        ("adj.nt", "adjective.neuter"),
        ("adj.sg", "adjective.common"),
    ]
]


class Row(NamedTuple):
    form: str
    lemma: str
    tags: frozenset[str]
    word_class: str  # the lemma's, so a participle's is "vblex"
    standard: tuple[str, ...] = ()  # for a form that Apertium reads but never writes, those that it writes instead

    @property
    def slot(self) -> str:
        return _slot(self.tags)


def read_rows(path: Path) -> Iterator[Row]:
    for line in read_lines(path):
        form, lemma, tags, *standard = line.split("\t")
        yield Row(form, lemma, *_parsed(tags), tuple(standard[0].split("|")) if standard else ())


@cache
def _parsed(text: str) -> tuple[frozenset[str], str]:
    tags = frozenset(text.split("."))
    return tags, "vblex" if tags & {"pp", "pprs"} else text.partition(".")[0]


@cache
def _slot(tags: frozenset[str]) -> str:
    return next((slot for needed, slot in _SLOTS if needed <= tags), "")
