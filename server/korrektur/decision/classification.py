"""Gives the rated candidates their final types."""

from dataclasses import replace
from typing import TYPE_CHECKING

from korrektur.decision.thresholds import LEAST_SHOWN
from korrektur.edits import without_conflicts
from korrektur.languages.language import Language

if TYPE_CHECKING:
    from korrektur.decision.passages import Passage


def classify(passage: "Passage", language: Language) -> None:
    """Each edit is seen with the likely others made, which settles its type and whether it is a matter of taste."""
    ranked = sorted(passage.live, key=lambda it: -it.confidence)
    likely = without_conflicts(it.edit for it in ranked if it.confidence >= 0.5)
    for candidate in ranked:
        if not candidate.rule and candidate.confidence >= LEAST_SHOWN:
            error_type, candidate.is_taste = language.explainer.classify(passage.text, candidate.edit, likely)
            candidate.edit = replace(candidate.edit, type=error_type)
