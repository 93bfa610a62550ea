"""MDX: Markdown with JSX, imports and expressions, and without indented code."""

from korrektur.markup.markdown.reader import MarkdownReader
from korrektur.markup.prose import Prose


def read_mdx(source: str) -> list[Prose]:
    return MarkdownReader(source, is_mdx=True).read()
