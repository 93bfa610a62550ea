"""Turns other systems' outputs into the search's problems, and scores them beside what it chooses."""

from collections.abc import Mapping, Sequence
from functools import partial

from korrektur.edits import Candidate, Edit
from korrektur.evaluation.m2 import corrected_words
from korrektur.evaluation.outputs import Corpus
from korrektur.evaluation.scores import Correction, Counts, count
from korrektur.greco.esc import pool
from korrektur.greco.search import Offer, Problem
from korrektur.greco.selection import by_vote
from korrektur.words.spacing import Line

EditsBySentence = Sequence[Sequence[Edit]]


def correction_of(edit: Edit) -> Correction:
    return edit.start, edit.end, edit.replacement


class Combination:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.systems = list(map(corpus.edits, corpus.outputs))
        self.candidates: list[list[Candidate]] = list(map(pool, zip(*self.systems, strict=True)))

    def problems(self, scores: Sequence[Mapping[Correction, float]] | None = None) -> list[Problem]:
        return [self._problem(at, scores[at] if scores else {}) for at in range(len(self.candidates))]

    def best_vote(self, references: Sequence[EditsBySentence]) -> tuple[int, Counts]:
        """The plain vote that scores best, and how many votes it asks for."""
        problems = self.problems()
        votes = {
            least: score([by_vote(problem.offers, least) for problem in problems], references)
            for least in range(1, len(self.systems) + 1)
        }
        return max(votes.items(), key=lambda item: item[1].f05)

    def _problem(self, at: int, scores: Mapping[Correction, float]) -> Problem:
        source = self._corpus.sources[at]
        offers = [Offer(it.edit, len(it.systems), scores.get(correction_of(it.edit))) for it in self.candidates[at]]
        if self._corpus.tokenized:
            return Problem(source.text, offers, len(self.systems), partial(_write_tokenized, source))
        spaces: dict[Correction, tuple[str, ...]] = {}
        for system, output in zip(self.systems, self._corpus.outputs, strict=True):
            growth = 0
            for edit in system[at]:
                start, size = edit.start + growth, len(edit.replacement.split())
                spaces.setdefault(correction_of(edit), output.lines[at].spaces[start : start + size + 1])
                growth += size - (edit.end - edit.start)
        return Problem(source.text, offers, len(self.systems), partial(_write_raw, source, spaces))


def score(chosen: EditsBySentence, references: Sequence[EditsBySentence]) -> Counts:
    """An edit is right if a reference has the same span and replacement, as in `errant_compare`."""
    return count(
        ({*map(correction_of, edits)}, [{*map(correction_of, wanted)} for wanted in annotators])
        for edits, annotators in zip(chosen, references, strict=True)
    )


def _write_tokenized(source: Line, edits: Sequence[Edit]) -> str:
    return " ".join(corrected_words(source.words, edits))


def _write_raw(source: Line, spaces_of: Mapping[Correction, tuple[str, ...]], edits: Sequence[Edit]) -> str:
    """Each edit brings the spaces around it that its system wrote."""
    spaces = list(source.spaces)
    for edit in sorted(edits, key=correction_of, reverse=True):
        *before_words, after = spaces_of[correction_of(edit)]
        # The edit to the right has the say on the space between them, unless this one changes it.
        after = spaces[edit.end] if after == source.spaces[edit.end] else after
        spaces[edit.start : edit.end + 1] = [*before_words, after]
    return Line(tuple(corrected_words(source.words, edits)), tuple(spaces)).text
