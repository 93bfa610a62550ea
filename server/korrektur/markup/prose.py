"""A block of prose, cleaned for the correctors, that knows where each character came from."""

import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import regex

from korrektur.edits import Edit, Span
from korrektur.errors import KorrekturError
from korrektur.files import MOST_CHARACTERS
from korrektur.markup.directives import DIRECTIVE, IgnoreComments, primary_language, touches
from korrektur.registry import region_of
from korrektur.words.tokens import PICTURE, STAND_IN

_SPECIAL = regex.compile(
    r"""
      (?P<space> [^\S\ ]\s* | \ \s+ | (?<=\G)\  )
    | (?P<picture> (?: (?=[\p{Extended_Pictographic}\p{Regional_Indicator}]) \X )+ | [\p{Cs}\ufffd] )
    | (?P<invisible> [\p{Cf}\p{Cc}]+? )
    | (?P<decomposed> \p{L}\p{M}+ )
    """,
    regex.VERBOSE,
)
_AFTER_HYPHEN = regex.compile(r"(?<=[\p{L}\p{M}]-)")
_SENTENCE_END = regex.compile(r"[.?!][\"'”’»)]? ?\Z")
_TAIL = 8
_AFTER_SENTENCE = regex.compile(r"(?<=[.?!][\"'”’»)]? )|(?<=[.?!][\"'”’»)]?) ")


class TooLongError(KorrekturError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"the text is longer than the limit of {limit:,} characters")


@dataclass(frozen=True)
class Dialect:
    """How new text is written into a format, and what may not be."""

    escape: Callable[[str], str] | None = None
    """Spells the characters that a fix adds as this document does, such as with entities or accent macros."""
    reserved: str = ""
    """Characters that a fix may not add, since they would be markup. Checked before `escape`."""
    forbidden: "regex.Pattern[str] | None" = None
    """A fix may not change how often this matches in the source around it, as by closing a comment."""
    allows: Callable[[Edit, str], bool] | None = None
    """Has the last word on a fix, given in terms of the source, and the source."""
    has_flanking_marks: bool = True
    """Whether emphasis and blocks are made by signs that work only beside a word or at the start of a line."""


DEFAULT_DIALECT = Dialect()


class Embedding(NamedTuple):
    """How a block lies in a document that the source holds in an encoded form, as a notebook holds its cells."""

    block: "Prose"  # in terms of that document
    document: "Prose"  # all of its text, markup included, in terms of the source
    typed: str  # the prose, markup and code of the whole source, without what programs have put there
    offset: int  # of the document in that


@dataclass(frozen=True)
class Prose:
    """`text[i]` stands for `source[starts[i]:ends[i]]`. What lies between two such spans is markup."""

    text: str
    starts: "array[int]"
    ends: "array[int]"
    is_fragment: bool  # a heading, a list item or a cell, which needs no capital
    language: str = ""  # the primary tag, if the document declares one
    is_language_forced: bool = False  # by a `korrektur: language=` comment
    dialect: Dialect = DEFAULT_DIALECT
    ignored: tuple[Span, ...] = ()  # of the source, in order; their text is only context
    is_quoted: bool = False  # other people's words, such as quoted mail or a licence
    is_block_quote: bool = False  # set off as a quotation, which keeps its own spelling
    embedding: Embedding | None = None
    region: str = ""  # "GB", if the declared language is "en-GB"
    ignored_types: tuple[tuple[str, Span], ...] = ()  # each as a comment names it, with a span of the source

    def is_ignored(self, start: int, end: int, type_names: Collection[str] = ()) -> bool:
        """Whether a finding at these source offsets, whose type goes by these names, must be dropped."""
        is_named = any(name in type_names and touches([span], start, end) for name, span in self.ignored_types)
        return is_named or touches(self.ignored, start, end)


class _Run(NamedTuple):
    """Where in a block's text a language begins."""

    start: int
    language: str  # with its region
    is_forced: bool


