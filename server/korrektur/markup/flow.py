"""Running text, which notes, citations and displays interrupt without ending its sentences."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import regex

from korrektur.edits import Edit, Span
from korrektur.markup.front_matter import read_front_matter
from korrektur.markup.prose import Dialect, Prose, ProseBuilder
from korrektur.words.tokens import STAND_IN

_TAIL = 24
_CONTEXT = 200
_LETTER = regex.compile(r"\p{L}")
_GOES_ON = regex.compile(r"[\p{Ll},;:.?!)]")
_SENTENCE_END = regex.compile(r"(?<!\bal)[.?!]\Z")
_CLINGS = regex.compile(r"[,;:.?!)\]”’»]")
_AWAITS_NOUN = regex.compile(
    r"""
    (?: [(\[,;:–—] | \b (?: e\.g\. | cf\. | jf\. | f\.eks\. | refs?\. )
    | \b (?: about | after | also | and | are | as | at | between | both | but | by | following | follows? | for | from
      | in | include[sd]? | including | is | like | of | on | or | per | see | than | that | to | unlike | uses? | using
      | versus | when | whereas | while | with | although | extends? | references? | consult | read | the
      | av | eller | enn | etter | fra | hos | i | ifølge | med | men | mens | og | også | på | se | som | til ) ) \Z
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


@dataclass
class _Block:
    """What is held back about the open block, until more of it is known."""

    tail: str = ""
    space: Span | None = None
    is_space_taken: bool = False  # by a note's mark
    may_end: bool = False
    needs_no_capital: bool = False


class Flow:
    def __init__(self, source: str, dialect: Dialect) -> None:
        self._source = source
        self._builder = ProseBuilder(source, dialect)
        self._block = _Block()
        self.is_fragment = False
        self.is_muted = False

    def declare_language(self, tag: str) -> None:
        self._builder.declare_language(tag)

    def use_dialect(self, dialect: Dialect) -> None:
        self._builder.dialect = dialect

    def add_front_matter(self) -> int:
        """Gives where the body begins."""
        return read_front_matter(self._source, self._builder)

    def add_comment(self, start: int, end: int, text: str) -> None:
        self._builder.add_comment(start, end, text)

    def add_text(self, start: int, end: int) -> None:
        """Text that neither begins nor ends with a space."""
        if start < end and not self.is_muted:
            self._prepare(self._source[start], self._source[max(start, end - _TAIL) : end]).add_text(start, end)

    def add_substitute(self, character: str, start: int, end: int) -> None:
        if not self.is_muted:
            self._prepare(character, character).add_substitute(character, start, end)

    def add_stand_in(self, start: int, end: int) -> None:
        self.add_substitute(STAND_IN, start, end)

    def add_space(self, start: int, end: int) -> None:
        block = self._block
        if block.tail and not self.is_muted and (block.is_space_taken or not block.space):
            block.space, block.is_space_taken = Span(start, end), False

    def add_note_mark(self) -> None:
        """Something that is no part of the sentence, so a space before it does not count."""
        self._block.is_space_taken = True

    def add_citation(self, start: int, end: int, *, is_parenthetical: bool = False) -> None:
        """It is a noun only where the sentence needs one."""
        block = self._block
        opens_sentence = not block.tail or (block.space is not None and _SENTENCE_END.search(block.tail))
        if _AWAITS_NOUN.search(unicodedata.normalize("NFC", block.tail)) or (opens_sentence and not is_parenthetical):
            self.add_stand_in(start, end)
        else:
            self.add_note_mark()

    def add_display(self, start: int, end: int) -> None:
        """A formula or a listing on lines of its own."""
        self._block.may_end = False
        self.add_stand_in(start, end)
        self.may_end_block()

    def may_end_block(self) -> None:
        """The block ends here, unless what follows goes on with its sentence."""
        self._block.may_end = True

    def end_block(self) -> None:
        block = self._block
        if block.tail:
            self._builder.end_block(is_fragment=self.is_fragment or block.needs_no_capital)
            block.needs_no_capital = False
        block.tail, block.space = "", None

    def start_fragment(self) -> None:
        self.end_block()
        self._block.needs_no_capital = True

    @contextmanager
    def block(self, *, is_fragment: bool) -> Iterator[None]:
        self.end_block()
        was_fragment, self.is_fragment = self.is_fragment, is_fragment
        yield
        self.end_block()
        self.is_fragment, self._block.needs_no_capital = was_fragment, False

    @contextmanager
    def aside(self, *, is_fragment: bool) -> Iterator[None]:
        """Blocks of their own, after which the interrupted one goes on."""
        language, interrupted = self._builder.language, self._block
        self._builder.begin_aside()
        self._block = _Block()
        with self.block(is_fragment=is_fragment):
            yield
        self._builder.end_aside()
        self._block = interrupted
        self.declare_language(language)

    @contextmanager
    def block_quote(self, is_quote: bool = True) -> Iterator[None]:
        """For the blocks that end within."""
        was_quote = self._builder.is_block_quote
        self._builder.is_block_quote |= is_quote
        yield
        self._builder.is_block_quote = was_quote

    @contextmanager
    def language_scope(self) -> Iterator[None]:
        language = self._builder.language
        yield
        self.declare_language(language)

    @contextmanager
    def muted(self, is_muted: bool = True) -> Iterator[None]:
        was_muted, self.is_muted = self.is_muted, is_muted
        yield
        self.is_muted = was_muted

    def finish(self) -> list[Prose]:
        self.end_block()
        blocks = (block for block in self._builder.blocks if _LETTER.search(block.text))
        return sorted(blocks, key=lambda block: block.starts[0])

    def _prepare(self, first: str, last: str) -> ProseBuilder:
        """Settles what was held back, now that the next character is known."""
        block = self._block
        if block.may_end and not _GOES_ON.match(first):
            self.end_block()
        elif block.may_end and not block.tail:
            block.needs_no_capital = True
        if block.space and not (block.is_space_taken and _CLINGS.match(first)):
            is_line_break = self._source[block.space.start] in "\r\n"
            (self._builder.add_line_break if is_line_break else self._builder.add_space)(*block.space)
            block.tail += " "
        block.tail = (block.tail + last)[-_TAIL:]
        block.space, block.is_space_taken, block.may_end = None, False, False
        return self._builder


def around(edit: Edit, source: str) -> tuple[str, str]:
    """The source near an edit, without it and with it."""
    before, after = source[max(0, edit.start - _CONTEXT) : edit.start], source[edit.end : edit.end + _CONTEXT]
    return before + source[edit.start : edit.end] + after, before + edit.replacement + after
