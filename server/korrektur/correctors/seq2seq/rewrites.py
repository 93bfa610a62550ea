"""Shows tokens to a model as it expects them, and reads its rewrite as changes to them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from korrektur.correctors.seq2seq.decoding import Hypothesis
from korrektur.correctors.seq2seq.vocabulary import Vocabulary
from korrektur.words.changes import Change
from korrektur.words.tokens import CLITIC, Kind, Token, plain, tokenize

_WORD_FOR_CODE = "X"
_LONGEST_WORD = 60
_LONGEST_MOVE = 4
_CLITICS = rf"({CLITIC})\b"
_JOINED_CLITIC = regex.compile(rf"(?<=\w){_CLITICS}", regex.IGNORECASE)
_SPLIT_CLITIC = regex.compile(rf"(?<=\w) {_CLITICS}(?!')", regex.IGNORECASE)


class Block(NamedTuple):
    """Words of the source, and those of the rewrite that take their place."""

    old: slice
    new: slice


def shown_word(token: Token) -> str:
    """Code is never shown, so that it cannot come back changed."""
    if token.kind is Kind.CODE or len(token.text) > _LONGEST_WORD:
        return _WORD_FOR_CODE
    return plain(token.text).encode(errors="replace").decode()


def show(tokens: Sequence[Token], *, tokenized: bool) -> str:
    if tokenized:
        return " ".join(_JOINED_CLITIC.sub(r" \1", shown_word(token)) for token in tokens)
    spaces = (" " if at and tokens[at - 1].end < token.start else "" for at, token in enumerate(tokens))
    return "".join(space + shown_word(token) for space, token in zip(spaces, tokens, strict=True))


def read_changes(tokens: Sequence[Token], rewrite: Hypothesis, copy: list[int], vocabulary: Vocabulary) -> list[Change]:
    """Each change has the probability of the ids that wrote it as its confidence."""
    words = [shown_word(token) for token in tokens]
    # What the vocabulary cannot hold, or normalizes, comes back changed even from a perfect copy.
    lossy = [block.old for block in _blocks(words, [token.text for token in _read(vocabulary.text(copy))])]
    written = _read(vocabulary.text(rewrite.ids))
    new_words = [token.text for token in written]
    ends = [len(vocabulary.text(rewrite.ids[: at + 1])) for at in range(len(rewrite.ids))]
    scores = [-math.inf if vocabulary.is_lost(number) else score for number, score in zip(*rewrite, strict=True)]

    changes = []
    for old, new in differences(words, new_words):
        if any(lost.start <= old.stop and old.start <= lost.stop for lost in lossy):
            continue
        # The choice to change is made after the word before, and the choice to stop with the next word's first letter.
        first = written[new.start - 1].end if new.start else 0
        last = written[new.stop].start if new.stop < len(written) else math.inf
        spans = zip([0, *ends], ends, scores, strict=False)
        score = sum(score for start, end, score in spans if start <= last and (end > first or start == end == first))
        changes.append(Change(old.start, old.stop, tuple(new_words[new]), math.exp(score)))
    return [change for change in changes if change.confidence]


def _read(text: str) -> list[Token]:
    """A model may answer in tokenized style, as in "do n't"."""
    # The space moves behind the clitic, so that other offsets stay true.
    return tokenize(_SPLIT_CLITIC.sub(r"\1 ", plain(text)))


def _blocks(old: list[str], new: list[str]) -> Iterator[Block]:
    old_start = new_start = 0
    for same in Indel.opcodes(old, new).as_matching_blocks():
        if same.a > old_start or same.b > new_start:
            yield Block(slice(old_start, same.a), slice(new_start, same.b))
        old_start, new_start = same.a + same.size, same.b + same.size


def differences(old: list[str], new: list[str]) -> list[Block]:
    """A move is one block: half of it, kept alone, would lose a word or double it."""

    def share_a_word(taken: slice, given: slice) -> bool:
        return any(word[0].isalpha() for word in {*map(str.lower, old[taken])} & {*map(str.lower, new[given])})

    joined: list[Block] = []
    for block in _blocks(old, new):
        for at, earlier in enumerate(joined):
            is_near = block.old.start - earlier.old.stop <= _LONGEST_MOVE
            if is_near and (share_a_word(earlier.old, block.new) or share_a_word(block.old, earlier.new)):
                block = Block(slice(earlier.old.start, block.old.stop), slice(earlier.new.start, block.new.stop))
                del joined[at:]
                break
        joined.append(block)
    return joined
