"""Rust's documentation comments, which are Markdown."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from korrektur.markup.comments.leaders import Line
from korrektur.markup.comments.tags import label_length
from korrektur.markup.markdown import read_markdown
from korrektur.markup.prose import Prose

# An attribute can choose how a doctest opens: #[cfg_attr(unix, doc = "```")]
_FENCE_IN_ATTRIBUTE = regex.compile(r"""(?r)doc ?= ?"[^"\n]{0,9}```[^\n]{0,80}\s*+/{2}[/!][ \t]*+""")


def read_rustdoc(lines: Sequence[Line], source: str) -> Iterator[Prose]:
    lines = [line.after(label_length(line.text)) for line in lines]
    # The blank line keeps a leading rule from opening front matter.
    opening = "```\n" if _FENCE_IN_ATTRIBUTE.match(source, 0, lines[0].start) else "\n"
    document = opening + "".join(f"{' ' * line.indent}{line.text}\n" for line in lines)
    offsets = array("i", [lines[0].start] * len(opening))
    for line in lines:
        offsets.extend([line.start] * line.indent)
        offsets.extend(range(line.start, line.end + 1))
    offsets.append(offsets[-1])
    for prose in read_markdown(document):
        starts, ends = (array("i", map(offsets.__getitem__, edges)) for edges in (prose.starts, prose.ends))
        yield replace(prose, starts=starts, ends=ends)
