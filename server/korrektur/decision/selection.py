"""The one place where conflicts are resolved: of the candidates that pass the filters, the likeliest is shown."""

from collections.abc import Sequence

from korrektur.edits import Candidate

_CLOSE_SHARE = 0.4
_MOST_SUGGESTIONS = 5


def select(text: str, candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """For each finding, in text order, its candidate and then its runners-up. The rest are marked as dropped."""
    selected: list[list[Candidate]] = []
    for candidate in sorted(candidates, key=lambda it: (bool(it.noted_by), -it.confidence)):
        if candidate.dropped_by:
            continue
        rivals = [ranked for ranked in selected if _is_rival(candidate, ranked[0])]
        if not rivals:
            selected.append([candidate])
        elif len(rivals) == 1 and candidate.edit.changes(text) and _is_runner_up(candidate, rivals[0]):
            rivals[0].append(candidate)
        else:
            candidate.dropped_by = "a likelier edit"
    return sorted(selected, key=lambda ranked: (ranked[0].edit.start, ranked[0].edit.end))


def _is_rival(candidate: Candidate, other: Candidate) -> bool:
    """An unsure edit right beside another is mostly a second way to mend the same error."""
    is_unsure = candidate.noted_by == "strictness" and not candidate.is_suspect
    is_beside = candidate.edit.start <= other.edit.end + 1 and other.edit.start <= candidate.edit.end + 1
    return candidate.edit.conflicts_with(other.edit) or (is_unsure and is_beside)


def _is_runner_up(candidate: Candidate, ranked: Sequence[Candidate]) -> bool:
    is_suggestion = ranked[0].noted_by and ranked[0].is_suspect
    is_close = candidate.confidence >= _CLOSE_SHARE * ranked[0].confidence
    return len(ranked) < _MOST_SUGGESTIONS and bool(is_suggestion or is_close)
