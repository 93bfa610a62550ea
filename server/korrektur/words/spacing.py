"""Between text as people write it, and tokenized text, which has spaces around punctuation and before "n't"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from korrektur.edits import Edit, Finding, Span, apply_edits
from korrektur.words.tokens import CLITIC, Kind, Token, plain, tokenize

_WORD_FOR_CODE = "X"
_LONGEST_WORD = 60
_JOINED_CLITIC = regex.compile(rf"(?<=\w)({CLITIC})\b".replace("'", "['’]"), regex.IGNORECASE)
_CLOSING = regex.compile(rf"[.,;:!?%)\]»”…]+|{CLITIC}".replace("'", "['’]"), regex.IGNORECASE)
_OPENING = frozenset("([$£«“")
_QUOTES = frozenset("\"'")


class Detokenized(NamedTuple):
    text: str
    spans: list[Span]  # of the words

    def corrected_words(self, edits: Sequence[Edit | Finding]) -> list[str]:
        """`edits` are to `text`. Words that none of them changes stay as they were given."""
        cuts = {edge for span in self.spans for edge in span}
        cuts -= {at for it in edits for at in range(it.start + 1, it.end)}
        words = []
        waiting = sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True)
        for start, end in pairwise(sorted({0, *cuts, len(self.text)})):
            if waiting and waiting[-1].start == waiting[-1].end == start:
                words += split_words(waiting.pop().replacement)
            inside = []
            while waiting and waiting[-1].start < end:
                edit = waiting.pop()
                inside.append(Edit(edit.start - start, edit.end - start, edit.replacement))
            piece = apply_edits(self.text[start:end], inside)
            words += split_words(piece) if inside else piece.split()
        return words + [word for edit in waiting for word in split_words(edit.replacement)]


class Line(NamedTuple):
    words: tuple[str, ...]
    spaces: tuple[str, ...]  # before each word, and after the last

    @classmethod
    def of(cls, text: str, words: Sequence[str]) -> "Line":
        spaces, end = [], 0
        for word in words:
            start = text.index(word, end)
            spaces.append(text[end:start])
            end = start + len(word)
        return cls(tuple(words), (*spaces, text[end:]))

    @classmethod
    def raw(cls, text: str) -> "Line":
        return cls.of(text, split_words(text))

    @property
    def text(self) -> str:
        return "".join(space + word for space, word in zip(self.spaces, (*self.words, ""), strict=True))


def shown_word(token: Token) -> str:
    """Code is never shown to a model, so that it cannot come back changed."""
    if token.kind is Kind.CODE or len(token.text) > _LONGEST_WORD:
        return _WORD_FOR_CODE
    return plain(token.text).encode(errors="replace").decode()


def show(tokens: Sequence[Token], *, tokenized: bool) -> str:
    if tokenized:
        return " ".join(_JOINED_CLITIC.sub(r" \1", shown_word(token)) for token in tokens)
    spaces = (" " if at and tokens[at - 1].end < token.start else "" for at, token in enumerate(tokens))
    return "".join(space + shown_word(token) for space, token in zip(spaces, tokens, strict=True))


def split_words(text: str) -> list[str]:
    return [word for token in tokenize(text) for word in _JOINED_CLITIC.sub(r" \1", token.text).split()]


def detokenize(words: Sequence[str]) -> Detokenized:
    pieces, spans = [], []
    open_quotes: set[str] = set()
    is_joined, position = True, 0
    for at, word in enumerate(words):
        before = words[at - 1] if at else ""
        is_hyphen = word == "-" and before[-1:].isalnum() and "".join(words[at + 1 : at + 2])[:1].isalnum()
        is_genitive = word == "'" and word not in open_quotes and before.endswith("s")
        closes = word in open_quotes or is_genitive or is_hyphen or _CLOSING.fullmatch(word)
        pieces.append(word if is_joined or closes or (before, word) == ("can", "not") else " " + word)
        position += len(pieces[-1])
        spans.append(Span(position - len(word), position))
        if word in _QUOTES and not is_genitive:
            open_quotes ^= {word}
        is_joined = is_hyphen or word in _OPENING or word in open_quotes
    return Detokenized("".join(pieces), spans)
