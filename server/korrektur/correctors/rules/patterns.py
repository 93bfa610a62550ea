"""Rules that match a regular expression, for what depends on characters rather than on words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import regex

from korrektur.correctors.rules.book import Family
from korrektur.correctors.rules.labels import Labeller
from korrektur.correctors.rules.templates import fill
from korrektur.edits import Edit
from korrektur.errors import KorrekturError
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, tokenize

_CACHED_WORDS = 10_000


class Pattern:
    """All that `find` matches is replaced by `put`, if each group that `where` names meets its condition."""

    def __init__(self, family: Family, table: Mapping[str, Any], labeller: Labeller, lexicon: Lexicon) -> None:
        self.family = family
        self._labeller = labeller
        self._lexicon = lexicon
        try:
            self.line: str = table["find"]
            self._find = regex.compile(self.line)
            self._put: str = table["put"]
        except (KeyError, regex.error) as error:
            raise KorrekturError(f"rule {family.name}: a pattern needs a valid find and a put: {error}") from error
        self._where = {key: labeller.condition(text) for key, text in table.get("where", {}).items()}
        self._labels = lru_cache(_CACHED_WORDS)(self._label)

    def edits(self, sentence: str) -> Iterator[Edit]:
        for match in self._find.finditer(sentence):
            groups = {str(number): text or "" for number, text in enumerate((match[0], *match.groups()))}
            groups |= match.groupdict("")
            # A key that is no group is a template, so that a rule can ask about words joined or inflected.
            asked = ((groups.get(key) or self._fill(key, groups), it) for key, it in self._where.items())
            if all(text is not None and condition.holds(self._labels(text)) for text, condition in asked):
                replacement = self._fill(self._put, groups)
                if replacement is not None and replacement != match[0]:
                    yield Edit(*match.span(), replacement)

    def _fill(self, template: str, groups: Mapping[str, str]) -> str | None:
        return "" if template in groups else fill(template, groups, self._lexicon, [])

    def _label(self, text: str) -> frozenset[str]:
        tokens = tokenize(text)
        return self._labeller.labels(text, tokens[0].kind if len(tokens) == 1 else Kind.OTHER)
