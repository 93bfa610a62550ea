"""Encodes tokens as the base model's subwords, spaced as the writer spaced them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from korrektur.words.tokens import Kind, Token, plain

_PIECES_AT_EACH_END = 3


class Encoding(NamedTuple):
    ids: list[int]
    starts: list[int]
    """Where each token starts in `ids`, and last where the closing marker is."""


class Subwords:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        markers: list[Any] = [tokenizer.token_to_id(name) for name in ("<s>", "</s>", "<unk>", "<mask>")]
        self._open, self._close, self._unknown, self._mask = markers
        self.pieces = lru_cache(50_000)(self._pieces)

    def encode(self, tokens: Sequence[Token]) -> Encoding:
        ids, starts = [self._open], []
        previous_end = -1
        for token in tokens:
            starts.append(len(ids))
            if token.kind is Kind.CODE:
                # Pre-training taught the encoder to read this as whichever word fits.
                ids.append(self._mask)
            else:
                ids += self.pieces(token.text, token.start != previous_end)
            previous_end = token.end
        return Encoding([*ids, self._close], [*starts, len(ids)])

    def _pieces(self, word: str, follows_space: bool) -> list[int]:
        text = " " * follows_space + plain(word).encode(errors="replace").decode()
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        if len(ids) > 2 * _PIECES_AT_EACH_END:
            return ids[:_PIECES_AT_EACH_END] + ids[-_PIECES_AT_EACH_END:]
        return ids or [self._unknown]
