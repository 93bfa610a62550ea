"""Tells a compound written apart, and words run together, from other changes."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance import Levenshtein

_LETTERS_FOR_A_SLIP = 5


def is_written_as_one(parts: Sequence[Any], whole: Sequence[Any]) -> bool:
    """Whether `whole` has the words of `parts` with fewer spaces. A linking letter or a slip may differ too."""
    apart, joined = _words(parts), _words(whole)
    if not 0 < len(joined) < len(apart) or any(it.is_punct and it.text not in "-–" for it in (*parts, *whole)):
        return False
    written = "".join(joined)
    distance = Levenshtein.distance("".join(apart), written)
    if not distance or len(joined) > 1:
        return not distance
    # Otherwise a short word that is merely dropped would pass for a part.
    with_less = min(Levenshtein.distance("".join(less), written) for less in (apart[1:], apart[:-1]))
    return distance <= len(written) // _LETTERS_FOR_A_SLIP and distance + 1 < with_less


def _words(tokens: Sequence[Any]) -> list[str]:
    return [word for token in tokens if (word := token.lower_.replace("-", "").replace("–", ""))]
