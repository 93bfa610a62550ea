"""reStructuredText, with Sphinx's directives and roles.

docutils gives no offsets, and tree-sitter's grammar reads neither tables nor the bodies of directives.
"""

from korrektur.markup.rst.blocks import read_rst

__all__ = ["read_rst"]
