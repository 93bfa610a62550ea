"""Shorthand for the tests of readers."""

from korrektur.edits import Edit, apply_edits
from korrektur.markup.rewriting import to_source
from korrektur.words.tokens import PICTURE, STAND_IN


def texts(read, source):
    """Each block's text, with X for a stand-in."""
    return [block.text.replace(STAND_IN, "X").replace(PICTURE, "X") for block in read(source)]


def fixed(read, source, old, new):
    """The source after the first `old` in its prose has become `new`, or None if the fix is refused."""
    block = next(block for block in read(source) if old in block.text)
    start = block.text.index(old)
    edit = to_source(Edit(start, start + len(old), new), block, source)
    return edit and apply_edits(source, [edit])
