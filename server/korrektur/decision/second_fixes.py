"""Keeps one error from being mended twice, as when "likar og lese" gets both "å" and "les"."""

from korrektur.correctors.rules.corrector import Rules
from korrektur.decision.passages import Passage
from korrektur.decision.thresholds import LEAST_SHOWN
from korrektur.edits import Edit, apply_edits

_REACH = 30  # characters: about as far as a rule looks


def drop_second_fixes(passage: Passage, rules: Rules) -> None:
    """If a rule would find nothing once another edit is made, the two are rivals, and the less likely is dropped."""
    likely = [it for it in passage.live if it.confidence > LEAST_SHOWN]
    for hit in (it for it in likely if it.rule in rules.book.families):
        for other in (it for it in likely if not (it.rule or it.is_suspect) and _is_beside(it.edit, hit.edit)):
            need_each_other = hit.group is not None and hit.group == other.group
            if not need_each_other and not _is_still_found(passage.text, hit.edit, other.edit, rules):
                min(other, hit, key=lambda it: it.confidence).dropped_by = "a likelier fix for the same error"


def _is_beside(edit: Edit, other: Edit) -> bool:
    return edit.is_near(other, _REACH) and not edit.conflicts_with(other)


def _is_still_found(text: str, edit: Edit, made: Edit, rules: Rules) -> bool:
    edited, both = apply_edits(text, [made]), apply_edits(text, [made, edit])
    return any(apply_edits(edited, [hit.edit]) == both for hit in rules.hits(edited))
