"""Rules out what generative models do wrong. `decision/guards.py` has the rules for every corrector."""

from collections.abc import Sequence

from rapidfuzz.distance import Indel

from korrektur.words.changes import Change, has_capital_anyway
from korrektur.words.lexicon import Lexicon
from korrektur.words.spacing import shown_word
from korrektur.words.tokens import Token, tokenize

_MOST_CHANGED_WORDS = 8
_MOST_ADDED_OR_LOST_WORDS = 3
_LEAST_SIMILARITY = 0.6
_LEAST_NAME_SIMILARITY = 0.75


def plausible(tokens: Sequence[Token], changes: Sequence[Change], lexicon: Lexicon) -> list[Change]:
    """`changes` are all those of one rewrite, in order."""
    words = [shown_word(token) for token in tokens]
    if _is_wholesale(words, changes):
        return []
    return [
        change
        for change in changes
        if _changes_only_words(tokens, change)
        and _is_small(change)
        and not _cuts_short(tokens, change)
        and not _repeats(words, change)
        and not _changes_a_name(tokens, change, lexicon)
        and all(word in words or not word[0].isalpha() or lexicon.accepts(word) for word in change.words)
    ]


def _applied(words: list[str], changes: Sequence[Change]) -> list[str]:
    result = list(words)
    for change in reversed(changes):
        result[change.start : change.end] = change.words
    return result


def _is_wholesale(words: list[str], changes: Sequence[Change]) -> bool:
    """A paraphrase, a translation, or an answer to the sentence."""
    old, new = (" ".join(sorted(map(str.lower, side))) for side in (words, _applied(words, changes)))
    is_single_word = len(changes) == 1 and max(changes[0].end - changes[0].start, len(changes[0].words)) == 1
    return not is_single_word and Indel.normalized_similarity(old, new) < _LEAST_SIMILARITY


def _changes_only_words(tokens: Sequence[Token], change: Change) -> bool:
    """Numbers, code, quotes and symbols stay as they are, and invalid UTF-8 counts as a symbol."""
    old = tokens[change.start : change.end]
    is_shown = all(len(shown_word(token)) == len(token.text) for token in old)
    return is_shown and all(token.is_editable for token in (*old, *tokenize(" ".join(change.words))))


def _is_small(change: Change) -> bool:
    old, new = change.end - change.start, len(change.words)
    return max(old, new) <= _MOST_CHANGED_WORDS and abs(old - new) <= _MOST_ADDED_OR_LOST_WORDS


def _cuts_short(tokens: Sequence[Token], change: Change) -> bool:
    """The model stopped early, with a full stop or without."""
    lost = change.end - change.start - len(change.words)
    left = sum(token.text[0].isalnum() for token in tokens[change.end :])
    return not left and lost > (0 if change.end == len(tokens) and not change.words else 1)


def _repeats(words: list[str], change: Change) -> bool:
    """A loop has begun: a word or a phrase now follows itself."""

    def count(side: list[str]) -> int:
        near = [word.lower() for word in side]
        sizes = range(1, _MOST_ADDED_OR_LOST_WORDS + 1)
        return sum(near[at : at + size] == near[at + size : at + 2 * size] for size in sizes for at in range(len(near)))

    return count(_applied(words, [change])) > count(words)


def _changes_a_name(tokens: Sequence[Token], change: Change, lexicon: Lexicon) -> bool:
    """A name comes or goes. One that is recased, moved or inflected is still there."""

    def is_missing(name: str, others: Sequence[str]) -> bool:
        return all(
            Indel.normalized_similarity(name.lower(), other.lower()) < _LEAST_NAME_SIMILARITY for other in others
        )

    old = [token.text for token in tokens[change.start : change.end]]
    # Where any word would have a capital, only the lexicon tells a name.
    lost = (
        word
        for index, word in enumerate(old, change.start)
        if word[0].isupper() and not (has_capital_anyway(tokens, index) and lexicon.usual_case(word).islower())
    )
    added = (word for word in change.words if not lexicon.usual_case(word).islower())
    return any(len(name) > 1 and is_missing(name, change.words) for name in lost) or any(
        len(name) > 1 and is_missing(name, old) for name in added if "'" not in name
    )
