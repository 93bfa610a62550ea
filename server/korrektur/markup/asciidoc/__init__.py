"""AsciiDoc, as Asciidoctor reads it. No parser of it gives offsets within a paragraph."""

import regex

from korrektur.markup.anchors import Linked
from korrektur.markup.asciidoc.blocks import passages
from korrektur.markup.asciidoc.inline import AsciidocScanner
from korrektur.markup.asciidoc.tables import CELL_SPECIFIER
from korrektur.markup.lightweight.reader import read_passages
from korrektur.markup.lightweight.syntax import Syntax
from korrektur.markup.prose import Prose

# An id that the writer has chosen does not follow the heading's words, and has no capital or leading underscore.
_REFERENCE_TO_HEADING = regex.compile(r"(?:<<|xref:|link:)(?:[^\s#<>\[]{0,300}+#)?(?P<name>[_\p{Lu}][^,<>\[]{0,300}+)")
_BORDER_OF_CELL = regex.compile(rf"{CELL_SPECIFIER}(?<=\S)[|!]", regex.VERBOSE)
_SYNTAX = Syntax(passages, AsciidocScanner, _REFERENCE_TO_HEADING, "\\*_`#+^~|[]<>{}&", _BORDER_OF_CELL)


def read_asciidoc(source: str, linked: Linked = tuple) -> list[Prose]:
    has_front_matter = source.removeprefix("\ufeff").startswith(("---\n", "---\r"))
    return read_passages(source, _SYNTAX, linked, has_front_matter=has_front_matter)
