"""Turns a matched phrase into the smallest edit of whole words, in the writer's case and apostrophes."""

from collections.abc import Sequence
from functools import cached_property

from rapidfuzz.distance import Postfix, Prefix

from korrektur.correctors.rules.phrases import Match
from korrektur.correctors.rules.templates import fill
from korrektur.edits import Edit
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token, capitalize, plain, tokenize

_OPENERS = frozenset('.?!:"(')
_LONGEST_SMALL_WORD = 4
_SHORTEST_TITLE = 3
_JOINERS = frozenset("-_/\\=<>|~^+*#@$%&")


class Sentence:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self._lexicon = lexicon

    def edit(self, match: Match) -> Edit | None:
        old = self.tokens[match.first : match.stop]
        new_text = self._replacement(match, old) if old else None
        if new_text is None or self._is_cited(old[0].start, old[-1].end):
            return None
        new = tokenize(new_text)
        old_words, new_words = ([plain(token.text) for token in tokens] for tokens in (old, new))
        head = Prefix.similarity(old_words, new_words)
        tail = Postfix.similarity(old_words[head:], new_words[head:])
        first, stop = match.first + head, match.stop - tail
        if any(self._is_protected(at, match.phrase.family.changes_names) for at in range(first, stop)):
            return None
        added = new[head : len(new) - tail]
        words = new_text[added[0].start : added[-1].end] if added else ""
        if first < stop:
            start, end = self.tokens[first].start, self.tokens[stop - 1].end
            return Edit(start, end, words) if words else self._removal(first, stop)
        if not words:
            return None
        if head:
            end = old[head - 1].end
            return Edit(end, end, new_text[new[head - 1].end : added[-1].end])
        return Edit(old[0].start, old[0].start, new_text[: new[len(added)].start])

    def _replacement(self, match: Match, old: Sequence[Token]) -> str | None:
        fields = {str(number): token.text for number, token in enumerate(old, 1)}
        written = fields["0"] = self.text[old[0].start : old[-1].end]
        text = fill(match.phrase.template or "", fields, self._lexicon, self._slots(match, old))
        if not text:
            return text
        if self._has_curly_apostrophes:
            text = text.replace("'", "’")
        if any(form in (match.phrase.template or "") for form in (":lower}", ":title}", ":usual}")):
            return text
        if written.isupper() and self._is_in_capitals:
            return text.upper()
        as_written = {plain(token.text).lower(): token.text for token in old[1:]}
        is_titled = self._is_title and old[-1].text[0].isupper()
        text = " ".join(
            as_written[word] if is_titled and word in as_written else capitalize(word) if is_titled else word
            for word in text.split(" ")
        )
        keeps_capital = written[0].isupper() and (self._is_opening(match.first) or not _is_always_capital(old[0]))
        return capitalize(text) if keeps_capital else text

    def _slots(self, match: Match, old: Sequence[Token]) -> list[str]:
        """How the first starred word of the phrase is inflected."""
        for condition, token in zip(match.phrase.conditions[match.phrase.first :], old, strict=False):
            lemmas = {label[:-1] for labels in condition.wanted for label in labels if label.endswith("*")}
            if lemmas:
                word = plain(token.text).lower()
                readings = () if word in lemmas else self._lexicon.readings(word)
                return [reading.slot for reading in readings if reading.lemma in lemmas]
        return []

    def _removal(self, first: int, stop: int) -> Edit:
        """With one of the spaces beside it."""
        start, end = self.tokens[first].start, self.tokens[stop - 1].end
        if stop == len(self.tokens) or self.tokens[stop].start == end:
            return Edit(self.tokens[first - 1].end if first else start, end, "")
        after = self.tokens[stop]
        if self.text[start].isupper() and after.kind is Kind.WORD and after.text.islower() and self._is_opening(first):
            return Edit(start, after.end, capitalize(after.text))
        return Edit(start, after.start, "")

    def _is_protected(self, at: int, changes_names: bool) -> bool:
        token = self.tokens[at]
        beside = self.text[max(0, token.start - 1) : token.start] + self.text[token.end : token.end + 1]
        if token.kind is Kind.CODE or not _JOINERS.isdisjoint(beside):
            return True
        if changes_names or token.text == token.text.lower() or _is_always_capital(token):
            return False
        if token.text[1:] != token.text[1:].lower():
            return not self._is_in_capitals
        return not (self._is_opening(at) or self._is_title)

    def _is_cited(self, start: int, end: int) -> bool:
        """Words that stand alone in quotes are mentioned, and may be wrong on purpose."""
        return plain(self.text[max(0, start - 1) : start] + self.text[end : end + 1]) in ('""', "''", "``")

    def _is_opening(self, at: int) -> bool:
        return at <= self._first_word or plain(self.tokens[at - 1].text) in _OPENERS

    @cached_property
    def _first_word(self) -> int:
        return next((at for at, token in enumerate(self.tokens) if token.kind in (Kind.WORD, Kind.CODE)), 0)

    @cached_property
    def _has_curly_apostrophes(self) -> bool:
        return "’" in self.text

    @cached_property
    def _is_in_capitals(self) -> bool:
        return self.text.isupper() and len(self.tokens) >= _SHORTEST_TITLE

    @cached_property
    def _is_title(self) -> bool:
        words = [token.text for token in self.tokens if token.kind is Kind.WORD]
        has_small_letters = any(word.islower() and len(word) > _LONGEST_SMALL_WORD for word in words)
        capitals = sum(word[0].isupper() for word in words)
        return not has_small_letters and capitals >= max(_SHORTEST_TITLE, len(words) * 2 / 3)


def _is_always_capital(token: Token) -> bool:
    return plain(token.text).partition("'")[0] == "I"
