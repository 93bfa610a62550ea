"""Carries a check over a small change, so that typing in a long document need not wait for all of it to be read."""

from array import array
from bisect import bisect_left
from dataclasses import replace

import regex

from korrektur.edits import Edit, Finding
from korrektur.markup.prose import Prose

_PLAIN = regex.compile(r"[\p{L}\d ,.'’-]{0,200}")


def patched(block: Prose, change: Edit, old_source: str) -> Prose | None:
    """The block as it will most likely be read, if the change puts plain text in place of plain text of its own."""
    start = bisect_left(block.starts, change.start)
    end = start + change.end - change.start
    # A neighbour as it stands in the source shows that the change is in the prose, and not in markup beside it.
    is_placed = any(
        first >= 0
        and last <= len(block.text)
        and (block.starts[first], block.ends[last - 1]) == (at, at + last - first)
        and block.text[first:last] == old_source[at : at + last - first]
        for first, last, at in ((start - 1, end, change.start - 1), (start, end + 1, change.start))
    )
    text = block.text[:start] + change.replacement + block.text[end:]
    is_plain = _PLAIN.fullmatch(block.text[start:end]) and _PLAIN.fullmatch(change.replacement)
    if not (is_placed and is_plain) or block.ignored or block.ignored_types or block.embedding or "  " in f" {text} ":
        return None

    def moved(offsets: "array[int]", first: int) -> "array[int]":
        new = range(first, first + len(change.replacement))
        return array("i", [*offsets[:start], *new, *(offset + change.growth for offset in offsets[end:])])

    return replace(block, text=text, starts=moved(block.starts, change.start), ends=moved(block.ends, change.start + 1))


def is_about(finding: Finding, block: Prose) -> bool:
    """A footnote's findings lie between a block's ends too, so the ends alone do not tell."""
    assert finding.context
    at = bisect_left(block.starts, finding.context.sentence_start)
    return at < len(block.starts) and block.starts[at] == finding.context.sentence_start


def carried(finding: Finding, change: Edit) -> Finding:
    """It must not touch the change."""
    assert finding.context
    if finding.start < change.end:
        return finding
    return replace(
        finding,
        start=finding.start + change.growth,
        end=finding.end + change.growth,
        alternatives=tuple(carried(it, change) for it in finding.alternatives),
        context=finding.context._replace(sentence_start=finding.context.sentence_start + change.growth),
    )
