"""Lines a hypothesis up with its source, for the built-in scorers.

A sentence of m words has 2m + 1 slots: gap, word, gap, and so on. Each slot of the hypothesis is judged beside
the slots of the source that it stands for.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from korrektur.encoder.subwords import Encoding, Subwords
from korrektur.words.differences import differences
from korrektur.words.tokens import Token, plain

SOURCE_SLOTS = 7
MARKS = 3  # a subword is kept, new, or just after a deletion


class Role(IntEnum):
    KEPT_WORD = 0
    KEPT_GAP = 1
    GAP_BY_CHANGE = 2
    DELETION = 3
    INSERTED = 4
    RECASED = 5
    SIMILAR = 6
    REPLACED = 7
    MOVED = 8
    REPHRASED = 9


class Pairing(NamedTuple):
    encoding: Encoding
    marks: list[int]  # for each subword
    roles: NDArray[Any]  # for each slot
    sources: NDArray[Any]  # for each slot, the source's slots, repeated to fill the row


def pair(source: Sequence[Token], hypothesis: Sequence[Token], subwords: Subwords) -> Pairing:
    old, new = ([plain(token.text) for token in tokens] for tokens in (source, hypothesis))
    encoding = subwords.encode(hypothesis)
    marks = [0] * len(encoding.ids)
    slots = np.arange(2 * len(new) + 1)
    roles = np.where(slots % 2, Role.KEPT_WORD, Role.KEPT_GAP)
    firsts, counts = slots.copy(), np.ones_like(slots)
    for was, now in differences(old, new):
        start, end = 2 * now.start, 2 * now.stop + 1
        firsts[end:] = slots[end:] + 2 * (was.stop - now.stop)
        firsts[start:end], counts[start:end] = 2 * was.start, 2 * (was.stop - was.start) + 1
        if now.start == now.stop:
            roles[start], marks[encoding.starts[now.start]] = Role.DELETION, 2
            continue
        subword_range = slice(encoding.starts[now.start], encoding.starts[now.stop])
        marks[subword_range] = [1] * len(marks[subword_range])
        roles[start:end], roles[start + 1 : end : 2] = Role.GAP_BY_CHANGE, _roles(old[was], new[now])
        if Role.RECASED <= roles[start + 1] <= Role.REPLACED:
            firsts[start:end], counts[start:end] = range(2 * was.start, 2 * was.stop + 1), 1
    return Pairing(encoding, marks, roles, firsts[:, None] + np.arange(SOURCE_SLOTS) % counts[:, None])


def _roles(old: list[str], new: list[str]) -> list[Role]:
    if not old:
        return [Role.INSERTED] * len(new)
    if len(old) > 1 and sorted(map(str.lower, old)) == sorted(map(str.lower, new)):
        return [Role.MOVED] * len(new)
    if len(old) != len(new):
        return [Role.REPHRASED] * len(new)
    distances = (OSA.normalized_distance(was.lower(), now.lower()) for was, now in zip(old, new, strict=True))
    return [Role.RECASED if not it else Role.SIMILAR if it <= 0.4 else Role.REPLACED for it in distances]


def slot_order(word_counts: Sequence[int]) -> NDArray[Any]:
    """From a batch's words followed by its gaps, to each sentence's slots in turn."""
    is_word = np.concatenate([np.arange(2 * count + 1) % 2 == 1 for count in word_counts])
    return np.argsort(np.argsort(~is_word, kind="stable"))
