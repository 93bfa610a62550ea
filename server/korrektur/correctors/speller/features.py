"""Turns what is known of a word, its place and its suggestions into the inputs of the calibration."""

import math
from typing import NamedTuple

from rapidfuzz.distance import OSA

from korrektur.correctors.speller.occurrences import Occurrence
from korrektur.correctors.speller.suggestions import Suggester, Suggestion
from korrektur.correctors.speller.vocabulary import Vocabulary

_LEAST_LOG_WEIGHT = -8.0


class FixEvidence(NamedTuple):
    """The defaults stand for a word with no suggestion."""

    slip_cost: float = 10.0
    edit_distance: int = 4
    fix_zipf: float = 0.0
    share_of_suggestions: float = 0.0
    frequency_ratio: float = 0.0  # of the fix to the word on the web, in powers of ten
    splits_word: bool = False
    changes_only_case: bool = False
    fix_is_name: bool = False
    changes_first_letter: bool = False
    changes_only_ending: bool = False


class Features(NamedTuple):
    suggestions: list[Suggestion]
    fixes: list[FixEvidence]
    of_word: list[float]
    of_fixes: list[list[float]]


def features(occurrence: Occurrence, vocabulary: Vocabulary, suggester: Suggester) -> Features:
    word = occurrence.part.lower()
    evidence = vocabulary.evidence(word)
    is_shouted = occurrence.part.isupper() and not occurrence.context.capitals_of_acronym
    suggestions = suggester.suggest(word if is_shouted else occurrence.part)
    if is_shouted:
        suggestions = [item for item in suggestions if item.word.lower() != word]
    total = sum(item.weight for item in suggestions)
    fixes = [
        FixEvidence(
            slip_cost=min(item.cost, FixEvidence().slip_cost),
            edit_distance=min(OSA.distance(word, fix), FixEvidence().edit_distance),
            fix_zipf=item.zipf,
            share_of_suggestions=item.weight / total,
            frequency_ratio=item.zipf - max(evidence.web_zipf, 1),
            splits_word=" " in fix,
            changes_only_case=fix == word,
            fix_is_name=fix != item.word,
            changes_first_letter=fix[0] != word[0],
            changes_only_ending=fix != word and (word.startswith(fix) or fix.startswith(word[:-1])),
        )
        for item in suggestions
        for fix in [item.word.lower()]
    ]
    log_weight = max(math.log10(total), _LEAST_LOG_WEIGHT) if total else _LEAST_LOG_WEIGHT
    best = fixes[0] if fixes else FixEvidence()
    of_word = [*evidence, evidence.web_zipf > 0, math.log(len(word)), *occurrence.context, log_weight, *best]
    of_fixes = [
        [*fix, math.log10(max(fix.share_of_suggestions, 1e-4)), log_weight, math.log(len(word))] for fix in fixes
    ]
    return Features(suggestions, fixes, list(map(float, of_word)), [list(map(float, row)) for row in of_fixes])
