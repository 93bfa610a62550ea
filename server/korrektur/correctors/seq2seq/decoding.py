"""Greedy decoding, a token at a time or guided by the source (aggressive decoding, Sun et al. 2021).

A correction mostly copies its source. So the decoder reads a draft of what may come next, and one
run confirms as much of it as it would have said itself. The output is the same either way.
"""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.network import DecoderState

_GROWTH = 1.3
_SPARE_TOKENS = 12
_SHORTEST_DRAFT = 3
_LONGEST_DRAFT = 48
_DRAFT_PER_MATCHED_TOKEN = 4


class Task(NamedTuple):
    source: list[int]
    copy: list[int]  # the output that would change nothing
    limit: int

    @classmethod
    def of(cls, model: Seq2SeqModel, text: str, prefix: str = "") -> "Task":
        copy = model.vocabulary.target(text)
        return cls(model.vocabulary.source(prefix + text), copy, int(_GROWTH * len(copy)) + _SPARE_TOKENS)


class Hypothesis(NamedTuple):
    ids: list[int]  # it was cut short unless the last one is an end
    scores: list[float]  # the log probability of each


def decode_greedily(model: Seq2SeqModel, tasks: Sequence[Task], *, guided: bool = True) -> list[Hypothesis]:
    return model.batcher.map(lambda batch: _decode(model, batch, guided), tasks, lambda task: len(task.source))


def _decode(model: Seq2SeqModel, tasks: list[Task], guided: bool) -> list[Hypothesis]:
    vocabulary = model.vocabulary
    state = DecoderState(model, [task.source for task in tasks])
    results = [Hypothesis([], []) for _ in tasks]
    active = list(zip(tasks, results, strict=True))
    while True:
        drafts = [_draft(task, result.ids) if guided else [] for task, result in active]
        # Rows are padded to the longest draft, and what follows a wrong guess is wasted.
        width = min(
            median_high(map(len, drafts)), _LONGEST_DRAFT, max(_SHORTEST_DRAFT, model.draft_tokens // len(active))
        )
        drafts = [draft[:width] for draft in drafts]
        lasts = [result.ids[-1] if result.ids else vocabulary.start for _, result in active]
        ids, scores = state.read([[last, *draft] for last, draft in zip(lasts, drafts, strict=True)])

        counts = {}
        for row, ((task, result), draft) in enumerate(zip(active, drafts, strict=True)):
            said = ids[row, :, 0].tolist()
            count = 1 + next((at for at, guess in enumerate(draft) if guess != said[at]), len(draft))
            result.ids.extend(said[:count])
            result.scores.extend(scores[row, :count, 0].tolist())
            if result.ids[-1] not in vocabulary.ends and len(result.ids) < task.limit:
                counts[row] = count
        if not counts:
            return results
        state.keep(list(counts), list(counts.values()))
        active = [active[row] for row in counts]


def _draft(task: Task, said: list[int]) -> list[int]:
    """What follows in the source, from where it best matches the end of what is said. It never holds the end."""
    text, room = task.copy[:-1], task.limit - len(said) - 1
    if not said:
        return text[:room]

    def matched(end: int) -> int:
        most = min(end, len(said))
        return next((length for length in range(most) if text[end - 1 - length] != said[-1 - length]), most)

    ends = [end for end, number in enumerate(text, 1) if number == said[-1]]
    if ends:
        start = max(ends, key=lambda end: (matched(end), -abs(end - len(said))))
        return text[start : start + min(room, _SHORTEST_DRAFT + _DRAFT_PER_MATCHED_TOKEN * matched(start))]
    # A new token most often replaces one of the source's.
    return _draft(task, said[:-1])[1 : 1 + min(room, _SHORTEST_DRAFT)] if not said[1:] or said[-2] in text else []
