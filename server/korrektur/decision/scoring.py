"""The scorer's evidence: GRECO's search chooses a correction, and each candidate is judged as a part of it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from korrektur.decision.passages import Passage
from korrektur.edits import Candidate, Edit, apply_edits
from korrektur.greco.quality import Hypothesis, Qualities
from korrektur.greco.regression import chance_of, log_odds
from korrektur.greco.search import Offer, Problem, Search, choose

_LEAST_CONFIDENCE = 0.15  # an edit below this is not worth the scorer's time
_DOUBTFUL = 0.25, 0.9  # the scorer seldom brings an edit from outside these across a threshold
_LENIENCE = 0.7  # in log odds: the search keeps more than is shown, since the confidence has the last word
_MOST_WORDS_BETWEEN = 2
_LEAST_HELP = 1.0  # what a partner adds to an edit's log odds


def score(passages: Sequence[Passage], search: Search, qualities: Qualities) -> None:
    """Adds to the evidence of the candidates, whose confidence is ESC's, and groups those that need each other."""
    passages = list(filter(_is_in_doubt, passages))
    scored = [[it for it in passage.live if it.confidence >= _LEAST_CONFIDENCE] for passage in passages]
    problems = [
        Problem(it.text, list(map(_offer, candidates)), len(it.readers), partial(apply_edits, it.text))
        for it, candidates in zip(passages, scored, strict=True)
    ]
    corrections = list(map(_Correction, (it.text for it in passages), scored, choose(problems, search, qualities)))
    qualities(hypothesis for it in corrections for hypothesis in it.hypotheses())
    for correction in corrections:
        correction.judge(qualities)


def _is_in_doubt(passage: Passage) -> bool:
    """Even sure edits are, if there are several: they may be rivals, or need each other."""
    least, most = _DOUBTFUL
    likely = [it.confidence for it in passage.live if it.confidence >= least]
    return len(likely) > 1 or any(it < most for it in likely)


def _offer(candidate: Candidate) -> Offer:
    return Offer(candidate.edit, len(candidate.systems), chance_of(log_odds(candidate.confidence) + _LENIENCE))


class _Correction:
    def __init__(self, source: str, candidates: Sequence[Candidate], chosen: Sequence[Edit]) -> None:
        self._source = source
        self._candidates = {candidate.edit: candidate for candidate in candidates}
        self._chosen = chosen
        self._neighbours = [
            (first, second)
            for first, second in pairwise(chosen)
            if len(source[first.end : second.start].split()) <= _MOST_WORDS_BETWEEN
            # A misspelling casts doubt on all that is near it, and is worth mending alone.
            and "R:SPELL" not in (first.type, second.type)
        ]

    def hypotheses(self) -> Iterator[Hypothesis]:
        """All that `judge` will ask about, so that the scorer can read them in one batch."""
        yield from (self._with(edit) for edit in self._candidates)
        yield from (self._without(edit) for pair in self._neighbours for edit in pair)

    def judge(self, qualities: Qualities) -> None:
        def odds(edit: Edit, *left_out: Edit) -> float:
            return qualities.least_odds(self._with(edit, *left_out), self._without(edit, *left_out).text)

        for edit, candidate in self._candidates.items():
            as_written = Hypothesis(self._source, self._source)
            candidate.evidence |= {
                "scorer: chosen": float(edit in self._chosen),
                "scorer: odds": odds(edit),
                "scorer: odds as written": qualities.least_odds(as_written, apply_edits(self._source, [edit])),
            }
        for pair in self._neighbours:
            if any(odds(edit) - odds(edit, other) >= _LEAST_HELP for edit, other in (pair, pair[::-1])):
                first, second = map(self._candidates.__getitem__, pair)
                first.group = second.group = first.edit.start if first.group is None else first.group
                first.evidence["partner"], second.evidence["partner"] = second.confidence, first.confidence

    def _with(self, edit: Edit, *left_out: Edit) -> Hypothesis:
        return Hypothesis(self._source, apply_edits(self._source, [*self._others(edit, *left_out), edit]))

    def _without(self, *edits: Edit) -> Hypothesis:
        return Hypothesis(self._source, apply_edits(self._source, self._others(*edits)))

    def _others(self, *edits: Edit) -> list[Edit]:
        return [it for it in self._chosen if not any(map(it.conflicts_with, edits))]
