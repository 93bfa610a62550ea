"""Typst. Its makers publish no parser for Python, so this is a scanner of its own."""

from korrektur.markup.typst.reader import read_typst

__all__ = ["read_typst"]
