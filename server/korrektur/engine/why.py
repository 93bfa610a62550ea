"""Why a document has the findings that it has, and no others."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from korrektur.decision.sentence import Sentence
from korrektur.edits import Candidate, Span
from korrektur.engine.document import DocumentCheck

_LINE_WITH_WORDS = regex.compile(r"(?<![^\r\n])[^\r\n]*?\p{L}[^\r\n]*")


class Fate(NamedTuple):
    span: Span
    candidate: Candidate
    original: str


class Unread(NamedTuple):
    span: Span
    cause: str


def account_for(check: DocumentCheck) -> list[Fate | Unread]:
    """Every candidate, and every stretch that some corrector never read, in the order of the document."""
    entries: list[Fate | Unread] = []
    is_prose = bytearray(len(check.source))
    for sentence, (candidates, skipped_by) in check.examine():
        entries += (_fate(candidate, sentence) for candidate in candidates)
        missing = [name for name in skipped_by if name in check.missing_models]
        gated = [name for name in skipped_by if name not in missing]
        for names, cause in ((missing, "missing"), (gated, "left out by the gate")):
            entries += [Unread(sentence.source_span(), f"{', '.join(names)}: {cause}")] if names else []
        for at in sentence.block.starts[sentence.start : sentence.start + len(sentence.text)]:
            is_prose[min(at, len(is_prose) - 1)] = 1
    for block in check.foreign:
        entries.append(Unread(span := Span(block.starts[0], block.ends[-1]), "any corrector: another language"))
        is_prose[span.start : span.end] = b"\1" * (span.end - span.start)
    entries += (
        Unread(span, "any corrector: code, markup or ignored") for span in _without_prose(check.source, is_prose)
    )
    return sorted(entries, key=lambda it: (it.span.start, -it.candidate.confidence if isinstance(it, Fate) else -2))


def _fate(candidate: Candidate, sentence: Sentence) -> Fate:
    edit = candidate.edit
    return Fate(sentence.source_span(edit), candidate, sentence.text[edit.start : edit.end])


def _without_prose(source: str, is_prose: bytearray) -> Iterator[Span]:
    """Runs of whole lines."""
    run = None
    for line in _LINE_WITH_WORDS.finditer(source):
        if is_prose.find(1, *line.span()) < 0:
            run = Span(run.start if run else line.start(), line.end())
        elif run:
            yield run
            run = None
    yield from [run] if run else []
