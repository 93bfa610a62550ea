"""The one exception whose message is written for users."""

from collections.abc import Sequence
from difflib import get_close_matches

_MOST_LISTED = 15


class KorrekturError(Exception):
    """A failure that the user can mend; the message is one line and says how."""


def first_line(error: BaseException) -> str:
    """Of a library's message, which may run to pages."""
    return str(error).partition("\n")[0]


def nearest(wrong: str, right: Sequence[str]) -> str:
    """Advice on a name that is none of the right ones."""
    near = get_close_matches(wrong, right, n=1, cutoff=0.5 if len(right) <= _MOST_LISTED else 0)
    return f"did you mean {near[0]}?" if near else f"use one of {', '.join(right)}"
