"""Where two lists of words differ."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel

from korrektur.words.tokens import Token

_LONGEST_MOVE = 4


class Block(NamedTuple):
    """Words of the source, and those of the rewrite that take their place."""

    old: slice
    new: slice


def changed_blocks(old: list[str], new: list[str]) -> Iterator[Block]:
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
    for block in changed_blocks(old, new):
        for at, earlier in enumerate(joined):
            is_near = block.old.start - earlier.old.stop <= _LONGEST_MOVE
            if is_near and (share_a_word(earlier.old, block.new) or share_a_word(block.old, earlier.new)):
                block = Block(slice(earlier.old.start, block.old.stop), slice(earlier.new.start, block.new.stop))
                del joined[at:]
                break
        joined.append(block)
    return joined


def span_between(tokens: list[Token], text: str, changed: slice) -> tuple[int, int]:
    """From the token before to the token after, so that spaces follow the words."""
    start = tokens[changed.start - 1].end if changed.start else 0
    return start, tokens[changed.stop].start if changed.stop < len(tokens) else len(text)
