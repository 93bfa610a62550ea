"""A sentence in its document."""

from typing import NamedTuple

from korrektur.edits import Edit, Span
from korrektur.languages.language import Language
from korrektur.markup.prose import Prose
from korrektur.words.tokens import words_of


class Sentence(NamedTuple):
    text: str
    start: int  # in the block
    block: Prose
    language: Language

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def source_span(self, edit: Edit | None = None) -> Span:
        """Of an edit, or of the whole. An insertion lies at the end of what it follows."""
        start, end = (edit.start, edit.end) if edit else (0, len(self.text))
        start, end, block = self.start + start, self.start + end, self.block
        if start < end:
            return Span(block.starts[start], block.ends[end - 1])
        return Span(*[block.ends[start - 1] if start else block.starts[0]] * 2)

    def typed_span(self, edit: Edit) -> Span:
        """In what the writer typed, which is the source unless that is a notebook."""
        if not (embedding := self.block.embedding):
            return self.source_span(edit)
        return Span(*(embedding.offset + at for at in self._replace(block=embedding.block).source_span(edit)))

    def changed_words(self, edit: Edit) -> list[str]:
        """Those that the edit does not keep, in any case. An edit that changes nothing is about all of its words."""
        kept = {word.lower() for word in words_of(edit.replacement)} if edit.changes(self.text) else set()
        return [word for word in words_of(self.text[edit.start : edit.end]) if word.lower() not in kept]
