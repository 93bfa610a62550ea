"""Rules out edits that a writer would not want, however sure a corrector is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import groupby

import regex

from korrektur.edits import Edit
from korrektur.languages.language import Language
from korrektur.words.changes import has_capital_anyway, is_symbol
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import SENTENCE_ENDS, Kind, Token, capitalize, plain, tokenize

_AFTER_CODE_SIGN = regex.compile(r"(?<=[\\{%$=<|~^]|[^.]\.|\s-)\p{Ll}")
_CODE_SIGN = regex.compile(r"/(?![^\s,.)])|=|->")
_LEAST_FOREIGN_WORDS = 2
_LEAST_FOREIGN_ZIPF = 3.0
_LONGEST_FRAGMENT = 8


def is_capital_of_first_word(edit: Edit, sentence: str) -> bool:
    is_first = not any(map(str.isalnum, sentence[: edit.start]))
    return is_first and edit.replacement == capitalize(sentence[edit.start : edit.end])


class Guards:
    def __init__(self, language: Language, foreign: Sequence[Lexicon]) -> None:
        self._lexicon = language.lexicon
        self._splitter = language.splitter
        self._foreign = foreign

    def passed(self, sentence: str, edits: Sequence[Edit]) -> list[Edit]:
        if not edits:
            return []
        tokens = tokenize(sentence)
        opaque = {index for index, token in enumerate(tokens) if _is_code(token, sentence)} | self._foreign_words(
            tokens
        )
        return [edit for edit in edits if self._is_wanted(edit, sentence, tokens, opaque)]

    def _is_wanted(self, edit: Edit, sentence: str, tokens: list[Token], opaque: set[int]) -> bool:
        start = bisect_right(tokens, edit.start, key=lambda token: token.end)
        end = bisect_left(tokens, edit.end, key=lambda token: token.start)
        old = [plain(token.text) for token in tokens[start:end]]
        new = [plain(token.text) for token in tokenize(edit.replacement)]
        is_misspelling = len(old) == 1 and old[0][0].isalpha() and bool(new) and not self._lexicon.accepts(old[0])
        # Which article, number or preposition goes with code or a foreign phrase is anyone's guess.
        reach = 0 if is_misspelling else 1
        return not (
            opaque & set(range(start - reach, end + reach))
            or self._is_variant(old, new)
            or any(self._is_name(tokens, index, new) for index in range(start, end) if not _is_kept(tokens[index], new))
            or self._changes_abbreviation(tokens, start, end)
            or _completes_fragment(edit, sentence, tokens, start == end)
            or _doubles_punctuation(tokens, start, end, new)
        )

    def _is_variant(self, old: list[str], new: list[str]) -> bool:
        is_respelling = len(old) == len(new) == 1 and old[0].lower() != new[0].lower()
        return is_respelling and self._lexicon.are_variants(old[0], new[0])

    def _is_name(self, tokens: list[Token], index: int, new: list[str]) -> bool:
        word = plain(tokens[index].text)
        if word[1:] != word[1:].lower():
            return True
        if word == word.lower() or len(word) == 1 or self._lexicon.accepts(word.lower()):
            return False
        # Where any word would have a capital, an unlisted one may be a slip in a common word.
        is_common = bool(new) and all(self._lexicon.accepts(other.lower()) for other in new if other.isalpha())
        return self._lexicon.lists(word) or not (is_common and (has_capital_anyway(tokens, index) or _is_title(tokens)))

    def _changes_abbreviation(self, tokens: list[Token], start: int, end: int) -> bool:
        """Its full stop stays, and calls for no capital after it."""
        return any(
            tokens[dot].text == "."
            and tokens[dot - 1].end == tokens[dot].start
            and (self._splitter.is_abbreviation(tokens[dot - 1].text) or tokens[dot - 1].text.isdigit())
            for dot in range(max(1, start - 1), min(end + 1, len(tokens) - 1))
        )

    def _foreign_words(self, tokens: list[Token]) -> set[int]:
        """Runs of words from another language, such as an English term in Norwegian text."""
        found: set[int] = set()
        words = [plain(token.text).lower() for token in tokens]
        for lexicon in self._foreign:
            is_known = [lexicon.zipf(word) >= _LEAST_FOREIGN_ZIPF for word in words]
            for is_run, indices in groupby(range(len(words)), key=is_known.__getitem__):
                run = [i for i in indices if is_run and lexicon.zipf(words[i]) > self._lexicon.zipf(words[i]) + 1]
                if len(run) >= _LEAST_FOREIGN_WORDS and not all(self._lexicon.accepts(words[i]) for i in run):
                    found.update(range(run[0], run[-1] + 1))
        return found


def _is_code(token: Token, sentence: str) -> bool:
    """Also a word in another script, or one beside a sign of code, as in "${name}", "*.txt" or "lib/"."""
    is_other_script = token.kind is Kind.OTHER and token.text.isalpha()
    sign = _AFTER_CODE_SIGN.match(sentence, token.start) or _CODE_SIGN.match(sentence, token.end)
    return token.kind is Kind.CODE or is_other_script or (token.kind is Kind.WORD and sign is not None)


def _is_kept(token: Token, new: list[str]) -> bool:
    """It only moves, or becomes a genitive."""
    word = plain(token.text)
    return any(other in (word, word + "'s") or other.replace("'", "") == word for other in new)


def _is_title(tokens: list[Token]) -> bool:
    return all(token.text[0].isupper() for token in tokens if token.kind is Kind.WORD and len(token.text) > 4)


def _completes_fragment(edit: Edit, sentence: str, tokens: list[Token], is_insertion: bool) -> bool:
    """Headings, labels and lines being typed need no full stop or capital, and short ones no small words."""
    if any(token.text in SENTENCE_ENDS for token in tokens[-3:]):
        return False
    is_at_end = not any(map(str.isalnum, sentence[edit.end :]))
    ends_with_mark = is_at_end and not edit.replacement[-1:].isalnum()
    changes_case = edit.replacement.lower() == sentence[edit.start : edit.end].lower()
    is_short = len(tokens) <= _LONGEST_FRAGMENT
    return (
        ends_with_mark
        or (is_at_end and is_insertion)
        or is_capital_of_first_word(edit, sentence)
        or (is_short and (is_insertion or changes_case))
    )


def _doubles_punctuation(tokens: list[Token], start: int, end: int, new: list[str]) -> bool:
    """A new mark beside a dash, a bracket or another mark is at best a matter of style."""
    if start != end or not new or new[0].isalnum():
        return False
    neighbours = tokens[max(0, start - 1) : end + 1]
    return start == 0 or any(is_symbol(token) and plain(token.text) not in '")' for token in neighbours)
