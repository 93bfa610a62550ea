"""Reads CoNLL-U treebanks."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from korrektur.training.corpora import read_lines


class TreeWord(NamedTuple):
    text: str
    lemma: str
    pos: str
    tag: str
    features: str
    head: int  # the index of its head; a root's own
    relation: str


def read_trees(path: Path) -> Iterator[list[TreeWord]]:
    for is_sentence, lines in groupby(read_lines(path), key=bool):
        rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
        if not is_sentence or not rows:
            continue
        yield [
            TreeWord(text, lemma, pos, tag, features, (int(head) or int(number)) - 1, relation)
            for number, text, lemma, pos, tag, features, head, relation, *_ in rows
            if number.isdigit()
        ]


def subtrees(tree: list[TreeWord]) -> list[list[int]]:
    """For each word, its own index and those of all below it, in order."""
    spans = [[index] for index in range(len(tree))]
    for index in range(len(tree)):
        ancestor = index
        while tree[ancestor].head != ancestor and len(spans[ancestor]) <= len(tree):
            ancestor = tree[ancestor].head
            spans[ancestor].append(index)
    return list(map(sorted, spans))
