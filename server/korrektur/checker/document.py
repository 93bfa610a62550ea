"""The check of one version of a document, in steps, so that it can be dropped between them."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.checker.guards import is_capital_of_first_word
from korrektur.checker.pipeline import SentencePipeline
from korrektur.edits import Edit, Finding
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
                if (edits := pipeline.cached(sentence.text)) is None:
                    self._waiting.append(sentence)
                else:
                    self._findings += self._placed(edits, sentence)

    @property
    def is_done(self) -> bool:
        return not self._waiting

    def step(self, sentences: int) -> None:
        """Check up to this many more sentences."""
        batch = [self._waiting.popleft() for _ in range(min(sentences, len(self._waiting)))]
        for pipeline in dict.fromkeys(sentence.pipeline for sentence in batch):
            group = [sentence for sentence in batch if sentence.pipeline is pipeline]
            for sentence, edits in zip(group, pipeline.edits([sentence.text for sentence in group]), strict=True):
                self._findings += self._placed(edits, sentence)

    def findings(self) -> list[Finding]:
        """Those of the sentences checked so far, in order and without overlap."""
        kept: list[Finding] = []
        for finding in sorted(self._findings, key=lambda finding: (finding.start, finding.end)):
            if not kept or kept[-1].end <= finding.start:
                kept.append(finding)
        return kept

    def _placed(self, edits: Sequence[Edit], sentence: _Sentence) -> Iterator[Finding]:
        language = sentence.pipeline.language
        for edit in edits:
            if sentence.block.is_fragment and not sentence.start and is_capital_of_first_word(edit, sentence.text):
                continue
            old = sentence.text[edit.start : edit.end]
            new = edit.replacement
            if "’" in old or (self._prefers_curly and "'" not in old):
                new = new.replace("'", "’")
            if placed := to_source(
                replace(edit.shifted(sentence.start), replacement=new), sentence.block, self._source
            ):
                yield Finding(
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
