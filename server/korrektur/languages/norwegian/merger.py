"""Merges aligned tokens into Bokmål's edits: ERRANT's rules, with compounds and moves kept whole."""

from itertools import combinations, groupby, product
from typing import Any

from errant.edit import Edit
from errant.en.merger import merge_edits, process_seq

from korrektur.languages.norwegian.compounds import is_written_as_one
from korrektur.languages.norwegian.order import is_reordering, is_same_word

_LONGEST_MOVE = 8  # in tokens passed
_MOST_PARTS = 4

_Step = tuple[str, int, int, int, int]
"""An operation of the alignment, with its span in the source and in the correction."""


def get_rule_edits(alignment: Any) -> list[Edit]:
    steps: list[_Step] = []
    for operation, group in groupby(alignment.align_seq, lambda step: step[0][0] if step[0][0] in "MT" else ""):
        if operation != "M":
            run = list(group)
            steps += run if operation else _around_compounds(run, alignment)
    return [Edit(alignment.orig, alignment.cor, step[1:]) for step in _with_moves_joined(steps, alignment)]


def _sides(steps: list[_Step], alignment: Any) -> tuple[Any, Any]:
    return alignment.orig[steps[0][1] : steps[-1][2]], alignment.cor[steps[0][3] : steps[-1][4]]


def _around_compounds(steps: list[_Step], alignment: Any) -> list[_Step]:
    for size in range(2, _MOST_PARTS + 1):
        for start in range(len(steps) - size + 1):
            old, new = _sides(run := steps[start : start + size], alignment)
            if is_written_as_one(old, new) or is_written_as_one(new, old):
                before, after = process_seq(steps[:start], alignment), steps[start + size :]
                return [*before, *merge_edits(run), *_around_compounds(after, alignment)]
    return list(process_seq(steps, alignment))


def _with_moves_joined(steps: list[_Step], alignment: Any) -> list[_Step]:
    """The alignment sees a long move, or one that also bends a word, as a deletion and an insertion."""
    for first, last in combinations(range(len(steps)), 2):
        run = steps[first : last + 1]
        is_near = run[-1][1] - run[0][2] <= _LONGEST_MOVE
        if is_near and _trade_a_word(run[0], run[-1], alignment) and is_reordering(*_sides(run, alignment)):
            return [*steps[:first], *_with_moves_joined([*merge_edits(run), *steps[last + 1 :]], alignment)]
    return steps


def _trade_a_word(first: _Step, last: _Step, alignment: Any) -> bool:
    def lost_and_gained(step: _Step) -> tuple[list[Any], list[Any]]:
        old, new = ([token for token in side if not token.is_punct] for side in _sides([step], alignment))
        return [it for it in old if not _share_a_word([it], new)], [it for it in new if not _share_a_word([it], old)]

    (lost_first, gained_first), (lost_last, gained_last) = lost_and_gained(first), lost_and_gained(last)
    return _share_a_word(lost_first, gained_last) or _share_a_word(lost_last, gained_first)


def _share_a_word(first: list[Any], second: list[Any]) -> bool:
    return any(is_same_word(*pair) for pair in product(first, second))
