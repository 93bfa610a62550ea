"""MaxMatch (Dahlmeier & Ng 2012): a system's changes are cut into edits in the way that best fits the reference."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from korrektur.evaluation.m2 import Annotation, Block
from korrektur.evaluation.scores import Counts

_MOST_UNCHANGED = 2  # words inside one edit
_CLOSED = -1

_Node = tuple[int, int]
"""How many words of the source and of the hypothesis have been read."""
_Lattice = dict[_Node, dict[_Node, bool]]
"""The steps of every shortest alignment, and whether each leaves a word unchanged."""


def count_matches(references: Iterable[Block], hypotheses: Iterable[Sequence[str]]) -> Counts:
    return sum(match_sentences(references, hypotheses), Counts())


def match_sentences(references: Iterable[Block], hypotheses: Iterable[Sequence[str]]) -> Iterator[Counts]:
    """Each sentence counts by the annotator who is best for the total so far."""
    total = Counts()
    for block, words in zip(references, hypotheses, strict=True):
        lattice = _lattice(block.words, words)
        options = {total + it: it for it in (_best_path(lattice, words, wanted) for wanted in block.references)}
        total = max(options, key=lambda it: (it.f05, it.true_positives, -it.false_positives - it.false_negatives / 4))
        yield options[total]


def _lattice(old: Sequence[str], new: Sequence[str]) -> _Lattice:
    last = len(old), len(new)
    lattice: _Lattice = defaultdict(dict, {last: {}})
    for substitution in (1, 2):
        distances: dict[_Node, int] = {}
        origins: dict[_Node, list[tuple[_Node, bool]]] = {}
        for i, j in product(range(len(old) + 1), range(len(new) + 1)):
            diagonal = substitution * (old[i - 1 : i] != new[j - 1 : j])
            steps = [it for it in (((i - 1, j - 1), diagonal), ((i - 1, j), 1), ((i, j - 1), 1)) if it[0] in distances]
            distances[i, j] = least = min((distances[node] + cost for node, cost in steps), default=0)
            origins[i, j] = [(node, not cost) for node, cost in steps if distances[node] + cost == least]
        waiting = [last]
        while waiting:
            for origin, is_unchanged in origins.pop(node := waiting.pop(), ()):
                lattice[origin][node] = is_unchanged
                waiting.append(origin)
    return lattice


def _best_path(lattice: _Lattice, words: Sequence[str], wanted: Sequence[Annotation]) -> Counts:
    """The most matches, then the fewest other steps, then the fewest other edits."""
    # At each node, by the unchanged words in the edit that is open there, and by the insertions matched there.
    costs: dict[_Node, dict[tuple[int, int], tuple[int, int, int]]] = defaultdict(dict)
    costs[0, 0][_CLOSED, -1] = 0, 0, 0

    def reach(node: _Node, state: tuple[int, int], cost: tuple[int, int, int]) -> None:
        costs[node][state] = min(cost, costs[node].get(state, cost))

    for node in sorted(lattice):
        matching = list(_matches(lattice, node, words, wanted))
        for (unchanged, inserted), (matches, steps, edits) in costs[node].items():
            for number, end in matching:
                if number > inserted or end[0] > node[0]:
                    reach(end, (_CLOSED, number if end[0] == node[0] else -1), (matches - 1, steps, edits))
            for end, is_unchanged in lattice[node].items():
                used = inserted if end[0] == node[0] else -1
                reach(end, (_CLOSED if is_unchanged else 0, used), (matches, steps + 1, edits + (not is_unchanged)))
                if _CLOSED < unchanged <= _MOST_UNCHANGED - is_unchanged:
                    reach(end, (unchanged + is_unchanged, used), (matches, steps + 1, edits))
    matches, _, edits = min(costs[max(lattice)].values())
    return Counts(-matches, edits, len(wanted) + matches)


def _matches(
    lattice: _Lattice, start: _Node, words: Sequence[str], wanted: Sequence[Annotation]
) -> Iterator[tuple[int, _Node]]:
    for number, (edit, replacements) in enumerate(wanted):
        for new in map(str.split, replacements) if edit.start == start[0] else ():
            end = edit.end, start[1] + len(new)
            if list(words[start[1] : end[1]]) == new and _is_an_edit(lattice, start, end):
                yield number, end


def _is_an_edit(lattice: _Lattice, start: _Node, end: _Node) -> bool:
    paths = {(start, 0, False)}
    while paths := {
        (node, unchanged + is_unchanged, is_changed or not is_unchanged)
        for origin, unchanged, is_changed in paths
        for node, is_unchanged in lattice[origin].items()
        if node[0] <= end[0] and node[1] <= end[1] and unchanged + is_unchanged <= _MOST_UNCHANGED
    }:
        if any(node == end and is_changed for node, _, is_changed in paths):
            return True
    return False
