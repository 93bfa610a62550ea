"""Turns changes to tokens into edits to text, with the spaces and capitals that follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from korrektur.edits import Edit
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import MARKS, PICTURE, SENTENCE_ENDS, Kind, Token, capitalize, plain

_OPENERS = {*':-–—"', PICTURE}


class Change(NamedTuple):
    """Put `words` in place of `tokens[start:end]`."""

    start: int
    end: int
    words: tuple[str, ...]
    confidence: float = 1.0


def is_symbol(token: Token) -> bool:
    return token.kind is not Kind.CODE and not token.text[0].isalnum()


def sentence_starts(tokens: Sequence[Token]) -> set[int]:
    starts = set()
    is_due = True
    for index, token in enumerate(tokens):
        if is_due and not is_symbol(token):
            starts.add(index)
        is_due = token.text in SENTENCE_ENDS or (is_due and is_symbol(token))
    return starts


def has_capital_anyway(tokens: Sequence[Token], index: int) -> bool:
    """Whether any word might be capitalized here, so that a capital is no sign of a name."""
    return index == 0 or plain(tokens[index - 1].text) in _OPENERS or index in sentence_starts(tokens[: index + 1])


def compatible(changes: Iterable[Change]) -> list[Change]:
    """The changes in text order, without those that overlap a more confident one."""
    kept: list[Change] = []
    for change in sorted(changes, key=lambda change: -change.confidence):
        overlaps = (change.start < other.end and other.start < change.end for other in kept)
        if not any(overlaps) and all(change[:2] != other[:2] for other in kept):
            kept.append(change)
    return sorted(kept)


def to_edits(text: str, tokens: Sequence[Token], changes: Iterable[Change], lexicon: Lexicon) -> list[Edit]:
    starts = sentence_starts(tokens)
    edits = []
    for run in _runs(compatible(changes), tokens):
        start, end = run[0].start, run[-1].end
        words = _recased(run, tokens, starts, lexicon)
        # The run took in the next word in case its capital changed.
        if run[-1].confidence > 1 and words[-1] == tokens[end - 1].text:
            words, end = words[:-1], end - 1
        confidence = min(change.confidence for change in run)
        edit = _spliced(text, tokens, Change(start, end, tuple(words), confidence))
        if edit.replacement != text[edit.start : edit.end]:
            edits.append(edit)
    return edits


def _runs(changes: list[Change], tokens: Sequence[Token]) -> list[list[Change]]:
    """Changes that touch, each run ending with the unchanged word after it."""
    runs: list[list[Change]] = []
    for position, change in enumerate(changes):
        if not runs or runs[-1][-1].end != change.start:
            runs.append([])
        runs[-1].append(change)
        is_last = position + 1 == len(changes) or changes[position + 1].start > change.end
        moves_capital = bool(SENTENCE_ENDS & {*change.words, *(t.text for t in tokens[change.start : change.end])})
        moves_capital |= all(
            is_symbol(token) or token.text in SENTENCE_ENDS for token in tokens[: runs[-1][0].start][-1:]
        )
        if is_last and moves_capital and change.end < len(tokens) and tokens[change.end].kind is Kind.WORD:
            runs[-1].append(Change(change.end, change.end + 1, (tokens[change.end].text,), 2.0))
    return runs


def _recased(run: list[Change], tokens: Sequence[Token], starts: set[int], lexicon: Lexicon) -> list[str]:
    def opens_sentence(index: int) -> bool:
        return index in starts and not tokens[index].text[0].islower()

    words = []
    capital_is_due = opens_sentence(run[0].start)
    for change in run:
        for position, word in enumerate(change.words):
            had_capital = opens_sentence(change.start) and change.end > change.start
            had_capital &= position == 0 or word == tokens[min(change.start, len(tokens) - 1)].text
            if capital_is_due:
                words.append(capitalize(word))
            else:
                words.append(lexicon.usual_case(word) if had_capital and word[1:] == word[1:].lower() else word)
            capital_is_due = word in SENTENCE_ENDS
    return words


def _spliced(text: str, tokens: Sequence[Token], change: Change) -> Edit:
    """The edit for one change, from the end of the token before to the start of the one after."""
    before = tokens[change.start - 1] if change.start else None
    after = tokens[change.end] if change.end < len(tokens) else None
    start = before.end if before else tokens[0].start
    first = tokens[change.start] if change.start < len(tokens) else None
    last = tokens[change.end - 1] if change.end else None
    end = after.start if after else tokens[-1].end
    rewords = change.start < change.end and change.words and change.words[-1] not in MARKS
    if rewords and last and after and after.kind is Kind.MARK:
        end = last.end  # a space before the mark is an error of its own, or none, as in "wait ..."
    old = text[start:end]

    opens = before is None or (
        before.kind is Kind.OTHER
        and is_symbol(before)
        and first is not None
        and first.start == before.end
        and first.kind is not Kind.MARK
    )
    closes = (
        after is None or after.kind is Kind.MARK or (is_symbol(after) and last is not None and last.end == after.start)
    )
    new = "".join(word if word in MARKS else " " + word for word in change.words)
    new += "" if closes else " "
    if opens:
        new = new.removeprefix(" ")

    if old.startswith(" ") and new.startswith(" "):
        start, old, new = start + 1, old[1:], new[1:]
    if old.endswith(" ") and new.endswith(" "):
        end, new = end - 1, new[:-1]
    return Edit(start, end, new, change.confidence)
