"""A source of candidates that sees the whole document. It comes after the cache, and runs no model."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from korrektur.decision.sentence import Sentence
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.languages.language import Language
from korrektur.markup.prose import Prose

_MOST_CONFIDENCE = 0.99


class Convention(ABC):
    name: str

    @abstractmethod
    def breaches(self, block: Prose, language: Language) -> Sequence[Candidate]:
        """In the order of the block's text, and with its offsets."""

    def breaches_in(self, sentence: Sentence) -> list[Candidate]:
        found = self.breaches(sentence.block, sentence.language)
        first, last = (
            bisect_left(found, sentence.start + at, key=lambda it: it.edit.start) for at in (0, len(sentence.text))
        )
        return [it.shifted(-sentence.start) for it in found[first:last] if it.edit.end <= sentence.end]

    def conformed(self, candidates: Sequence[Candidate], sentence: Sentence) -> Sequence[Candidate]:
        """The sentence's other candidates, with no fix that would itself be a breach."""
        return candidates

    def _respelled(
        self, candidates: Sequence[Candidate], sentence: Sentence, respellings: Callable[[Edit], Iterable[Edit]]
    ) -> list[Candidate]:
        """`respellings` gives edits to the sentence as a fix leaves it. Fixes that become one add their chances."""
        merged: dict[tuple[object, ...], Candidate] = {}
        for candidate in sorted(candidates, key=lambda it: -it.confidence):
            edit = candidate.edit
            if edit.changes(sentence.text) and not candidate.dropped_by:
                inside = (it.shifted(-edit.start) for it in respellings(edit))
                new = apply_edits(
                    edit.replacement, (it for it in inside if 0 <= it.start < it.end <= len(edit.replacement))
                )
                if new == sentence.text[edit.start : edit.end]:
                    candidate = replace(candidate, dropped_by=self.name)
                elif new != edit.replacement:
                    candidate = replace(candidate, edit=replace(edit, replacement=new))
            key = edit.start, edit.end, candidate.edit.replacement, candidate.dropped_by, candidate.noted_by
            if likelier := merged.get(key):
                total = min(likelier.confidence + candidate.confidence, _MOST_CONFIDENCE)
                candidate = replace(likelier, confidence=max(total, likelier.confidence))
            merged[key] = candidate
        return list(merged.values())


def with_conventions(
    candidates: Sequence[Candidate], sentence: Sentence, conventions: Iterable[Convention]
) -> Sequence[Candidate]:
    """A later convention outranks an earlier one, and its breach takes the place of an equal fix."""
    for convention in conventions:
        breaches = convention.breaches_in(sentence)
        warnings = {_change(it) for it in breaches if not (it.dropped_by or it.noted_by)}
        candidates = [
            replace(it, dropped_by=convention.name) if _change(it) in warnings else it
            for it in convention.conformed(candidates, sentence)
        ] + breaches
    return candidates


def _change(candidate: Candidate) -> tuple[int, int, str]:
    return candidate.edit.start, candidate.edit.end, candidate.edit.replacement
