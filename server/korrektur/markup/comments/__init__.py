"""The comments and docstrings of source code."""

from korrektur.markup.comments.reader import read_comments

__all__ = ["read_comments"]
