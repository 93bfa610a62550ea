"""Reads and writes M2: tokenized sentences, each with its annotators' edits. Offsets count words."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.errors import KorrekturError

_NO_ERROR = "noop"
_UNCORRECTED = "UNK"
_NOTHING = "-NONE-"


class Annotation(NamedTuple):
    edit: Edit
    replacements: list[str]  # the edit's own, and any others that the annotator allows


class Block(NamedTuple):
    line: int
    words: list[str]
    annotators: dict[str, list[Annotation]]

    @property
    def references(self) -> list[list[Annotation]]:
        """Without the errors that are marked but not corrected."""
        return [[it for it in own if it.edit.type != _UNCORRECTED] for own in self.annotators.values()] or [[]]

    @property
    def edits(self) -> list[Edit]:
        """The first annotator's."""
        return [annotation.edit for annotation in self.references[0]]


def read_m2(lines: Iterable[str], path: Path) -> list[Block]:
    blocks: list[Block] = []
    for number, line in enumerate(lines, 1):
        try:
            if line.split()[:1] == ["S"]:
                blocks.append(Block(number, line.split()[1:], {}))
            elif line.strip():
                span, kind, correction, *_, annotator = line.removeprefix("A ").strip().split("|||")
                int(annotator)  # a line that is cut short ends with something else
                start, end = map(int, span.split())
                annotations = blocks[-1].annotators.setdefault(annotator, [])
                if kind != _NO_ERROR:
                    if not 0 <= start <= end <= len(blocks[-1].words):
                        raise KorrekturError(f"{path}: line {number} has an edit outside its sentence")
                    options = [" ".join(it.replace(_NOTHING, "").split()) for it in correction.split("||")]
                    annotations.append(Annotation(Edit(start, end, options[0], type=kind), options))
        except (ValueError, IndexError) as error:
            raise KorrekturError(f"{path}: line {number} is neither a sentence (S) nor an edit (A) of one") from error
    return blocks


def write_block(words: Sequence[str], *annotators: Sequence[Edit]) -> str:
    lines = (
        f"A {edit.start} {edit.end}|||{edit.type}|||{edit.replacement}|||REQUIRED|||{_NOTHING}|||{number}\n"
        for number, edits in enumerate(annotators)
        for edit in edits or [Edit(-1, -1, _NOTHING, type=_NO_ERROR)]
    )
    return f"S {' '.join(words)}\n{''.join(lines)}"


def corrected_words(words: Sequence[str], edits: Iterable[Edit]) -> list[str]:
    result = list(words)
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end))[::-1]:
        result[edit.start : edit.end] = edit.replacement.split()
    return result
