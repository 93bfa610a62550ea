"""The check of one version of a document, in steps, so that it can be dropped between them."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import compress

from korrektur.checker.guards import is_capital_of_first_word
from korrektur.checker.pipeline import SentencePipeline
from korrektur.checker.placing import Placer, Sentence
from korrektur.checker.preferences import Preferences
from korrektur.edits import Choice, Edit, Finding
from korrektur.markup.prose import Prose
from korrektur.settings import Settings


class DocumentCheck:
    def __init__(
        self,
        source: str,
        blocks: Sequence[tuple[Prose, SentencePipeline]],
        settings: Settings,
        preferences: Preferences,
    ) -> None:
        self._settings = settings
        self._preferences = preferences
        self.languages = sorted({pipeline.language.code for _, pipeline in blocks})
        self._placer = Placer(source)
        self._findings: list[Finding] = []
        self._waiting: deque[Sentence] = deque()
        for block, pipeline in blocks:
            for start, end in pipeline.split(block.text):
                sentence = Sentence(block.text[start:end], start, block, pipeline)
                if (choices := pipeline.cached(sentence.text)) is None:
                    self._waiting.append(sentence)
                else:
                    self._findings += self._placed(choices, sentence)
        self._sentences_to_check = len(self._waiting)

    @property
    def share_done(self) -> float:
        return 1 - len(self._waiting) / max(1, self._sentences_to_check)

    @property
    def is_done(self) -> bool:
        return not self._waiting

    def step(self, sentences: int) -> None:
        """Check up to this many more sentences."""
        batch = [self._waiting.popleft() for _ in range(min(sentences, len(self._waiting)))]
        for pipeline in dict.fromkeys(sentence.pipeline for sentence in batch):
            group = [sentence for sentence in batch if sentence.pipeline is pipeline]
            for sentence, choices in zip(group, pipeline.choices([sentence.text for sentence in group]), strict=True):
                self._findings += self._placed(choices, sentence)

    def findings(self) -> list[Finding]:
        """Those of the sentences checked so far, in order and without overlap."""
        kept: list[Finding] = []
        for finding in sorted(self._findings, key=lambda finding: (finding.start, finding.end)):
            if not kept or kept[-1].end <= finding.start:
                kept.append(finding)
        return kept

    def _placed(self, choices: Sequence[Choice], sentence: Sentence) -> list[Finding]:
        if not choices:
            return []
        pipeline = sentence.pipeline
        least = pipeline.least_confidence(self._settings.strictness)
        wanted = tuple(it for it in choices if it.edit.confidence >= least and _is_wanted(it.edit, sentence))
        if not wanted:
            return []
        code, offered = pipeline.language.code, [choice.edit for choice in wanted]
        explain = partial(pipeline.explain, sentence.text, tongue=self._settings.tongue_for(code))
        # Explaining may mend a type, so it comes before types are turned off, and again without what is refused.
        allowed = [self._preferences.allow(it, sentence.text, code, offered) for it in explain(wanted)]
        return self._placer.findings(explain(tuple(compress(wanted, allowed))), sentence._replace(offered=offered))


def _is_wanted(edit: Edit, sentence: Sentence) -> bool:
    if sentence.block.is_fragment and not sentence.start and is_capital_of_first_word(edit, sentence.text):
        return False
    return not sentence.block.is_ignored(*sentence.source_span(edit))
