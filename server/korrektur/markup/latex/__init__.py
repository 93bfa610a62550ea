"""LaTeX.

pylatexenc loses the rest of a document to an unclosed `$` or a `%` in an address, so this is a scanner of its own.
"""

from korrektur.markup.latex.reader import read_latex

__all__ = ["read_latex"]
