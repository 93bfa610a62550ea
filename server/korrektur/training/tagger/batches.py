"""Packs labelled sentences into batches of tensors."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from korrektur.correctors.tagger import actions
from korrektur.correctors.tagger.inventory import Inventory
from korrektur.encoder.subwords import Encoding, Subwords
from korrektur.training.tagger.labels import Labelled
from korrektur.training.tagger.norm_labels import ANY_WORD

_MOST_SUBWORDS = 96
_WORD_FOR_WORD = (actions.REPLACE, actions.SPELL, "inflect", "suffix", "consonant")


class Example(NamedTuple):
    encoding: Encoding
    labels: dict[int, list[int]]
    replacements: dict[int, tuple[int, int]]  # the right word, and the word that is there (or -1)
    insertions: dict[int, int]  # the right word, or -1 if it is outside the vocabulary


class Batch(NamedTuple):
    ids: Tensor
    mask: Tensor
    word_ends: Tensor
    gap_sides: Tensor
    word_labels: Tensor  # for each token, which labels are right
    gap_labels: Tensor
    replacements: Tensor  # rows of token, right word, present word
    insertions: Tensor  # rows of gap, right word


def make_example(sentence: Labelled, inventory: Inventory, subwords: Subwords) -> Example:
    word_ids, label_ids = inventory.word_ids, inventory.label_ids
    labels, replacements = {}, {}
    for index, names in sentence.labels.items():
        word = word_ids.get(sentence.replacements.get(index, ""))
        if names == [ANY_WORD]:
            labels[index] = [number for name, number in label_ids.items() if name.startswith(_WORD_FOR_WORD)]
            continue
        names = [name for name in names if name in label_ids and name != actions.REPLACE]
        names = names or [actions.OTHER if word is None else actions.REPLACE]
        labels[index] = [label_ids[name] for name in names]
        # The picked word also ranks the speller's suggestions.
        if word is not None and {actions.REPLACE, actions.SPELL} & set(names):
            replacements[index] = word, word_ids.get(sentence.tokens[index].text.lower(), -1)
    insertions = {gap: word_ids.get(word, -1) for gap, word in sentence.insertions.items()}
    return Example(subwords.encode(sentence.tokens), labels, replacements, insertions)


def group_by_length(examples: Iterable[Example], subwords: int, random: Random) -> list[list[Example]]:
    usable = [example for example in examples if 2 < len(example.encoding.ids) <= _MOST_SUBWORDS]
    random.shuffle(usable)
    groups: list[list[Example]] = [[]]
    for example in sorted(usable, key=lambda example: len(example.encoding.ids)):
        if (len(groups[-1]) + 1) * len(example.encoding.ids) > subwords:
            groups.append([])
        groups[-1].append(example)
    random.shuffle(groups)
    return groups


def collate(examples: list[Example], label_count: int, device: torch.device) -> Batch:
    length = max(len(example.encoding.ids) for example in examples)
    ids = torch.zeros(len(examples), length, dtype=torch.long)
    mask = torch.zeros(len(examples), length, dtype=torch.bool)
    word_ends: list[tuple[int, int]] = []
    gap_sides: list[tuple[int, int]] = []
    right_labels, gap_labels, replacements, insertions = [], [], [], []
    for row, example in enumerate(examples):
        ids[row, : len(example.encoding.ids)] = torch.tensor(example.encoding.ids)
        mask[row, : len(example.encoding.ids)] = True
        starts = [row * length + start for start in example.encoding.starts]
        for index, start in enumerate(starts):
            word = example.insertions.get(index)
            gap_labels.append(0 if word is None else 1 if word >= 0 else 2)
            if gap_labels[-1] == 1:
                insertions.append((len(gap_sides), word))
            gap_sides.append((start - 1, start))
            if index + 1 < len(starts):
                right_labels += [(len(word_ends), label) for label in example.labels.get(index, [0])]
                if index in example.replacements:
                    replacements.append((len(word_ends), *example.replacements[index]))
                word_ends.append((start, starts[index + 1] - 1))
    word_labels = torch.zeros(len(word_ends), label_count, dtype=torch.bool)
    word_labels[tuple(torch.tensor(right_labels).T)] = True
    tensors = (
        ids,
        mask,
        torch.tensor(word_ends),
        torch.tensor(gap_sides),
        word_labels,
        torch.tensor(gap_labels),
        torch.tensor(replacements, dtype=torch.long).view(-1, 3),
        torch.tensor(insertions, dtype=torch.long).view(-1, 2),
    )
    return Batch(*(tensor.to(device) for tensor in tensors))
