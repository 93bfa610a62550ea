"""Edits and findings. Offsets count code points, and ends are exclusive."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

_LONGEST_WORD = 40

Severity = Literal["warning", "note"]
TERM_TYPE, VARIANT_TYPE = "R:TERM", "R:VARIANT"
"""The types that ERRANT lacks: a form that is wrong only by the project's terms, or by the document's spelling."""


class Span(NamedTuple):
    start: int
    end: int


class Lesson(NamedTuple):
    title: str
    rule: str
    wrong: str  # an example
    right: str


class Explanation(NamedTuple):
    fix: str  # what to do, as a title for the quick fix
    message: str
    explained_in: str  # the language that it is written in
    lesson: Lesson | None = None  # unless the analysis is unsure
    has_reason: bool = False  # the message says why, in the sentence's own words


@dataclass(frozen=True, slots=True)
class Edit:
    start: int
    end: int
    replacement: str
    confidence: float = 1.0  # a model's own, while it puts its edits together
    type: str = ""

    @classmethod
    def joining(cls, text: str, edits: Sequence["Edit"]) -> "Edit":
        """One edit that does what several do. They are in text order."""
        start, end = edits[0].start, edits[-1].end
        return cls(start, end, apply_edits(text[start:end], (edit.shifted(-start) for edit in edits)))

    def changes(self, text: str) -> bool:
        return self.replacement != text[self.start : self.end]

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.end - self.start)

    def shifted(self, offset: int) -> "Edit":
        return replace(self, start=self.start + offset, end=self.end + offset)

    def is_near(self, other: "Edit", reach: int) -> bool:
        """Whether fewer than `reach` characters lie between them."""
        return self.start < other.end + reach and other.start < self.end + reach

    def touches(self, other: "Edit") -> bool:
        return self.start <= other.end and other.start <= self.end

    def conflicts_with(self, other: "Edit") -> bool:
        overlap = self.start < other.end and other.start < self.end
        return overlap or (self.start, self.end) == (other.start, other.end)


@dataclass(slots=True)
class Candidate:
    """An edit on its way from a corrector to the writer. Stages mark it, and never delete it."""

    edit: Edit
    confidence: float = 0.0
    """The chance that it is right: first by its corrector, and then by the combiner."""
    evidence: dict[str, float] = field(default_factory=dict)
    rule: str = ""
    """The name of the rule behind it, which is also that of its explanation."""
    facts: dict[str, str] = field(default_factory=dict)
    """What that explanation says of the rest of the document."""
    is_suspect: bool = False
    """The text there is worth a note even if no fix is sure. With no fix to offer, the edit changes nothing."""
    systems: tuple[str, ...] = ()
    is_taste: bool = False
    group: int | None = None
    """Edits that make most sense together share this number, which is where the first of them starts."""
    dropped_by: str = ""
    noted_by: str = ""
    """The filter that makes it a note."""

    @property
    def is_made(self) -> bool:
        """Whether its corrector, run alone, would make it."""
        return bool(self.evidence.get("made", self.confidence >= 0.5))

    @property
    def is_convention(self) -> bool:
        """It rests on what the project or the document keeps to, and on no model's guess."""
        return self.edit.type in (TERM_TYPE, VARIANT_TYPE)

    def shifted(self, offset: int) -> "Candidate":
        group = None if self.group is None else self.group + offset
        return replace(self, edit=self.edit.shifted(offset), group=group)


class Context(NamedTuple):
    """The prose that a finding is about."""

    sentence: str
    sentence_start: int  # in the document
    edit: Edit  # to the sentence
    offered: Sequence[Edit]  # the sentence's fixes
    unknown_word: str  # as a dictionary would have it, if the edit changes a word that the lexicon lacks
    explanation: Explanation
    corrected: tuple[str, str, str]  # the sentence with all its fixes: before this one, this one, and after it


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One suggestion: put `replacement` in place of `original`, which is `text[start:end]`."""

    start: int
    end: int
    original: str
    replacement: str
    type: str
    message: str
    confidence: float
    language: str
    systems: tuple[str, ...]
    severity: Severity = "warning"
    """We stand behind a warning's fix. A note is only worth a look, and its `replacement` changes nothing."""
    alternatives: tuple["Finding", ...] = ()
    """A warning's runners-up, or a note's suggestions, best first. Each is accepted in place of this one."""
    context: Context | None = field(default=None, repr=False, compare=False)

    @property
    def is_fixable(self) -> bool:
        """A fix that would harm the markup is left to the writer. Its `replacement` changes nothing."""
        return self.replacement != self.original


def apply_edits(text: str, edits: Iterable[Edit | Finding]) -> str:
    """Apply edits that do not conflict, given in any order."""
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join(pieces) + text[position:]


def without_conflicts(ranked: Iterable[Edit]) -> list[Edit]:
    """In text order. Of two that conflict, the one that comes first stays."""
    kept: list[Edit] = []
    for edit in ranked:
        if not any(map(edit.conflicts_with, kept)):
            kept.append(edit)
    return sorted(kept, key=lambda edit: (edit.start, edit.end))


def difference(old: str, new: str) -> Edit:
    """The one edit that spans all that differs."""
    start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[start:], new[start:])
    return Edit(start, len(old) - same_end, new[start : len(new) - same_end])


def compose(text: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Edits to `text` that equal applying `first`, then `second` to the result.

    Edits that touch become one, with the lowest of their confidences.
    """
    between = apply_edits(text, first)
    # Each edit with its span in `between`, and how much it lengthened `text` on the way there.
    placed = [(edit.start, edit.end, 0, False, edit) for edit in second]
    growth = 0
    for edit in sorted(first, key=lambda edit: (edit.start, edit.end)):
        start = edit.start + growth
        placed.append((start, start + len(edit.replacement), edit.growth, True, edit))
        growth += edit.growth
    placed.sort(key=lambda item: item[:2])

    composed = []
    growth = 0
    while placed:
        start, end = placed[0][:2]
        group = []
        while placed and placed[0][0] <= end:
            end = max(end, placed[0][1])
            group.append(placed.pop(0))
        later = [edit.shifted(-start) for *_, is_first, edit in group if not is_first]
        replacement = apply_edits(between[start:end], later)
        source_start = start - growth
        growth += sum(item[2] for item in group)
        if replacement != text[source_start : end - growth]:
            confidence = min(item[4].confidence for item in group)
            composed.append(Edit(source_start, end - growth, replacement, confidence))
    return composed


def visible_span(finding: Finding, text: str) -> Span:
    """What to underline. It is never empty or blank: a missing word or mark shows on the word before it."""
    start, end = finding.start, finding.end
    if finding.original.strip():
        return Span(end - len(finding.original.lstrip()), start + len(finding.original.rstrip()))
    nearby = text[max(0, start - _LONGEST_WORD) : start]
    if nearby[-1:].strip():
        return Span(start - len(nearby.split()[-1]), start)
    following = text[end : end + _LONGEST_WORD].split()
    return Span(start, text.index(following[0], end) + len(following[0]) if following else end)
