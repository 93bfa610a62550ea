"""Beam search, for a list of the likeliest outputs."""

from collections.abc import Sequence

from korrektur.correctors.seq2seq.decoding import Hypothesis, Task
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.network import DecoderState


def search_beams(model: Seq2SeqModel, tasks: Sequence[Task], width: int) -> list[list[Hypothesis]]:
    """Up to `width` hypotheses for each task, the likeliest first. Their lengths are not weighed."""
    return model.batcher.map(lambda batch: _search(model, batch, width), tasks, lambda task: width * len(task.source))


def _total(hypothesis: Hypothesis) -> float:
    return sum(hypothesis.scores)


def _search(model: Seq2SeqModel, tasks: list[Task], width: int) -> list[list[Hypothesis]]:
    vocabulary = model.vocabulary
    state = DecoderState(model, [task.source for task in tasks])
    finished: list[list[Hypothesis]] = [[] for _ in tasks]
    beams = [(number, Hypothesis([], [])) for number in range(len(tasks))]
    while True:
        lasts = [beam.ids[-1:] or [vocabulary.start] for _, beam in beams]
        ids, scores = state.read(lasts, best=width + len(vocabulary.ends))
        candidates: dict[int, list[tuple[int, Hypothesis]]] = {}
        for row, (number, beam) in enumerate(beams):
            for token, score in zip(ids[row, 0].tolist(), scores[row, 0].tolist(), strict=True):
                candidates.setdefault(number, []).append((row, Hypothesis([*beam.ids, token], [*beam.scores, score])))

        rows, beams = [], []
        for number, options in candidates.items():
            done, going = finished[number], []
            for rank, (row, option) in enumerate(sorted(options, key=lambda option: -_total(option[1]))):
                if option.ids[-1] not in vocabulary.ends and len(option.ids) < tasks[number].limit:
                    going.append((row, option))
                elif rank < width:
                    done.append(option)
            done[:] = sorted(done, key=_total, reverse=True)[:width]
            # A beam only loses probability as it grows.
            if going and (len(done) < width or _total(going[0][1]) > _total(done[-1])):
                rows += [row for row, _ in going[:width]]
                beams += [(number, option) for _, option in going[:width]]
        if not rows:
            return finished
        state.keep(rows, [1] * len(rows))
