"""Lines up a sentence with its correction, token by token."""

from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel

from korrektur.correctors.tagger.actions import LONGEST_MOVE
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS

LINKS = ("", "-", "s", "e")
_FUNCTION_WORD_ZIPF = 5.5


class Step(NamedTuple):
    """Source tokens that become target tokens. An insertion comes before token `position`."""

    position: int
    source: tuple[int, ...]
    target: tuple[int, ...]


class Alignment(NamedTuple):
    steps: list[Step]
    moves: dict[int, int]  # from a source token to how far it moves


def align(source: list[str], target: list[str], lexicon: Lexicon) -> Alignment:
    """Align two lists of lower-case tokens."""
    moves = _find_moves(source, target)
    order = list(range(len(source) + 1))
    for index, distance in moves.items():
        order.insert(index + distance, order.pop(index))
    moved = [source[index] for index in order[:-1]]

    steps = []
    start = target_start = 0
    for block in Indel.opcodes(moved, target).as_matching_blocks():
        shapes = _align_block(moved[start : block.a], target[target_start : block.b], lexicon)
        for taken, given in [*shapes, *[(1, 1)] * block.size]:
            targets = tuple(range(target_start, target_start + given))
            steps.append(Step(order[start], tuple(order[start : start + taken]), targets))
            start, target_start = start + taken, target_start + given
    return Alignment(steps, moves)


def _find_moves(source: list[str], target: list[str]) -> dict[int, int]:
    operations = Indel.editops(source, target)
    deleted = {operation.src_pos for operation in operations if operation.tag == "delete"}
    inserted = [operation for operation in operations if operation.tag == "insert"]
    moves = {}
    taken: set[int] = set()
    for index in sorted(deleted):
        for operation in inserted:
            gap = operation.src_pos
            distance = gap - index - (gap > index)
            if target[operation.dest_pos] != source[index] or not 0 < abs(distance) <= LONGEST_MOVE:
                continue
            span = set(range(min(index, index + distance), max(index, index + distance) + 1))
            if span & taken or span & deleted != {index} or not all(source[i][0].isalnum() for i in span):
                continue
            # A swap always counts as the second word moving left.
            moves.update({index + 1: -1} if distance == 1 else {index: distance})
            taken |= span
            break
    return moves


def _align_block(source: list[str], target: list[str], lexicon: Lexicon) -> tuple[tuple[int, int], ...]:
    """How many source and target tokens each step of the cheapest alignment covers."""
    if not source or not target:
        return ((1, 0),) * len(source) + ((0, 1),) * len(target)

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        options = []
        for taken, given in ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2)):
            if i + taken <= len(source) and j + given <= len(target):
                cost = _cost(source[i : i + taken], target[j : j + given], lexicon)
                rest_cost, rest = best(i + taken, j + given)
                options.append((cost + rest_cost, ((taken, given), *rest)))
        return min(options, key=lambda option: option[0], default=(0.0, ()))

    return best(0, 0)[1]


def _cost(source: list[str], target: list[str], lexicon: Lexicon) -> float:
    if not source or not target:
        return 1.0
    if len(source) != len(target):
        parts, (whole,) = (source, target) if len(source) == 2 else (target, source)
        return 0.3 if any(link.join(parts) == whole for link in LINKS) else float("inf")
    (old,), (new,) = source, target
    if old in MARKS or new in MARKS:
        return 0.8 if old in MARKS and new in MARKS else 1.9
    if any(new in forms for forms in lexicon.inflections(old).values()):
        return 0.4
    distance = OSA.normalized_distance(old, new)
    if distance <= 0.5:
        return 0.3 + distance
    is_same_class = (lexicon.zipf(old) > _FUNCTION_WORD_ZIPF) == (lexicon.zipf(new) > _FUNCTION_WORD_ZIPF)
    return (1.1 if is_same_class else 1.5) + 0.2 * distance
