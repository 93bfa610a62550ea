"""MDX: Markdown with JSX, imports and expressions, and without indented code."""

from korrektur.markup.anchors import HeadingLinks, Linked
from korrektur.markup.markdown.reader import LINK_TO_HEADING, MarkdownReader
from korrektur.markup.prose import Prose


def read_mdx(source: str, linked: Linked = tuple) -> list[Prose]:
    return MarkdownReader(source, HeadingLinks(source, LINK_TO_HEADING, linked), is_mdx=True).read()
