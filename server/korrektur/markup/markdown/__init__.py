"""Markdown, with the extensions of GitHub, Pandoc, Quarto and MkDocs."""

from korrektur.markup.markdown.reader import read_markdown

__all__ = ["read_markdown"]
