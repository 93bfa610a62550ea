"""Error types in words, for menus and lists."""

from functools import cache

from korrektur.languages.language import Language
from korrektur.languages.lessons import Lessons, label
from korrektur.registry import CODES


def type_in_words(error_type: str, language: str, explained_in: str) -> str:
    """As that language calls it, or else another. A type that none has keeps its code."""
    code = error_type.upper()
    operation, category = (code[0], code[2:]) if code[1:2] == ":" else ("", code)
    for lessons in map(_lessons, (language, *CODES)):
        if alike := [it for it in lessons.types if it[2:] == category]:
            title = lessons.of_type(alike[0], explained_in).title
            if operation not in ("M", "R", "U") or alike == [code]:
                return title
            return label(f"operation_{operation}", explained_in).format(title=title)
    return error_type


@cache
def _lessons(language: str) -> Lessons:
    return Language(language).lessons
