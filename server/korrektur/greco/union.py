"""Chooses among the correctors' edits by their own confidence, where no scorer or fitted combiner may be used."""

from dataclasses import replace

from korrektur.edits import Choice, Edit
from korrektur.greco.combiner import Passage
from korrektur.greco.esc import Candidate

UNION_THRESHOLD = 0.5


def unite(passage: Passage) -> list[Choice]:
    """Of edits that touch, the surest."""
    chosen: list[Edit] = []
    for edit in sorted(map(_rated, passage.candidates), key=lambda edit: -edit.confidence):
        if not any(map(edit.touches, chosen)):
            chosen.append(edit)
    return [Choice(edit) for edit in sorted(chosen, key=lambda edit: edit.start)]


def _rated(candidate: Candidate) -> Edit:
    """A mere doubt stays under the threshold, so that only a lower strictness shows it."""
    chances = (it.edit.confidence * (1 if it.is_made else UNION_THRESHOLD) for it in candidate.backings)
    return replace(candidate.edit, confidence=max(chances))
