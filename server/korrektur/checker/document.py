"""The check of one version of a document, in steps, so that it can be dropped between them."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.checker.guards import is_capital_of_first_word
from korrektur.checker.pipeline import SentencePipeline
from korrektur.edits import Choice, Edit, Finding
from korrektur.markup.prose import Prose
from korrektur.markup.rewriting import to_source


class _Sentence(NamedTuple):
    text: str
    start: int
    block: Prose
    pipeline: SentencePipeline


class DocumentCheck:
    def __init__(self, source: str, blocks: Sequence[tuple[Prose, SentencePipeline]]) -> None:
        self._source = source
        self._prefers_curly = source.count("’") > source.count("'")
        self._findings: list[Finding] = []
        self._waiting: deque[_Sentence] = deque()
        for block, pipeline in blocks:
            for start, end in pipeline.split(block.text):
                sentence = _Sentence(block.text[start:end], start, block, pipeline)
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

    def _placed(self, choices: Sequence[Choice], sentence: _Sentence) -> Iterator[Finding]:
        for edit, others, parts in choices:
            separate = [self._finding(part, sentence) for part in parts]
            if all(separate) and (finding := self._finding(edit, sentence)):
                alternatives = filter(None, (self._finding(other, sentence) for other in others))
                yield replace(finding, alternatives=tuple(alternatives))
            else:
                yield from filter(None, separate)  # markup between them must stay

    def _finding(self, edit: Edit, sentence: _Sentence) -> Finding | None:
        if sentence.block.is_fragment and not sentence.start and is_capital_of_first_word(edit, sentence.text):
            return None
        old, new = sentence.text[edit.start : edit.end], edit.replacement
        if "’" in old or (self._prefers_curly and "'" not in old):
            new = new.replace("'", "’")
        placed = to_source(replace(edit.shifted(sentence.start), replacement=new), sentence.block, self._source)
        if not placed:
            return None
        language = sentence.pipeline.language
        return Finding(
            start=placed.start,
            end=placed.end,
            original=self._source[placed.start : placed.end],
            replacement=placed.replacement,
            type=edit.type,
            message=language.message(edit.type, old, new),
            confidence=round(edit.confidence, 3),
            language=language.code,
            systems=edit.systems,
        )
