"""Proposes the edits of a language's rules, and of those that hold in every language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from korrektur.correctors.rules.book import Family, read_book
from korrektur.correctors.rules.labels import Labeller
from korrektur.correctors.rules.pairs import unpaired_brackets, unpaired_quotes
from korrektur.correctors.rules.patterns import Pattern
from korrektur.correctors.rules.phrases import PhraseTable
from korrektur.correctors.rules.rewording import Sentence
from korrektur.edits import Candidate, Edit
from korrektur.registry import text_in
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind


class Hit(NamedTuple):
    family: Family
    line: str  # the phrase or pattern, as its file has it
    edit: Edit


class Rules:
    def __init__(self, folder: Path, lexicon: Lexicon) -> None:
        self.book = read_book(folder)
        self._lexicon = lexicon
        labeller = Labeller(self.book, lexicon)
        self._phrases = PhraseTable(self.book, labeller, lexicon)
        families = self.book.families.values()
        self._patterns = [Pattern(family, table, labeller, lexicon) for family in families for table in family.patterns]

    def propose(self, sentences: Sequence[str]) -> list[list[Candidate]]:
        return [self._candidates(sentence) for sentence in sentences]

    def unclosed(self, paragraph: str) -> list[Candidate]:
        """Notes on brackets and quotes without a partner, which may lie in another sentence of the paragraph."""
        found = [(at, "unpaired-bracket") for at in unpaired_brackets(paragraph)]
        found += [(at, "unpaired-quote") for at in unpaired_quotes(paragraph)]
        notes = [_candidate(self.book.families[name], Edit(at, at + 1, paragraph[at])) for at, name in sorted(found)]
        return [replace(note, is_suspect=True) for note in notes]

    def explanation(self, rule: str, old: str, new: str, language: str) -> str:
        old, new = (" ".join(text.split()) for text in (old, new))
        change = text_in(language, self.book.changes[_operation(old, new)]).format(old=old, new=new)
        return text_in(language, self.book.families[rule].message).format(old=old, new=new, change=change)

    def hits(self, text: str) -> Iterator[Hit]:
        sentence = Sentence(text, self._lexicon)
        tokens = sentence.tokens
        found = []
        excepted: dict[Family, set[int]] = {}
        for match in self._phrases.matches(tokens):
            family = match.phrase.family
            if match.phrase.template is None:
                covered = tokens[match.first : match.stop]
                excepted.setdefault(family, set()).update(at for it in covered for at in range(it.start, it.end))
            elif (edit := sentence.edit(match)) and self._phrases.allows(family, edit.replacement):
                found.append(Hit(family, match.phrase.line, edit))
        found += [Hit(it.family, it.line, edit) for it in self._patterns for edit in it.edits(text)]
        code = {at for it in tokens if it.kind is Kind.CODE for at in range(it.start, it.end)} if found else set()
        for hit in found:
            start, end = hit.edit.start, hit.edit.end
            is_in_code = not code.isdisjoint(range(start, end)) or {start - 1, end} <= code
            changed = range(start, end) if start < end else [start - 1]
            if not is_in_code and excepted.get(hit.family, set()).isdisjoint(changed):
                yield hit

    def _candidates(self, sentence: str) -> list[Candidate]:
        """Of rules that make the same edit, the surest speaks."""
        hits = sorted(self.hits(sentence), key=lambda hit: (hit.edit.start, hit.edit.end, -hit.family.precision))
        surest: dict[Edit, Family] = {}
        for hit in hits:
            surest.setdefault(hit.edit, hit.family)
        return [_candidate(family, edit, sentence) for edit, family in surest.items()]


def _candidate(family: Family, edit: Edit, text: str = "") -> Candidate:
    operation = _operation(text[edit.start : edit.end], edit.replacement)
    error_type = family.type if family.type[1] == ":" else f"{operation}:{family.type}"
    return Candidate(replace(edit, type=error_type, confidence=family.precision), family.precision, rule=family.name)


def _operation(old: str, new: str) -> str:
    """ERRANT's letter for a missing, an unnecessary or a replaced word."""
    return "R" if bool(old) == bool(new) else "U" if old else "M"
