"""ESC (Qorib, Na & Ng 2022): the chance that an edit is right, from its type and from who proposed it."""

from collections.abc import Iterable

from korrektur.edits import Candidate, Edit


def pool(systems: Iterable[Iterable[Edit]]) -> list[Candidate]:
    """The union of the edits, in the order that they were first proposed. The evidence is the paper's features."""
    pooled: dict[tuple[int, int, str], Candidate] = {}
    for system, edits in enumerate(systems):
        for edit in edits:
            candidate = pooled.setdefault((edit.start, edit.end, edit.replacement), Candidate(edit))
            if str(system) not in candidate.systems:
                candidate.systems += (str(system),)
                candidate.evidence[f"{system} {edit.type}"] = 1.0
    return list(pooled.values())
