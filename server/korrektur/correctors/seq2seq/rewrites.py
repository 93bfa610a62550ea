"""Reads a model's rewrite as changes to the tokens that it was shown."""

import math
from collections.abc import Sequence

import regex

from korrektur.correctors.seq2seq.decoding import Hypothesis
from korrektur.correctors.seq2seq.vocabulary import Vocabulary
from korrektur.words.changes import Change
from korrektur.words.differences import changed_blocks, differences
from korrektur.words.spacing import shown_word
from korrektur.words.tokens import CLITIC, Token, plain, tokenize

_SPLIT_CLITIC = regex.compile(rf"(?<=\w) ({CLITIC})\b(?!')", regex.IGNORECASE)


def read_changes(tokens: Sequence[Token], rewrite: Hypothesis, copy: list[int], vocabulary: Vocabulary) -> list[Change]:
    """Each change has the probability of the ids that wrote it as its confidence."""
    words = [shown_word(token) for token in tokens]
    # What the vocabulary cannot hold, or normalizes, comes back changed even from a perfect copy.
    lossy = [block.old for block in changed_blocks(words, [token.text for token in _read(vocabulary.text(copy))])]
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
