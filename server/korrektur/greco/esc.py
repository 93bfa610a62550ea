"""ESC (Qorib, Na & Ng 2022): the chance that an edit is right, from its type and from who proposed it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.greco.regression import Features, log_odds


class Backing(NamedTuple):
    system: str
    edit: Edit  # as the system gave it, with its own confidence and type
    is_made: bool = True  # if not, the system only has a doubt


class Candidate(NamedTuple):
    edit: Edit
    backings: list[Backing]
    is_settled: bool = False  # by the lexicon, where the models could only guess
    is_needed: bool = False  # the lexicon shows an error there, even if correctors differ on the fix


def pool(backings: Iterable[Backing], identify: Callable[[Edit], Hashable]) -> list[Candidate]:
    """The union of the edits, in the order that they were first proposed. A system backs each once."""
    groups: dict[Hashable, dict[str, Backing]] = {}
    for backing in backings:
        groups.setdefault(identify(backing.edit), {}).setdefault(backing.system, backing)
    return [
        Candidate(replace(next(iter(group.values())).edit, systems=tuple(sorted(group))), list(group.values()))
        for group in groups.values()
    ]


def type_features(candidate: Candidate) -> dict[str, float]:
    """The paper's features."""
    return {f"{backing.system} {backing.edit.type}": 1.0 for backing in candidate.backings}


def features(candidate: Candidate, others: Sequence[Candidate]) -> Features:
    """Ours add what the correctors know and a file of outputs does not say: how sure each one is."""
    edit = candidate.edit
    found = type_features(candidate) | {edit.type: 1.0, edit.type[:1]: 1.0}
    for system, own, is_made in candidate.backings:
        found |= {system: 2.0, f"{system} made": float(is_made), f"{system} odds": log_odds(own.confidence)}
    rivals = (other for other in others if other is not candidate and other.edit.touches(edit))
    found["rival"] = 2 * max((it.edit.confidence for other in rivals for it in other.backings), default=0)
    return found
