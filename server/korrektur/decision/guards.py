"""Drops edits that a writer would not want, however sure a corrector is."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

import regex

from korrektur.decision.stand_ins import holds_after_code, holds_before_code
from korrektur.edits import Candidate, Edit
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


class _Site(NamedTuple):
    """A candidate among its sentence's tokens."""

    candidate: Candidate
    sentence: str
    language: Language
    tokens: list[Token]
    start: int  # of the tokens that it replaces
    end: int
    old: list[str]
    new: list[str]
    code: set[int]
    foreign: set[int]

    def reaches(self, opaque: set[int]) -> bool:
        """A word beside code or a foreign phrase may depend on it, unless it is misspelt."""
        is_word = len(self.old) == 1 and self.old[0][0].isalpha() and bool(self.new)
        is_misspelling = is_word and (self.candidate.is_suspect or not self.language.lexicon.accepts(self.old[0]))
        reach = 0 if is_misspelling else 1
        return not opaque.isdisjoint(range(self.start - reach, self.end + reach))


def guard(sentence: str, candidates: Sequence[Candidate], language: Language, foreign: Sequence[Lexicon]) -> None:
    """A rule knows where it applies, so its edits pass."""
    if not (guarded := [it for it in candidates if not it.rule]):
        return
    tokens = tokenize(sentence)
    code = {index for index, token in enumerate(tokens) if _is_code(token, sentence)}
    foreign_words = _foreign_words(tokens, language.lexicon, foreign)
    for candidate in guarded:
        start = bisect_right(tokens, candidate.edit.start, key=lambda token: token.end)
        end = bisect_left(tokens, candidate.edit.end, key=lambda token: token.start)
        old, new = (
            [plain(it.text) for it in side] for side in (tokens[start:end], tokenize(candidate.edit.replacement))
        )
        site = _Site(candidate, sentence, language, tokens, start, end, old, new, code, foreign_words)
        guards = {} if _only_hyphenates(site) else _GUARDS
        candidate.dropped_by = next((f"guard: {name}" for name, drops in guards.items() if drops(site)), "")


def _only_hyphenates(site: _Site) -> bool:
    """A name, a foreign word or code stays as it is when it begins a Norwegian compound."""
    return site.language.lexicon.compounds and len(site.old) == 2 and site.new == ["-".join(site.old)]


def _turns_on_code(site: _Site) -> bool:
    if not site.reaches(site.code):
        return False
    if not site.code.isdisjoint(range(site.start, site.end)):
        return True
    (edit,) = site.language.annotator.parse(site.sentence, [site.candidate.edit])
    return (site.start - 1 in site.code and not holds_after_code(edit, site.language.lexicon)) or (
        site.end in site.code and not holds_before_code(edit)
    )


def _is_variant(site: _Site) -> bool:
    """A word list may hold a misspelling as a variant, so the speller's doubt comes first."""
    is_respelling = len(site.old) == len(site.new) == 1 and site.old[0].lower() != site.new[0].lower()
    if not is_respelling or site.candidate.is_suspect:
        return False
    lexicon, old, new = site.language.lexicon, site.old[0].lower(), site.new[0].lower()
    return lexicon.are_variants(old, new) or lexicon.common_spelling(old) == new


def _brings_other_standard(site: _Site) -> bool:
    old = {word.lower() for word in site.old}
    return any(word not in old and site.language.is_sisters(word) for word in map(str.lower, site.new))


def _ends_sentence_at_ordinal(site: _Site) -> bool:
    """Where an ordinal has a full stop, a new one after a number is seldom the end of a sentence."""
    follows_number = site.start > 0 and site.tokens[site.start - 1].text.isdigit()
    return site.language.splitter.dotted_ordinals and follows_number and site.new[:1] == ["."] and len(site.new) > 1


def _changes_name(site: _Site) -> bool:
    """The speller has the say on whether an unlisted word is one."""
    changed = (at for at in range(site.start, site.end) if not _is_kept(site.tokens[at], site.new))
    return not site.candidate.is_suspect and any(_is_name(site, at) for at in changed)


