"""Rust's documentation comments, which are Markdown."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

from korrektur.markup.comments.leaders import Line
from korrektur.markup.markdown import read_markdown
from korrektur.markup.prose import Prose


def read_rustdoc(lines: Sequence[Line]) -> Iterator[Prose]:
    # The blank line keeps a leading rule from opening front matter.
    document = "\n" + "".join(f"{' ' * line.indent}{line.text}\n" for line in lines)
    offsets = array("i", [lines[0].start])
    for line in lines:
        offsets.extend([line.start] * line.indent)
        offsets.extend(range(line.start, line.end + 1))
    offsets.append(offsets[-1])
    for prose in read_markdown(document):
        starts, ends = (array("i", map(offsets.__getitem__, edges)) for edges in (prose.starts, prose.ends))
        yield replace(prose, starts=starts, ends=ends)
