"""The check of one version of a document, in steps, so that it can be dropped between them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress

from korrektur.edits import Choice, Edit, Finding, difference
from korrektur.engine import drafts
from korrektur.engine.guards import is_capital_of_first_word
from korrektur.engine.pipeline import SentencePipeline
from korrektur.engine.placing import Placer, Sentence
from korrektur.engine.preferences import Preferences
from korrektur.engine.terms import Terms
from korrektur.errors import KorrekturError
from korrektur.lines import LineIndex
from korrektur.markup.prose import Prose
from korrektur.settings import Settings
from korrektur.words.tokens import tokenize

_MOST_TOKENS = 10_000  # in a sentence, which is one step, and is only ever cut at spaces


class DocumentCheck:
    def __init__(
        self,
        source: str,
        blocks: Sequence[tuple[Prose, SentencePipeline]],
        settings: Settings,
        preferences: Preferences,
        known: Iterable[Finding] = (),
        foreign: Sequence[Prose] = (),
    ) -> None:
        """`known` are findings outside the blocks. The `foreign` blocks are in languages that we do not check."""
        self.foreign = foreign
        self.source = source
        self._blocks = blocks
        self._settings = settings
        self._preferences = preferences
        self.languages = sorted({pipeline.language.code for _, pipeline in blocks})
        self._placer = Placer(source)
        self._terms = Terms(source)
        self._findings = list(known)
        self._waiting: deque[Sentence] = deque()
        self._unplaced: list[tuple[Sequence[Choice], Sentence]] = []
        for pipeline, sentences in self._by_pipeline(list(self._sentences())):
            results = pipeline.known([sentence.text for sentence in sentences])
            self._waiting += (it for it in sentences if it.text not in results)
            self._unplaced += ((results[it.text], it) for it in sentences if results.get(it.text))
        self.begin_at(0)
        self._sentences_to_check = len(self._waiting)

    @property
    def share_done(self) -> float:
        return 1 - len(self._waiting) / self._sentences_to_check if self._waiting else 1

    @property
    def is_done(self) -> bool:
        return not self._waiting

    @property
    def missing_models(self) -> dict[str, str]:
        """Those that the check so far had to do without, each with the cause."""
        pipelines = dict.fromkeys(pipeline for _, pipeline in self._blocks)
        return {name: cause for pipeline in pipelines for name, cause in pipeline.missing_models.items()}

    @property
    def findings_so_far(self) -> int:
        return len(self._findings) + len(self._unplaced)

    def begin_at(self, offset: int) -> None:
        """The sentence there comes next, and then those around it."""

        def distance(it: Sentence) -> int:
            start, end = it.source_span(Edit(0, len(it.text), ""))
            return max(start - offset, offset - end)

        self._waiting = deque(sorted(self._waiting, key=distance))

    def step(self, sentences: int) -> None:
        """Check up to this many more sentences."""
        batch = [self._waiting.popleft() for _ in range(min(sentences, len(self._waiting)))]
        for pipeline, group in self._by_pipeline(batch):
            for sentence, choices in zip(group, pipeline.choices([sentence.text for sentence in group]), strict=True):
                self._findings += self._placed(choices, sentence)

    def findings(self) -> list[Finding]:
        """Those of the sentences checked so far, in order and without overlap."""
        while self._unplaced:
            self._findings += self._placed(*self._unplaced.pop())
        kept: list[Finding] = []
        for finding in sorted(self._findings, key=lambda finding: (finding.start, finding.end)):
            if not kept or kept[-1].end <= finding.start:
                kept.append(finding)
        return kept

    def draft(self, source: str) -> "DocumentCheck | None":
        """A quick, provisional check of a later version, if that differs only by plain words in one block."""
        change = difference(self.source, source)
        for block, pipeline in self._blocks:
            is_around = block.starts[0] <= change.start and change.end <= block.ends[-1]
            if is_around and (new := drafts.patched(block, change, self.source)):
                others = (drafts.carried(it, change) for it in self.findings() if not drafts.is_about(it, block))
                draft = DocumentCheck(source, [(new, pipeline)], self._settings, self._preferences, others)
                draft.languages = self.languages
                return draft
        return None

    def load_models(self) -> None:
        for pipeline in dict.fromkeys(pipeline for _, pipeline in self._blocks):
            pipeline.load()

    def _sentences(self) -> Iterator[Sentence]:
        for block, pipeline in self._blocks:
            for start, end in pipeline.split(block.text):
                if end - start > _MOST_TOKENS and len(tokenize(block.text[start:end])) > _MOST_TOKENS:
                    line = LineIndex(self.source).locate(block.starts[start])[0] + 1
                    limit = f"{_MOST_TOKENS:,} words and marks"
                    raise KorrekturError(f"line {line} goes past the limit of {limit} without a space")
                yield Sentence(block.text[start:end], start, block, pipeline)

    @staticmethod
    def _by_pipeline(sentences: Sequence[Sentence]) -> Iterator[tuple[SentencePipeline, list[Sentence]]]:
        for pipeline in dict.fromkeys(sentence.pipeline for sentence in sentences):
            yield pipeline, [sentence for sentence in sentences if sentence.pipeline is pipeline]

    def _placed(self, choices: Sequence[Choice], sentence: Sentence) -> list[Finding]:
        if not choices:
            return []
        pipeline = sentence.pipeline
        least = pipeline.least_confidence(self._settings.strictness)
        wanted = tuple(it for it in choices if it.edit.confidence >= least and self._is_wanted(it.edit, sentence))
        if not wanted:
            return []
        code, offered = pipeline.language.code, [choice.edit for choice in wanted]
        explain = partial(pipeline.explain, sentence.text, tongue=self._settings.tongue_for(code))
        # Explaining may mend a type, so it comes before types are turned off, and again without what is refused.
        allowed = [
            self._is_shown(it.edit, pipeline) and self._preferences.allow(it, sentence.text, code, offered)
            for it in explain(wanted)
        ]
        return self._placer.findings(explain(tuple(compress(wanted, allowed))), sentence._replace(offered=offered))

    def _is_shown(self, edit: Edit, pipeline: SentencePipeline) -> bool:
        if edit.explanation and edit.explanation.is_taste and not self._settings.taste:
            return False
        return edit.confidence >= pipeline.least_confidence(self._settings.strictness, edit)

    def _is_wanted(self, edit: Edit, sentence: Sentence) -> bool:
        if sentence.block.is_fragment and not sentence.start and is_capital_of_first_word(edit, sentence.text):
            return False
        if self._terms.is_changed_by(edit, sentence.text, sentence.pipeline.language.lexicon):
            return False
        return not sentence.block.is_ignored(*sentence.source_span(edit))
