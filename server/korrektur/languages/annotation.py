"""Cuts a corrector's edits into ERRANT's, and gives each its type."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import regex
from errant.alignment import Alignment
from errant.edit import Edit as ErrantEdit
from spacy.tokens import Doc

from korrektur.edits import Edit, Span, apply_edits
from korrektur.languages.parsing import load_pipeline
from korrektur.words.tokens import CLITIC, Kind, plain, tokenize

_CLITIC = regex.compile(rf"(?<=\w){CLITIC}$", regex.IGNORECASE)
_LONGEST_ALIGNED = 12
_CACHED_PARSES = 256


class Merger(Protocol):
    def get_rule_edits(self, alignment: Alignment) -> list[ErrantEdit]: ...


class Classifier(Protocol):
    def classify(self, edit: ErrantEdit) -> ErrantEdit: ...


class _Parsed(NamedTuple):
    text: str
    doc: Doc
    spans: list[Span]
    clitics: set[int]

    def covering(self, start: int, end: int) -> Span:
        first = bisect_right(self.spans, start, key=lambda span: span.end)
        return Span(first, bisect_left(self.spans, end, key=lambda span: span.start))

    def end_before(self, token: int) -> int:
        return self.spans[token - 1].end if token else 0

    def start_of(self, token: int) -> int:
        return self.spans[token].start if token < len(self.spans) else len(self.text)

    def space_before(self, token: int) -> str:
        return self.text[self.end_before(token) : self.start_of(token)]


class _Piece(NamedTuple):
    """Tokens of the source, and those of the correction that take their place."""

    old: Span
    new: Span


class Annotator:
    word_for_code = "Python"

    def __init__(self, pipeline: Path, merger: Merger, classifier: Classifier) -> None:
        self._nlp = load_pipeline(pipeline, tokenizes=False)
        self._merger = merger
        self._classifier = classifier
        self._parse = lru_cache(_CACHED_PARSES)(self._parse_anew)

    def annotate(self, sentence: str, edits: Sequence[Edit]) -> list[Edit]:
        """Edits of whole words that together do what `edits` do, and that each can be accepted alone."""
        return [piece for pieces in self.cut(sentence, edits) for piece in pieces]

    def cut(self, sentence: str, edits: Sequence[Edit]) -> list[list[Edit]]:
        """The same, for each of `edits`."""
        source, target = self._parse(sentence), self._parse(apply_edits(sentence, edits))

        def typed(edit: Edit, piece: _Piece) -> Edit:
            error_type = self._classifier.classify(_parsed_edit(source, target, piece)).type
            span, replacement = _as_text(source, target, _whole_words(source, target, piece))
            return replace(edit, start=span.start, end=span.end, replacement=replacement, type=error_type)

        return [
            [typed(edit, piece) for piece in _pieces(source, target, region, self._merger)]
            for edit, region in zip(edits, _regions(source, target, edits), strict=True)
        ]

    def parse(self, sentence: str, edits: Sequence[Edit]) -> list[ErrantEdit]:
        """Each edit as its tagged tokens, in the sentence and in what all the edits make of it."""
        source, target = self._parse(sentence), self._parse(apply_edits(sentence, edits))
        return [_parsed_edit(source, target, region).minimise() for region in _regions(source, target, edits)]

    def _parse_anew(self, text: str) -> _Parsed:
        words, spans, clitics = [], [], set()
        for token in tokenize(text):
            word = self.word_for_code if token.kind is Kind.CODE else plain(token.text)
            if clitic := _CLITIC.search(word):
                cut = token.start + clitic.start()
                words += [word[: clitic.start()], clitic[0]]
                spans += [Span(token.start, cut), Span(cut, token.end)]
                clitics.add(len(words) - 1)
            else:
                words.append(word.encode(errors="replace").decode())
                spans.append(Span(token.start, token.end))
        return _Parsed(text, self._nlp(Doc(self._nlp.vocab, words)), spans, clitics)


def _regions(source: _Parsed, target: _Parsed, edits: Sequence[Edit]) -> Iterator[_Piece]:
    growth = 0
    for edit in edits:
        start = edit.start + growth
        yield _Piece(source.covering(edit.start, edit.end), target.covering(start, start + len(edit.replacement)))
        growth += edit.growth


def _parsed_edit(source: _Parsed, target: _Parsed, piece: _Piece) -> ErrantEdit:
    return ErrantEdit(source.doc, target.doc, [*piece.old, *piece.new])


def _pieces(source: _Parsed, target: _Parsed, region: _Piece, merger: Merger) -> list[_Piece]:
    old, new = source.doc[slice(*region.old)], target.doc[slice(*region.new)]
    if max(len(old), len(new)) > _LONGEST_ALIGNED:
        return [region]
    edits = merger.get_rule_edits(Alignment(old, new))
    pieces = [
        _Piece(
            Span(region.old.start + edit.o_start, region.old.start + edit.o_end),
            Span(region.new.start + edit.c_start, region.new.start + edit.c_end),
        )
        for edit in edits
    ]
    is_entangled = any(_cuts_a_word(source, target, piece) or _moves_a_space(source, target, piece) for piece in pieces)
    if len(pieces) > 1 and (is_entangled or _moves_a_word(edits)):
        first, last = pieces[0], pieces[-1]
        return [_Piece(Span(first.old.start, last.old.end), Span(first.new.start, last.new.end))]
    return pieces


def _moves_a_word(edits: list[Any]) -> bool:
    """Half a move, accepted alone, would lose a word or double it."""
    sides = [({token.lower for token in edit.o_toks}, {token.lower for token in edit.c_toks}) for edit in edits]
    return bool(set().union(*(old - new for old, new in sides)) & set().union(*(new - old for old, new in sides)))


def _cuts_a_word(source: _Parsed, target: _Parsed, piece: _Piece) -> bool:
    return bool(source.clitics & set(piece.old) or target.clitics & set(piece.new))


def _moves_a_space(source: _Parsed, target: _Parsed, piece: _Piece) -> bool:
    """Whether the next token gains or loses the space before it, as when a first word goes."""
    return source.space_before(piece.old.end) != target.space_before(piece.new.end)


def _whole_words(source: _Parsed, target: _Parsed, piece: _Piece) -> _Piece:
    """ERRANT changes the "do" of "don't"; the writer sees one word."""
    old, new = piece
    before = old.start in source.clitics or new.start in target.clitics
    after = old.end in source.clitics or new.end in target.clitics
    return _Piece(Span(old.start - before, old.end + after), Span(new.start - before, new.end + after))


def _as_text(source: _Parsed, target: _Parsed, piece: _Piece) -> tuple[Span, str]:
    """Each token takes the space before it along, so that neighbouring edits never share one."""
    start, end = source.end_before(piece.old.start), source.end_before(piece.old.end)
    new_start, new_end = target.end_before(piece.new.start), target.end_before(piece.new.end)
    if _moves_a_space(source, target, piece):
        end, new_end = source.start_of(piece.old.end), target.start_of(piece.new.end)
    new = target.text[new_start:new_end]
    if start < end and source.text[start] == " " == new[:1]:
        return Span(start + 1, end), new[1:]
    return Span(start, end), new
