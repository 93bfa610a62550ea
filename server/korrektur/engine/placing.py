"""Turns a sentence's explained edits into findings in the document."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from korrektur.edits import Choice, Edit, Finding, Grounds, Span, apply_edits
from korrektur.engine.pipeline import SentencePipeline
from korrektur.markup.prose import Prose
from korrektur.markup.rewriting import to_source
from korrektur.words.tokens import PICTURE, STAND_IN, words_of

_QUOTED_CHARACTERS = 150  # on each side of a fix
_LONGEST_STAND_IN = 30


class Sentence(NamedTuple):
    text: str
    start: int  # in the block
    block: Prose
    pipeline: SentencePipeline
    offered: Sequence[Edit] = ()

    def source_span(self, edit: Edit) -> Span:
        """An insertion lies at the end of what it follows."""
        start, end, block = self.start + edit.start, self.start + edit.end, self.block
        if start < end:
            return Span(block.starts[start], block.ends[end - 1])
        return Span(*[block.ends[start - 1] if start else block.starts[0]] * 2)


class Placer:
    def __init__(self, source: str) -> None:
        self._source = source
        self._prefers_curly = source.count("’") > source.count("'")

    def findings(self, choices: Sequence[Choice], sentence: Sentence) -> list[Finding]:
        made = [choice.edit for choice in choices]
        findings = []
        for edit, others, parts in choices:
            separate = [self._finding(part, sentence, made) for part in parts]
            finding = self._finding(edit, sentence, made)
            if not parts or all(it.is_fixable for it in (finding, *separate)):
                alternatives = (self._finding(other, sentence, made) for other in others)
                findings.append(replace(finding, alternatives=tuple(it for it in alternatives if it.is_fixable)))
            else:
                findings += separate  # markup between them must stay
        return findings

    def _finding(self, edit: Edit, sentence: Sentence, made: Sequence[Edit]) -> Finding:
        old, new = sentence.text[edit.start : edit.end], edit.replacement
        if "’" in old or (self._prefers_curly and "'" not in old):
            new = new.replace("'", "’")
        placed = to_source(replace(edit.shifted(sentence.start), replacement=new), sentence.block, self._source)
        start, end = (placed.start, placed.end) if placed else sentence.source_span(edit)
        assert edit.explanation
        corrected = self._before(edit.start, sentence, made), new, self._after(edit.end, sentence, made)
        sentence_start, word = sentence.block.starts[sentence.start], _unknown_word(edit, sentence)
        return Finding(
            start=start,
            end=end,
            original=self._source[start:end],
            replacement=placed.replacement if placed else self._source[start:end],
            type=edit.type,
            message=edit.explanation.message,
            confidence=round(edit.confidence, 3),
            language=sentence.pipeline.language.code,
            systems=edit.systems,
            grounds=Grounds(sentence.text, sentence_start, edit, sentence.offered, word, edit.explanation, corrected),
        )

    def _before(self, end: int, sentence: Sentence, made: Sequence[Edit]) -> str:
        start = sentence.text.rfind(" ", 0, max(0, end - _QUOTED_CHARACTERS)) + 1
        return "… " * bool(start) + self._quoted(start, end, sentence, [it for it in made if it.start < end])

    def _after(self, start: int, sentence: Sentence, made: Sequence[Edit]) -> str:
        end = (sentence.text + " ").find(" ", min(start + _QUOTED_CHARACTERS, len(sentence.text)))
        return self._quoted(start, end, sentence, [it for it in made if it.end > start]) + " …" * (
            end < len(sentence.text)
        )

    def _quoted(self, start: int, end: int, sentence: Sentence, made: Sequence[Edit]) -> str:
        """A stretch of the sentence, corrected, with its code as the writer has it."""
        edits = [edit for edit in made if start <= edit.start and edit.end <= end]
        for at in range(start, end):
            if sentence.text[at] in (STAND_IN, PICTURE) and not any(it.start <= at < it.end for it in edits):
                code = " ".join(self._source[slice(*sentence.source_span(Edit(at, at + 1, "")))].split())
                edits.append(Edit(at, at + 1, code if len(code) <= _LONGEST_STAND_IN else "…"))
        return apply_edits(sentence.text[start:end], (edit.shifted(-start) for edit in edits))


def _unknown_word(edit: Edit, sentence: Sentence) -> str:
    lexicon = sentence.pipeline.language.lexicon
    changed = (it for it in words_of(sentence.text[edit.start : edit.end]) if it not in words_of(edit.replacement))
    word = next((it for it in changed if it[0].isalpha() and not lexicon.accepts(it)), "")
    return word.lower() if edit.start == 0 and word.istitle() else word
