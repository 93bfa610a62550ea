"""The setting `terms`: write this, not that."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from korrektur.decision.conventions.convention import Convention
from korrektur.decision.conventions.occurrences import Finder, Occurrence, Place, folded, letters_of
from korrektur.decision.dictionary import Dictionary
from korrektur.decision.sentence import Sentence
from korrektur.edits import TERM_TYPE, VARIANT_TYPE, Candidate, Edit
from korrektur.languages.language import Language
from korrektur.markup.prose import Prose
from korrektur.words.tokens import capitalize, plain, words_of

_CACHED_TABLES = 32
_CACHED_PARAGRAPHS = 20_000


def preferred_terms(table: Mapping[str, str]) -> "PreferredTerms":
    """The same one for an equal table, so that what it has read outlasts a version of the document."""
    return _for_entries(tuple(table.items()))


@lru_cache(_CACHED_TABLES)
def _for_entries(entries: tuple[tuple[str, str], ...]) -> "PreferredTerms":
    return PreferredTerms(dict(entries))


class PreferredTerms(Convention):
    name = "the project's terms"

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = {plain(wrong): right for wrong, right in table.items()}
        self._right_forms = defaultdict(set)
        for right in table.values():
            self._right_forms[folded(right)].add(plain(right))
        # With the right forms among them, "Code" is not found within "VS Code".
        self._finder = Finder(filter(letters_of, [*map(folded, table), *self._right_forms]))
        self._breaches = lru_cache(_CACHED_PARAGRAPHS)(self._find_breaches)
        self._dictionary = cache(self._unlisted_words)

    def breaches(self, block: Prose, language: Language) -> Sequence[Candidate]:
        return self._breaches(block.text, block.is_block_quote)

    def conformed(self, candidates: Sequence[Candidate], sentence: Sentence) -> Sequence[Candidate]:
        def respellings(edit: Edit) -> Iterator[Edit]:
            return filter(None, map(self._fix, self._finder.in_fix(edit, sentence.text)))

        if not candidates:
            return candidates
        candidates = self._dictionary(sentence.language).with_suggestions(candidates, sentence)
        return [
            replace(it, dropped_by=self.name) if not it.dropped_by and self._respells_term(it.edit, sentence) else it
            for it in self._respelled(candidates, sentence, respellings)
        ]

    def _find_breaches(self, text: str, is_block_quote: bool) -> list[Candidate]:
        return [
            Candidate(edit, 1.0, rule="term", systems=("terms",), noted_by=self._doubt(it, edit, is_block_quote))
            for it in self._finder.find(text)
            if (edit := self._fix(it))
        ]

    def _fix(self, found: Occurrence) -> Edit | None:
        """A wrong form in small letters also covers the word with capitals, and one with capitals only itself."""
        written = plain(found.written)
        wrong = written if written in self._table else found.phrase
        if wrong not in self._table or written in self._right_forms.get(found.phrase, ()):
            return None
        right = _cased(self._table[wrong], wrong, found)
        return Edit(found.start, found.end, right, type=TERM_TYPE) if plain(right) != written else None

    def _doubt(self, found: Occurrence, fix: Edit, is_block_quote: bool) -> str:
        if found.is_quoted or is_block_quote:
            return "quotation"
        is_ordinary_word = plain(found.written) not in self._table and self._table[found.phrase].islower()
        if (
            is_ordinary_word
            and found.place is Place.INSIDE
            and letters_of(fix.replacement) != letters_of(found.written)
        ):
            return "possible name"
        return "path" * found.is_beside_slash

    def _respells_term(self, edit: Edit, sentence: Sentence) -> bool:
        """A right form that is made of ordinary words may still need another ending, or a capital at the start."""
        if self._dictionary(sentence.language).is_changed_by(edit, sentence):
            return True
        old = sentence.text[edit.start : edit.end]
        if edit.type != VARIANT_TYPE and letters_of(old) != letters_of(edit.replacement):
            return False
        if not edit.start and edit.replacement == capitalize(old) and sentence.language.lexicon.accepts(old):
            return False
        touched = (it for it in self._finder.find(sentence.text) if it.start < edit.end and edit.start < it.end)
        return any({plain(it.written), it.phrase} & self._right_forms.get(it.phrase, set()) for it in touched)

    def _unlisted_words(self, language: Language) -> Dictionary:
        words = {part for form in self._table.values() for word in words_of(form) for part in word.split("-")}
        return Dictionary(word for word in words if word[:1].isalpha() and not language.lexicon.accepts(word))


def _cased(right: str, wrong: str, found: Occurrence) -> str:
    """A right form keeps its own capitals, and takes those that come of where the wrong one stands."""
    written, is_about_case = found.written, folded(right) == found.phrase
    if written.isupper() and wrong.islower() and len(written) > 1:
        return written if is_about_case else right.upper() if right.islower() else right
    needs_capital = found.place is not Place.INSIDE or wrong.islower()
    if not (written[:1].isupper() and needs_capital) or (is_about_case and not written.istitle()):
        return right
    first, *others = right.split(" ")
    is_title = found.place is Place.TITLE and written.istitle()
    return " ".join([_with_capital(first), *(_with_capital(it) if is_title else it for it in others)])


def _with_capital(word: str) -> str:
    """One like "macOS" gets none."""
    return capitalize(word) if word.islower() else word
