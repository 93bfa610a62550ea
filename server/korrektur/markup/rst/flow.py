"""Running text, which notes, citations and displays interrupt without ending its sentences."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import regex

from korrektur.edits import Edit, Span
from korrektur.markup.prose import Dialect, Prose, ProseBuilder
from korrektur.words.tokens import STAND_IN

_TAIL = 24
_CONTEXT = 200
_LETTER = regex.compile(r"\p{L}")
_GOES_ON = regex.compile(r"[\p{Ll},;:.?!)]")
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


class _Stream:
    """The block being read in the main text, or in an aside."""

    def __init__(self, builder: ProseBuilder) -> None:
        self.builder = builder
        self.tail = ""
        self.space: Span | None = None  # held back, since a citation may take it along
        self.is_space_taken = False
        self.may_end = False
        self.needs_no_capital = False


class Flow:
    def __init__(self, source: str, dialect: Dialect) -> None:
        self._source = source
        self._dialect = dialect
        self._directives: list[tuple[int, int, str]] = []
        self._streams = [_Stream(ProseBuilder(source, dialect))]
        self._depth = 0
        self.is_fragment = False
        self.is_muted = False

    @property
    def _stream(self) -> _Stream:
        return self._streams[self._depth]

    @property
    def language(self) -> str:
        return self._stream.builder.language

    def declare_language(self, tag: str) -> None:
        self._stream.builder.declare_language(tag)

    def use_dialect(self, dialect: Dialect) -> None:
        self._stream.builder.dialect = dialect

    def add_comment(self, start: int, end: int, text: str) -> None:
        if all(stream.builder.add_comment(start, end, text) for stream in self._streams):
            self._directives.append((start, end, text))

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
        stream = self._stream
        if stream.tail and not self.is_muted and (stream.is_space_taken or not stream.space):
            stream.space, stream.is_space_taken = Span(start, end), False

    def add_note_mark(self) -> None:
        """Something that is no part of the sentence, so a space before it does not count."""
        self._stream.is_space_taken = True

    def add_citation(self, start: int, end: int, *, is_parenthetical: bool = False) -> None:
        """It is a noun only where the sentence needs one."""
        stream = self._stream
        opens_sentence = not stream.tail or (stream.tail[-1] in ".?!" and stream.space is not None)
        if _AWAITS_NOUN.search(unicodedata.normalize("NFC", stream.tail)) or (opens_sentence and not is_parenthetical):
            self.add_stand_in(start, end)
        else:
            self.add_note_mark()

    def add_display(self, start: int, end: int) -> None:
        """A formula or a listing on lines of its own."""
        self._stream.may_end = False
        self.add_stand_in(start, end)
        self.may_end_block()

    def may_end_block(self) -> None:
        """The block ends here, unless what follows goes on with its sentence."""
        self._stream.may_end = True

    def end_block(self) -> None:
        stream = self._stream
        if stream.tail:
            stream.builder.end_block(is_fragment=self.is_fragment or stream.needs_no_capital)
            stream.needs_no_capital = False
        stream.tail, stream.space = "", None

    def start_fragment(self) -> None:
        self.end_block()
        self._stream.needs_no_capital = True

    @contextmanager
    def block(self, *, is_fragment: bool) -> Iterator[None]:
        self.end_block()
        was_fragment, self.is_fragment = self.is_fragment, is_fragment
        yield
        self.end_block()
        self.is_fragment = was_fragment

    @contextmanager
    def aside(self, *, is_fragment: bool) -> Iterator[None]:
        """Blocks of their own, after which the interrupted one goes on."""
        language, was_fragment = self.language, self.is_fragment
        self._depth += 1
        if self._depth == len(self._streams):
            self._streams.append(_Stream(ProseBuilder(self._source, self._dialect)))
            for directive in self._directives:
                self._stream.builder.add_comment(*directive)
        self.declare_language(language)
        self.is_fragment = is_fragment
        yield
        self.end_block()
        self._stream.may_end = self._stream.needs_no_capital = False
        self._depth -= 1
        self.is_fragment = was_fragment

    @contextmanager
    def language_scope(self) -> Iterator[None]:
        language = self.language
        yield
        if self.language != language:
            self.declare_language(language)

    @contextmanager
    def muted(self, is_muted: bool = True) -> Iterator[None]:
        was_muted, self.is_muted = self.is_muted, is_muted
        yield
        self.is_muted = was_muted

    def finish(self) -> list[Prose]:
        self.end_block()
        blocks = (block for stream in self._streams for block in stream.builder.blocks if _LETTER.search(block.text))
        return sorted(blocks, key=lambda block: block.starts[0])

    def _prepare(self, first: str, last: str) -> ProseBuilder:
        """Settles what was held back, now that the next character is known."""
        stream = self._stream
        if stream.may_end and not _GOES_ON.match(first):
            self.end_block()
        elif stream.may_end and not stream.tail:
            stream.needs_no_capital = True
        if stream.space and not (stream.is_space_taken and _CLINGS.match(first)):
            is_line_break = self._source[stream.space.start] in "\r\n"
            (stream.builder.add_line_break if is_line_break else stream.builder.add_space)(*stream.space)
            stream.tail += " "
        stream.tail = (stream.tail + last)[-_TAIL:]
        stream.space, stream.is_space_taken, stream.may_end = None, False, False
        return stream.builder


def around(edit: Edit, source: str) -> tuple[str, str]:
    """The source near an edit, without it and with it."""
    before, after = source[max(0, edit.start - _CONTEXT) : edit.start], source[edit.end : edit.end + _CONTEXT]
    return before + source[edit.start : edit.end] + after, before + edit.replacement + after
