"""Reads writers' own corrections: tables of sentences from before and after a commit."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import OSA

from korrektur.correctors.tagger import actions
from korrektur.evaluation.tables import read_table
from korrektur.training.corpora import Pair, is_held_out, read_lines
from korrektur.training.tagger.labels import Labelled
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS, STAND_IN, Kind, plain

_INLINE_CODE = re.compile(r"(?<![\w`])(`+)(?!`).+?(?<!`)\1(?!`)")
_SMALL_WORD_ZIPF = 5.5
_MOST_CHANGES = 3
_MOST_TYPED_WRONG = 2


class Commit(NamedTuple):
    pair: Pair
    kind: str


def with_stand_ins(text: str) -> str:
    """Text with code in backticks, as the editor hands it to a corrector."""
    return _INLINE_CODE.sub(STAND_IN, text)


def read_commits(path: Path, reserved_percent: int = 0) -> Iterator[Commit]:
    for row in read_table(read_lines(path), path):
        pair = Pair(row.source, row.target)
        if not is_held_out(pair, reserved_percent):
            yield Commit(Pair(*(plain(with_stand_ins(side)) for side in pair)), row.columns.get("KIND", ""))


def is_correction(sentence: Labelled, lexicon: Lexicon) -> bool:
    """Whether the changes mend slips that the sentence shows. The rest reword it, or turn on what the code says."""

    def is_small(word: str) -> bool:
        return word in MARKS or lexicon.zipf(lexicon.usual_case(word)) > _SMALL_WORD_ZIPF

    words = [token.text.lower() for token in sentence.tokens]
    for index, labels in sentence.labels.items():
        old, new = words[index], sentence.replacements.get(index, "")
        is_before_code = any(token.kind is Kind.CODE for token in sentence.tokens[index + 1 : index + 2])
        if is_before_code and {old, new} == {"a", "an"}:
            return False
        is_other_word = labels == [actions.REPLACE] and OSA.distance(old, new) > _MOST_TYPED_WRONG
        if is_other_word and lexicon.lists(old) and not (is_small(old) and is_small(new)):
            return False
        if labels == [actions.DELETE] and not is_small(old) and words[max(0, index - 2) : index + 3].count(old) == 1:
            return False
    changes = len(sentence.labels) + len(sentence.insertions)
    return 0 < changes <= _MOST_CHANGES and all(map(is_small, sentence.insertions.values()))
