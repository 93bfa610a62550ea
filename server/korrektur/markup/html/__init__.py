"""HTML pages and templates."""

from korrektur.markup.html.reader import read_html

__all__ = ["read_html"]
