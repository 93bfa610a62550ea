"""A rejected suggestion, known by its change and the words beside it, so that it outlasts edits elsewhere."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from korrektur.edits import Edit, apply_edits
from korrektur.words.tokens import AS_ELLIPSES, words_of

_CONTEXT_TOKENS = 2


class Rejection(NamedTuple):
    language: str
    before: str
    original: str
    replacement: str
    after: str

    @classmethod
    def of(cls, language: str, sentence: str, edit: Edit, offered: Sequence[Edit]) -> "Rejection":
        """The neighbours are taken as corrected by what is `offered`, so that accepting their fixes changes nothing."""
        others = [it for it in offered if not it.conflicts_with(edit)]
        before = apply_edits(sentence[: edit.start], (it for it in others if it.end <= edit.start))
        after = apply_edits(sentence[edit.end :], (it.shifted(-edit.end) for it in others if it.start >= edit.end))
        parts = (
            words_of(before)[-_CONTEXT_TOKENS:],
            words_of(sentence[edit.start : edit.end]),
            words_of(edit.replacement),
            words_of(after)[:_CONTEXT_TOKENS],
        )
        return cls(language, *(" ".join(words).translate(AS_ELLIPSES) for words in parts))

    @classmethod
    def parse(cls, line: str) -> "Rejection":
        return _ADAPTER.validate_json(line)

    def line(self) -> str:
        return json.dumps(self, ensure_ascii=False)

    @property
    def id(self) -> str:
        return hashlib.sha256(self.line().encode()).hexdigest()[:8]

    @property
    def change(self) -> str:
        if self.original == self.replacement:  # a note with nothing to suggest
            return self.original
        if self.original and self.replacement:
            return f"{self.original} → {self.replacement}"
        return f"+ {self.replacement}" if self.replacement else f"− {self.original}"

    @property
    def context(self) -> str:
        return f"{self.before} [{self.original} → {self.replacement}] {self.after}".strip()


_ADAPTER = TypeAdapter(Rejection)
