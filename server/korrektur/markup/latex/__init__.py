"""LaTeX.

pylatexenc loses the rest of a document to an unclosed `$` or a `%` in an address, so this is a scanner of its own.
"""

from korrektur.markup.latex.document import read_latex
from korrektur.markup.latex.project import latex_inputs

__all__ = ["latex_inputs", "read_latex"]
