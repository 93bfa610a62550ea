"""Has a model rewrite sentences, and keeps the plausible edits."""

from collections.abc import Iterator, Sequence

from korrektur.correctors.protocol import Option, to_candidates
from korrektur.correctors.seq2seq.beam import search_beams
from korrektur.correctors.seq2seq.decoding import Hypothesis, Task, decode_greedily
from korrektur.correctors.seq2seq.guards import plausible
from korrektur.correctors.seq2seq.model import Seq2SeqModel
from korrektur.correctors.seq2seq.rewrites import read_changes
from korrektur.edits import Candidate
from korrektur.runtime.manifests import Seq2SeqManifest
from korrektur.words.changes import Change
from korrektur.words.lexicon import Lexicon
from korrektur.words.spacing import show
from korrektur.words.tokens import Kind, Token, tokenize


class Rewriter:
    def __init__(
        self, manifest: Seq2SeqManifest, model: Seq2SeqModel, lexicon: Lexicon, *, guided: bool = True
    ) -> None:
        self._manifest = manifest
        self._model = model
        self._lexicon = lexicon
        self._guided = guided

    def propose(self, sentences: Sequence[str], *, best: int = 1) -> list[list[Candidate]]:
        """With `best` above 1, the edits of that many rewrites count: those of the runners-up are not made."""
        tokens = [tokenize(sentence) for sentence in sentences]
        windows = [(index, *window) for index, row in enumerate(tokens) for window in self._windows(row, 0, len(row))]
        options: list[list[Option]] = [[] for _ in sentences]
        for (index, window, task), rewrites in zip(
            windows, self._rewrite([it[2] for it in windows], best), strict=True
        ):
            options[index] += (
                (change, not rank and change.confidence >= self._manifest.threshold)
                for rank, rewrite in enumerate(rewrites)
                for change in self._changes(tokens[index], window, task, rewrite)
            )
        return [to_candidates(*arguments, self._lexicon) for arguments in zip(sentences, tokens, options, strict=True)]

    def _rewrite(self, tasks: list[Task], best: int) -> list[list[Hypothesis]]:
        if best > 1:
            return search_beams(self._model, tasks, best)
        return [[rewrite] for rewrite in decode_greedily(self._model, tasks, guided=self._guided)]

    def _windows(self, tokens: list[Token], start: int, end: int) -> Iterator[tuple[slice, Task]]:
        """A sentence longer than the model knows is halved, at a mark if there is one near the middle."""
        if not any(token.kind is Kind.WORD for token in tokens[start:end]):
            return
        task = Task.of(self._model, show(tokens[start:end], tokenized=self._manifest.tokenized), self._manifest.prefix)
        if len(task.source) <= (self._manifest.longest or self._model.vocabulary.usual_longest):
            yield slice(start, end), task
        elif end - start > 1:
            middle, reach = (start + end) // 2, (end - start) // 4
            cuts = (cut for cut in range(middle - reach, middle + reach) if tokens[cut - 1].kind is Kind.MARK)
            cut = min(cuts, key=lambda cut: abs(cut - middle), default=middle)
            yield from self._windows(tokens, start, cut)
            yield from self._windows(tokens, cut, end)

    def _changes(self, tokens: list[Token], window: slice, task: Task, rewrite: Hypothesis) -> Iterator[Change]:
        vocabulary = self._model.vocabulary
        if rewrite.ids == task.copy or rewrite.ids[-1] not in vocabulary.ends:
            return
        for change in plausible(
            tokens[window], read_changes(tokens[window], rewrite, task.copy, vocabulary), self._lexicon
        ):
            start, end = window.start + change.start, window.start + change.end
            # At a cut, the model takes the piece for a sentence, and wants a capital or a full stop.
            is_at_cut = 0 < window.start == start or end == window.stop < len(tokens)
            if not is_at_cut:
                yield change._replace(start=start, end=end)