def _is_name(site: _Site, index: int) -> bool:
    word, lexicon = plain(site.tokens[index].text), site.language.lexicon
    if word[1:] != word[1:].lower():
        return True
    if word == word.lower() or len(word) == 1 or lexicon.accepts(word.lower()):
        return False
    # Where any word would have a capital, an unlisted one may be a slip in a common word.
    is_common = bool(site.new) and all(lexicon.accepts(other.lower()) for other in site.new if other.isalpha())
    return lexicon.lists(word) or not (is_common and has_capital_anyway(site.tokens, index))


def _changes_abbreviation(site: _Site) -> bool:
    """Its full stop stays, and calls for no capital after it."""
    tokens = site.tokens
    return not site.candidate.is_suspect and any(
        tokens[dot].text == "."
        and tokens[dot - 1].end == tokens[dot].start
        and (site.language.splitter.is_abbreviation(tokens[dot - 1].text) or tokens[dot - 1].text.isdigit())
        for dot in range(max(1, site.start - 1), min(site.end + 1, len(tokens) - 1))
    )


def _foreign_words(tokens: list[Token], own: Lexicon, foreign: Sequence[Lexicon]) -> set[int]:
    """Runs of words from another language, such as an English term in Norwegian text."""
    found: set[int] = set()
    words = [plain(token.text).lower() for token in tokens]
    for lexicon in foreign:
        is_known = [lexicon.zipf(word) >= _LEAST_FOREIGN_ZIPF for word in words]
        for is_run, indices in groupby(range(len(words)), key=is_known.__getitem__):
            run = [i for i in indices if is_run and lexicon.zipf(words[i]) > own.zipf(words[i]) + 1]
            if len(run) >= _LEAST_FOREIGN_WORDS and not all(own.accepts(words[i]) for i in run):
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


def _completes_fragment(site: _Site) -> bool:
    """Headings, labels and lines being typed need no full stop or capital, and short ones no small words."""
    edit, sentence, is_insertion = site.candidate.edit, site.sentence, site.start == site.end
    ending = takewhile(lambda token: token.kind is not Kind.WORD, reversed(site.tokens[-3:]))
    if site.candidate.is_suspect or any(token.text in SENTENCE_ENDS for token in ending):
        return False
    is_at_end = not any(map(str.isalnum, sentence[edit.end :]))
    changes_case = edit.replacement.lower() == sentence[edit.start : edit.end].lower()
    return (
        (is_at_end and (is_insertion or not edit.replacement[-1:].isalnum()))
        or is_capital_of_first_word(edit, sentence)
        or (len(site.tokens) <= _LONGEST_FRAGMENT and (is_insertion or changes_case))
    )


def _makes_a_command(site: _Site) -> bool:
    """A table or a docstring leaves the subject out, as in "Returns the sum". A question has it after the verb."""
    if site.start or len(site.old) != 1 or len(site.new) != 1 or site.sentence.endswith("?"):
        return False
    readings = site.language.lexicon.readings
    old, new = ({(it.lemma, it.slot) for it in readings(word.lower())} for word in (*site.old, *site.new))
    may_be_subject = any(it.slot == "verb.third" for token in site.tokens[1:2] for it in readings(token.text))
    return not may_be_subject and any((lemma, "verb.base") in new for lemma, slot in old if slot == "verb.third")


def _doubles_punctuation(site: _Site) -> bool:
    """A new mark beside a dash, a bracket or another mark is at best a matter of style."""
    if site.start != site.end or not site.new or site.new[0].isalnum():
        return False
    neighbours = site.tokens[max(0, site.start - 1) : site.end + 1]
    return site.start == 0 or any(is_symbol(token) and plain(token.text) not in '")' for token in neighbours)


_GUARDS: dict[str, Callable[[_Site], bool]] = {
    "code": _turns_on_code,
    "foreign phrase": lambda site: site.reaches(site.foreign),
    "accepted variant": _is_variant,
    "other standard": _brings_other_standard,
    "name": _changes_name,
    "abbreviation": _changes_abbreviation,
    "ordinal": _ends_sentence_at_ordinal,
    "fragment": _completes_fragment,
    "subject left out": _makes_a_command,
    "second mark": _doubles_punctuation,
}
