"""Makes one candidate of each distinct edit, typed by ERRANT, with the evidence of all who proposed it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from korrektur.edits import Candidate, apply_edits
from korrektur.greco.regression import log_odds
from korrektur.languages.language import Language


def unite(text: str, proposed: Mapping[str, Sequence[Candidate]], language: Language) -> list[Candidate]:
    """Until the combiner has spoken, a candidate's confidence is that of its surest corrector."""
    united: dict[object, Candidate] = {}
    for name, candidates in proposed.items():
        for own in _typed(text, candidates, language):
            # By the result, since deleting either half of a doubled word is one edit.
            key = apply_edits(text, [own.edit]) if own.edit.changes(text) else (own.edit.start, own.edit.end)
            one = united.setdefault(key, Candidate(own.edit))
            if name not in one.systems:
                one.systems = tuple(sorted([*one.systems, name]))
                one.confidence = max(one.confidence, own.confidence)
                one.rule, one.is_suspect = one.rule or own.rule, one.is_suspect or own.is_suspect
                evidence = {"odds": log_odds(own.confidence), "made": float(own.is_made), **own.evidence}
                one.evidence |= {f"{name}: {key}": value for key, value in evidence.items()}
    suspect = {(it.edit.start, it.edit.end) for it in united.values() if it.is_suspect}
    for one in united.values():
        one.is_suspect = (one.edit.start, one.edit.end) in suspect
    return list(united.values())


def _typed(text: str, candidates: Sequence[Candidate], language: Language) -> Iterator[Candidate]:
    """The edits that a corrector makes are parsed together, and any other alone. One that has a type stays whole."""
    yield from (it for it in candidates if it.edit.type)
    untyped = [it for it in candidates if not it.edit.type]
    made = sorted((it for it in untyped if it.is_made), key=lambda it: (it.edit.start, it.edit.end))
    for group in filter(None, [made, *([it] for it in untyped if not it.is_made)]):
        for candidate, pieces in zip(group, language.annotator.cut(text, [it.edit for it in group]), strict=True):
            yield from (replace(candidate, edit=piece) for piece in pieces)
