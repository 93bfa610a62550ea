"""Packs groups of hypotheses into batches of tensors."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, permutations
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from korrektur.encoder.inputs import locate_slots
from korrektur.encoder.subwords import Subwords
from korrektur.greco.scorers.pairing import Pairing, pair, slot_order
from korrektur.training.corpora import Pair
from korrektur.training.scorer.labels import Labels, label
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import tokenize, words_of

_MOST_SUBWORDS = 80

Group = list[tuple[Pairing, Labels]]
"""A source, and then its hypotheses."""


class Batch(NamedTuple):
    inputs: tuple[Tensor, ...]  # the network's arguments
    roles: Tensor  # this and the next two have a value for each slot
    right: Tensor
    sentences: Tensor
    rankings: Tensor  # rows of a better and a worse sentence of one group


def make_group(sentence: Pair, hypotheses: Iterable[str], subwords: Subwords, lexicon: Lexicon) -> Group:
    tokens, source, reference = tokenize(sentence.source), *map(words_of, sentence)
    return [
        (pair(tokens, tokenize(text), subwords), label(source, words_of(text), reference, lexicon))
        for text in (sentence.source, *hypotheses)
    ]


def group_length(group: Group) -> int:
    return max(len(pairing.encoding.ids) for pairing, _ in group)


def pack(groups: Iterable[Group], subwords: int, random: Random) -> list[list[Group]]:
    usable = [group for group in groups if group[1:] and group_length(group) <= _MOST_SUBWORDS]
    random.shuffle(usable)
    batches: list[list[Group]] = []
    for group in sorted(usable, key=group_length):
        if not batches or sum(map(len, batches[-1])) * group_length(group) >= subwords:
            batches.append([])
        batches[-1].append(group)
    random.shuffle(batches)
    return batches


def collate(groups: Sequence[Group], device: torch.device) -> Batch:
    pairings, labels = zip(*(member for group in groups for member in group), strict=True)
    length = max(map(group_length, groups))

    def padded(rows: Iterable[list[int]]) -> list[list[int]]:
        return [row + [0] * (length - len(row)) for row in rows]

    sizes = [len(pairing.roles) for pairing in pairings]
    first_slots = [0, *accumulate(sizes)]
    sources, rankings = [], []
    for first, group in zip([0, *accumulate(map(len, groups))], groups, strict=False):
        sources += [pairing.sources + first_slots[first] for pairing, _ in group]
        members = permutations(range(first, first + len(group)), 2)
        rankings += [(better, worse) for better, worse in members if labels[better].merit > labels[worse].merit]
    arrays = (
        padded(pairing.encoding.ids for pairing in pairings),
        np.arange(length) < np.array([[len(pairing.marks)] for pairing in pairings]),
        *locate_slots([pairing.encoding for pairing in pairings], length).values(),
        padded(pairing.marks for pairing in pairings),
        slot_order([size // 2 for size in sizes]),
        np.concatenate(sources),
        np.concatenate([pairing.roles for pairing in pairings]),
        np.concatenate([it.right for it in labels], dtype=np.float32),
        np.repeat(range(len(sizes)), sizes),
        np.array(rankings, np.int64).reshape(-1, 2),
    )
    *inputs, right, sentences, ranked = (torch.tensor(array, device=device) for array in arrays)
    return Batch(tuple(inputs), inputs[-1], right, sentences, ranked)
