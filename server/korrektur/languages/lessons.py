"""A language's explanations, as its data files have them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from itertools import permutations
from pathlib import Path
from typing import Any

import regex

from korrektur.edits import Explanation, Lesson
from korrektur.languages.reasons import Reason
from korrektur.registry import text_in
from korrektur.words.tokens import capitalize, plain

_FILE = "explanations.toml"
_CHANGE = regex.compile(r"\{(.*?)>(.*?)\}")


class Lessons:
    """`explained_in` is the language that the reader wants them in."""

    def __init__(self, folders: Sequence[Path]) -> None:
        """Each of the folders adds to those before it."""
        self._data = reduce(_merged, map(_read, [Path(__file__).parent, *folders]))
        self._types = {
            f"{operation}:{category}": {**entry, "example": example}
            for category, entry in sorted(self._data["types"].items())
            for operation, example in entry["examples"].items()
        }
        self.types = list(self._types)
        groups = self._data.get("confusions", ())
        self.confusions = {(old, new): group[new] for group in groups for old, new in permutations(group, 2)}

    def of_type(self, error_type: str, explained_in: str) -> Lesson:
        return _lesson(self._types[error_type], explained_in)

    def explain(self, error_type: str, reason: Reason | None, old: str, new: str, explained_in: str) -> Explanation:
        """With no `reason`, it says only what changes."""
        operation = "R" if old and new else "M" if new else "U"
        wordings = self._data["advice"] | self._data["marks"].get(old + new, {})
        advice = text_in(explained_in, wordings[operation]).format(old=old, new=new)
        fix = capitalize(advice)
        entry = self._types.get(error_type)
        if reason is None or entry is None:
            return Explanation(fix, f"{fix}.", explained_in)
        if not reason.name:
            return Explanation(
                fix, f"{text_in(explained_in, entry['title'])}: {advice}.", explained_in, _lesson(entry, explained_in)
            )
        own = self._data["reasons"][reason.name]
        like = self._types.get(own.get("like")) or self._data["reasons"].get(own.get("like"), {})
        meanings = self.confusions.get((plain(old).lower(), plain(new).lower()))
        meaning = text_in(explained_in, meanings) if meanings else ""
        line = text_in(explained_in, own["line"]).format(old=old, new=new, meaning=meaning, **reason.facts)
        return Explanation(fix, line, explained_in, _lesson(entry | like | own, explained_in), has_reason=True)


def label(name: str, explained_in: str) -> str:
    return text_in(explained_in, _read(Path(__file__).parent)["labels"][name])


@cache
def _read(folder: Path) -> Mapping[str, Any]:
    return tomllib.loads((folder / _FILE).read_text(encoding="utf-8"))


def _lesson(entry: Mapping[str, Any], explained_in: str) -> Lesson:
    wrong, right = (" ".join(_CHANGE.sub(side, entry["example"]).split()).replace(" .", ".") for side in (r"\1", r"\2"))
    return Lesson(text_in(explained_in, entry["title"]), text_in(explained_in, entry["rule"]), wrong, right)


def _merged(shared: Mapping[str, Any], own: Mapping[str, Any]) -> Mapping[str, Any]:
    """A text is replaced in all of its languages at once."""
    tables = (key for key in shared.keys() & own.keys() if isinstance(own[key], dict) and "en" not in own[key])
    return {**shared, **own, **{key: _merged(shared[key], own[key]) for key in tables}}
