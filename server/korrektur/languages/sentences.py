"""Finds the sentences of a paragraph."""

from collections.abc import Set

import regex

from korrektur.edits import Span
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import STAND_IN

_CANDIDATE = regex.compile(r"""(?<![.?!…])(?P<mark>[.?!…]++)["'”’»)\]]*+(?P<gap>\s++)""")
_WORD_BEFORE = regex.compile(r"[\w.]{0,20}$", regex.REVERSE)
_WORD_AFTER = regex.compile(rf"""[\p{{P}}\p{{S}}\p{{M}}\p{{Cf}}\s]{{0,20}}?([\w{STAND_IN}]+)""")
_PIECE = regex.compile(r"\S(?:.{0,1999}(?<=\S)(?!\S)|\S*+)", regex.DOTALL)
_LEAST_OPENING_ZIPF = 4.0
_DOTTED = regex.compile(r"(?:\p{L}{1,3}\.)+\p{L}{1,4}|\p{Lu}")


class SentenceSplitter:
    def __init__(
        self, lexicon: Lexicon, *, leading: Set[str], abbreviations: Set[str], months: Set[str], dotted_ordinals: bool
    ) -> None:
        """`leading` abbreviations never end a sentence; the other `abbreviations` may."""
        self._lexicon = lexicon
        self._leading = leading
        self._abbreviations = abbreviations
        self._months = months
        self.dotted_ordinals = dotted_ordinals

    def split(self, text: str) -> list[Span]:
        spans = []
        start = len(text) - len(text.lstrip())
        for match in _CANDIDATE.finditer(text):
            if self._ends_sentence(text, match):
                spans.append(Span(start, match.start("gap")))
                start = match.end()
        end = len(text.rstrip())
        spans += [Span(start, end)] if start < end else []
        # Text with no sentence ends is cut at spaces, so that no one step of work is endless.
        return [Span(*piece.span()) for span in spans for piece in _PIECE.finditer(text, *span)]

    def is_abbreviation(self, word: str) -> bool:
        """Whether a full stop after `word` may belong to it."""
        lower = word.lower()
        return lower in self._leading or lower in self._abbreviations or bool(_DOTTED.fullmatch(word))

    def _ends_sentence(self, text: str, match: "regex.Match[str]") -> bool:
        following = _WORD_AFTER.match(text, match.end())
        after = following[1] if following else ""
        if match[0].rstrip() != ".":
            # «"Why?" she asked» and «well... maybe» go on.
            return not after[:1].islower()
        preceding = _WORD_BEFORE.search(text, max(0, match.start() - 20), match.start())
        before = preceding[0] if preceding else ""
        if before.lower() in self._leading:
            return False
        is_number = before.replace(".", "").isdigit()
        is_date = len(before) <= 2 and after.lower() in self._months
        if is_number and (is_date or match.start() == len(before)):
            return False
        if self.is_abbreviation(before) or (is_number and self.dotted_ordinals):
            is_initial = len(after) == 1 and text.startswith(".", match.end() + 1)
            is_common = self._lexicon.zipf(after.lower()) > max(_LEAST_OPENING_ZIPF, self._lexicon.zipf(after))
            return after[:1].isupper() and is_common and not is_initial
        # A small letter after an unknown word suggests an abbreviation that we do not list.
        return not after[:1].islower() or (len(before) > 3 and self._lexicon.accepts(before))
