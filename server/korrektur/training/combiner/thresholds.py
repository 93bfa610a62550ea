"""Raises the threshold for each type of error whose less confident findings are mostly wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import hypot
from typing import NamedTuple

from korrektur.edits import Edit

_LEVELS = (0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)


class Judged(NamedTuple):
    edit: Edit
    is_right: bool
    weight: float


def type_thresholds(findings: Iterable[Judged]) -> dict[str, float]:
    by_type = defaultdict(list)
    for finding in findings:
        by_type[finding.edit.type].append(finding)
    best = {name: max((_gain(own, level), -level) for level in _LEVELS) for name, own in sorted(by_type.items())}
    return {name: -level for name, (gain, level) in best.items() if gain > 0}


def _gain(findings: Sequence[Judged], level: float) -> float:
    """How many more wrong findings than right ones this level hides, less one standard error."""
    hidden = [-it.weight if it.is_right else it.weight for it in findings if it.edit.confidence < level]
    return sum(hidden) - hypot(*hidden)