class ProseBuilder:
    """Collects a document's blocks. Their text is composed (NFC), with single plain spaces."""

    def __init__(self, source: str, dialect: Dialect = DEFAULT_DIALECT) -> None:
        if len(source) > MOST_CHARACTERS:
            raise TooLongError(MOST_CHARACTERS)
        self._source = source
        self._ignored = IgnoreComments(source)
        self._forced_language = ""
        self.dialect = dialect
        self.language = ""  # as last declared, with its region
        self.is_quoted = False  # of the blocks that end from here on
        self.is_block_quote = False  # likewise
        self.blocks: list[Prose] = []
        self._is_resuming = False
        self._parts: list[str] = []
        self._interrupted: list[tuple[list[str], array[int], array[int], list[_Run]]] = []
        self._begin_block()

    @property
    def tail(self) -> str:
        """The last few characters of the open block."""
        return "".join(part[-_TAIL:] for part in self._parts[-_TAIL:])[-_TAIL:]

    @property
    def is_within_sentence(self) -> bool:
        return bool(self._parts) and not _SENTENCE_END.search(self.tail)

    def add_comment(self, start: int, end: int, text: str) -> bool:
        """Obeys a directive, and says if it was one. Call it before ending any block that the comment governs."""
        directive = DIRECTIVE.match(text)
        if not directive:
            return False
        if directive["command"]:
            self._ignored.obey(directive, start, end)
        else:
            self._forced_language = _with_region(directive["tag"])
            self.declare_language(self.language if self._forced_language else "")
        return True

    def declare_language(self, tag: str) -> None:
        """From here on the document says that it is in this language; "" undoes it. A directive outranks it."""
        self.language = _with_region(tag)
        run = self._new_run()
        if self._runs[-1].start == run.start:
            self._runs.pop()
        if not self._runs or self._runs[-1][1:] != run[1:]:
            self._runs.append(run)

    def add_text(self, start: int, end: int, except_for: "regex.Pattern[str] | None" = None) -> None:
        """What `except_for` matches becomes a stand-in."""
        for match in except_for.finditer(self._source, start, end) if except_for else ():
            self.add_text(start, match.start())
            self.add_stand_in(*match.span())
            start = match.end()
        for match in _SPECIAL.finditer(self._source, start, end):
            self._add_literal(start, match.start())
            start = match.end()
            if match.lastgroup == "space":
                self.add_space(*match.span())
            elif match.lastgroup == "picture":
                self.add_substitute(PICTURE, *match.span())
            elif match.lastgroup == "decomposed":
                self.add_substitute(unicodedata.normalize("NFC", match[0])[0], *match.span())
        self._add_literal(start, end)

    def add_space(self, start: int, end: int) -> None:
        if self._parts and not self._parts[-1].endswith(" "):
            self.add_substitute(" ", start, end)

    def add_line_break(self, start: int, end: int) -> None:
        # The halves of a word that is hyphenated over two lines are not words.
        if _AFTER_HYPHEN.match(self._source, start):
            self.add_stand_in(start, end)
        else:
            self.add_space(start, end)

    def add_stand_in(self, start: int, end: int) -> None:
        self.add_substitute(STAND_IN, start, end)

    def add_substitute(self, character: str, start: int, end: int) -> None:
        self._parts.append(character)
        self._starts.append(start)
        self._ends.append(end)

    def end_block(self, *, is_fragment: bool = False) -> None:
        if text := "".join(self._parts).rstrip(" "):
            for runs, end in self._passages(text):
                self._add_block(text, runs, end, is_fragment or (self._is_resuming and not text[0].isupper()))
            self._is_resuming = False
        self._begin_block()

    def resume_sentence(self) -> None:
        """After displayed code or a list, the next block needs no capital if the last one left its sentence open."""
        self._is_resuming = bool(self.blocks) and not _SENTENCE_END.search(self.blocks[-1].text[-_TAIL:])

    def begin_aside(self) -> None:
        """Sets the open block aside for a note in the middle of it, whose blocks come first in `blocks`."""
        self._interrupted.append((self._parts, self._starts, self._ends, self._runs))
        self._begin_block()

    def end_aside(self, *, is_fragment: bool = False) -> None:
        self.end_block(is_fragment=is_fragment)
        self._parts, self._starts, self._ends, self._runs = self._interrupted.pop()

    def _passages(self, text: str) -> Iterator[tuple[list[_Run], int]]:
        """The block, cut where the language changes between sentences or by a directive."""
        runs = self._runs[:1]
        for run in self._runs[1:]:
            if run.start >= len(text):
                break
            if run.is_forced or runs[-1].is_forced or _AFTER_SENTENCE.match(text, run.start):
                yield runs, run.start
                runs = []
            runs.append(run)
        yield runs, len(text)

    def _add_block(self, text: str, runs: list[_Run], end: int, is_fragment: bool) -> None:
        start = runs[0].start + (text[runs[0].start] == " ")
        end -= text[end - 1] == " "
        if start >= end:
            return
        starts, ends = self._starts[start:end], self._ends[start:end]
        ignored = self._ignored.within(starts[0], ends[-1])
        language = runs[0].language
        if len(runs) > 1:
            language, foreign = self._main_language(runs, end)
            ignored = _merged([*ignored, *foreign])
        block = Prose(
            text[start:end],
            starts,
            ends,
            is_fragment,
            language=primary_language(language),
            region=region_of(language),
            is_language_forced=runs[0].is_forced,
            dialect=self.dialect,
            ignored=(*ignored,),
            is_quoted=self.is_quoted,
            is_block_quote=self.is_block_quote,
        )
        if not (ignored and _is_wholly_ignored(block)):
            types = self._ignored.types_within(starts[0], ends[-1])
            self.blocks.append(replace(block, ignored_types=types) if types else block)

    def _main_language(self, runs: list[_Run], end: int) -> tuple[str, list[Span]]:
        """The language of most of the text, and the phrases in any other."""
        spans = list(pairwise([*(run.start for run in runs), end]))
        lengths: dict[str, int] = {}
        for run, (first, last) in zip(runs, spans, strict=True):
            lengths[run.language] = lengths.get(run.language, 0) + last - first
        main = max(lengths, key=lengths.__getitem__)
        foreign = (span for run, span in zip(runs, spans, strict=True) if _are_unlike(run.language, main))
        return main, [Span(self._starts[first], self._ends[last - 1]) for first, last in foreign if first < last]

    def _new_run(self) -> _Run:
        return _Run(len(self._starts), self._forced_language or self.language, bool(self._forced_language))

    def _begin_block(self) -> None:
        self._parts = []
        self._starts = array("i")
        self._ends = array("i")
        self._runs = [self._new_run()]

    def _add_literal(self, start: int, end: int) -> None:
        if start < end:
            self._parts.append(self._source[start:end])
            self._starts.extend(range(start, end))
            self._ends.extend(range(start + 1, end + 1))


def _with_region(tag: str) -> str:
    return "-".join(filter(None, (primary_language(tag), region_of(tag))))


def _are_unlike(tag: str, other: str) -> bool:
    """A language without a region goes with any of its regions."""
    return tag not in (other, primary_language(other)) and other != primary_language(tag)


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and merged[-1].end >= span.start:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _is_wholly_ignored(block: Prose) -> bool:
    edges = [0, *(bisect_left(block.starts, edge) for span in block.ignored for edge in span), len(block.text)]
    return not any(block.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
