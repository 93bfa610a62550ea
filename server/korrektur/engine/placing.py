"""Turns a sentence's selected candidates into findings in the document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from korrektur.decision.sentence import Sentence
from korrektur.edits import Candidate, Context, Edit, Explanation, Finding, apply_edits
from korrektur.engine.wording import Wording
from korrektur.markup.rewriting import to_source
from korrektur.words.tokens import PICTURE, STAND_IN

_QUOTED_CHARACTERS = 150  # on each side of a fix
_LONGEST_STAND_IN = 30


class Placer:
    def __init__(self, source: str, typed: str) -> None:
        """`typed` is what the writer has put in the source."""
        self._source = source
        self._prefers_curly = typed.count("’") > typed.count("'")

    def findings(
        self, selected: Sequence[Sequence[Candidate]], sentence: Sentence, wording: Wording, explained_in: str
    ) -> Iterator[Finding]:
        """Each of `selected` is a candidate and its runners-up."""
        made = tuple(best.edit for best, *_ in selected if not best.noted_by)

        def explained(candidate: Candidate) -> Finding:
            return self._finding(
                candidate, wording.explain(sentence.text, candidate, made, explained_in), sentence, made
            )

        def with_runners_up(ranked: Sequence[Candidate]) -> Finding:
            best, *others = map(explained, ranked)
            if not ranked[0].noted_by:
                return replace(best, alternatives=tuple(it for it in others if it.is_fixable))
            suggestions = tuple(it for it in (best, *others) if it.is_fixable)
            return replace(best, replacement=best.original, severity="note", alternatives=suggestions)

        for group, members in groupby(selected, lambda ranked: None if ranked[0].noted_by else ranked[0].group):
            findings = list(map(with_runners_up, together := list(members)))
            if group is not None and len(findings) > 1:
                whole = _joined(sentence.text, [best for best, *_ in together])
                parts = [it.context.explanation for it in findings if it.context]
                explanation = wording.explain_joined(sentence.text, whole.edit, parts, explained_in)
                joined = self._finding(whole, explanation, sentence, made)
                # Markup between the parts must stay.
                findings = [joined] if all(it.is_fixable for it in (joined, *findings)) else findings
            yield from findings

    def _finding(
        self, candidate: Candidate, explanation: Explanation, sentence: Sentence, made: Sequence[Edit]
    ) -> Finding:
        edit = candidate.edit
        old, new = sentence.text[edit.start : edit.end], edit.replacement
        if "’" in old or (self._prefers_curly and "'" not in old):
            new = new.replace("'", "’")
        fix = replace(edit.shifted(sentence.start), replacement=new)
        placed = to_source(fix, sentence.block, self._source) if new != old else None
        start, end = (placed.start, placed.end) if placed else sentence.source_span(edit)
        others = [it for it in made if not it.conflicts_with(edit)]
        corrected = self._before(edit.start, sentence, others), new, self._after(edit.end, sentence, others)
        sentence_start, word = sentence.block.starts[sentence.start], _unknown_word(candidate, sentence)
        return Finding(
            start=start,
            end=end,
            original=self._source[start:end],
            replacement=placed.replacement if placed else self._source[start:end],
            type=edit.type,
            message=explanation.message,
            confidence=round(candidate.confidence, 3),
            language=sentence.language.code,
            systems=candidate.systems,
            context=Context(sentence.text, sentence_start, edit, made, word, explanation, corrected),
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


def _joined(text: str, parts: Sequence[Candidate]) -> Candidate:
    """Each part has passed the threshold by itself, so joining hides none."""
    main = max(parts, key=lambda part: part.confidence)
    edit = replace(Edit.joining(text, [part.edit for part in parts]), type=main.edit.type)
    systems = tuple(sorted({system for part in parts for system in part.systems}))
    return Candidate(edit, min(part.confidence for part in parts), systems=systems)


def _unknown_word(candidate: Candidate, sentence: Sentence) -> str:
    changed = (word for word in sentence.changed_words(candidate.edit) if word[0].isalpha())
    word = next((it for it in changed if candidate.is_suspect or not sentence.language.lexicon.accepts(it)), "")
    return word.lower() if candidate.edit.start == 0 and word.istitle() else word
