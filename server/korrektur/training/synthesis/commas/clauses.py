"""Finds where the clauses of plain text end, from its finite verbs and its small words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from korrektur.training.recipes import Recipe
from korrektur.training.synthesis.commas.places import Punctuated, Rule
from korrektur.training.synthesis.stages import Words
from korrektur.training.synthesis.statistics import slot_of
from korrektur.words.lexicon import Lexicon
from korrektur.words.tokens import Kind, Token, tokenize

_FINITE_SLOTS = {"verb.present", "verb.past", "verb.passive"}
_BREAKS = {*",;:()-–—"}
_RESUMPTIVE = "så"


class ClauseWords(Recipe):
    subjunctions: Words
    weak_subjunctions: Words  # also prepositions or adverbs, so they count only before a subject
    relatives: Words
    conjunctions: Words
    weak_conjunctions: Words  # likewise
    contrast: Words
    subjects: Words
    determiners: Words
    prepositions: Words
    before_participle: Words
    before_infinitive: Words
    finite: Words  # whatever the lexicon says
    not_finite: Words


class _End(NamedTuple):
    first: int  # a mark from this token on will do
    gap: int  # or else this token needs a comma before it
    rule: Rule


@dataclass
class _Clause:
    rule: Rule | None = None  # for the comma after it, if it is subordinate
    verb: int | None = None


class Clauses:
    """It errs where a tree would not, so it only confirms a writer's commas, or rejects the sentence."""

    def __init__(self, words: ClauseWords, lexicon: Lexicon) -> None:
        self._words = words
        self._lexicon = lexicon

    def read(self, text: str) -> Punctuated | None:
        """None if the sentence seems to break a rule, or if the end of a clause that opens it cannot be found."""
        tokens = tokenize(text)
        words = [it.text.lower() for it in tokens]
        verbs = self._finite_verbs(tokens, words)
        clauses = [_Clause()]
        required: dict[int, Rule] = {}
        for first, gap, rule in self._clause_ends(words, verbs, clauses):
            if words[gap - 1] == ",":
                required[tokens[gap - 1].start] = rule
            elif _BREAKS.isdisjoint(words[first:gap]):
                return None
        if len(clauses) > 1 and clauses[0].verb is None:
            return None
        if not verbs or not self._opens_with_phrase(words[: verbs[0]]):
            return Punctuated(text, required, [])
        return None if words[verbs[0] - 1] == "," else Punctuated(text, required, [tokens[verbs[0] - 1].end])

    def _opens_with_phrase(self, opening: list[str]) -> bool:
        small = self._words
        is_plain = all(word[0].isalnum() for word in opening[:-1])
        has_clause = not (small.subjunctions | small.relatives | small.subjects).isdisjoint(opening)
        is_phrase = len(opening) > 1 and opening[0] in small.prepositions - small.weak_subjunctions
        return is_phrase and is_plain and not has_clause

    def _clause_ends(self, words: list[str], verbs: list[int], clauses: list[_Clause]) -> Iterator[_End]:
        """`clauses` are those that are open, the main one first."""
        for at, word in enumerate(words):
            if word in self._words.contrast and at and words[at - 1] != '"':
                yield _End(at - 1, at, "contrast")
            if rule := self._opened(words, at, verbs):
                clauses.append(_Clause(rule))
            elif word in (":", ";"):
                clauses[:] = [_Clause()]
            if at not in verbs:
                continue
            previous = clauses[-1].verb
            joints = [it for it in range(previous or 0, at) if self._joins(words, it, at)]
            waiting = [depth for depth, it in enumerate(clauses) if it.verb is None]
            if previous is not None and joints and (joints[-1] == at - 1 or not waiting):
                if self._has_own_subject(words, joints[-1], at, is_certain=len(clauses) > 1):
                    yield _End(joints[0] - 1, joints[-1], "main clauses")
            elif previous is not None and waiting:
                ended = clauses[waiting[-1] + 1].rule
                yield _End(previous, at - (words[at - 1] == _RESUMPTIVE), ended or "opening clause")
                del clauses[waiting[-1] + 1 :]
            clauses[-1].verb = at

    def _joins(self, words: list[str], at: int, verb: int) -> bool:
        small = self._words
        if words[at] in small.weak_conjunctions:
            return at + 2 == verb and words[at + 1] in small.subjects - small.determiners
        return words[at] in small.conjunctions or words[at] in small.contrast

    def _has_own_subject(self, words: list[str], joint: int, verb: int, *, is_certain: bool) -> bool:
        """After a subordinate clause, which it might continue, only a pronoun will do."""
        small, first = self._words, words[joint + 1]
        is_inverted = "".join(words[verb + 1 : verb + 2]) in small.subjects
        is_phrase = not is_certain and first not in small.not_finite
        return joint + 1 < verb and (first in small.subjects or is_inverted or is_phrase)

    def _opened(self, words: list[str], at: int, verbs: list[int]) -> Rule | None:
        """The rule for the subordinate clause that the word opens, if it does."""
        small, word, after = self._words, words[at], "".join(words[at + 1 : at + 2])
        before = words[at - 1] if at else ""
        if at in verbs:
            is_condition = not at and after in small.subjects and words[-1] != "?" and len(verbs) > 1
            return "opening clause" if is_condition else None
        if word in small.relatives:
            is_clause = after in small.subjects or (at and any(0 < verb - at <= 5 for verb in verbs))
            return ("embedded clause" if at else "opening clause") if is_clause else None
        if word in small.subjunctions and at + 1 not in verbs:
            return "opening clause"
        if word in small.weak_subjunctions and at + 1 not in verbs:
            is_first = (not at or before in ("selv", "sjølv")) and len(verbs) > 1
            return "opening clause" if after in small.subjects or is_first else None
        has_no_relative = 0 < at < min(verbs, default=0) and slot_of(before, self._lexicon).startswith("noun")
        return "embedded clause" if word in small.subjects and has_no_relative and min(verbs) - at <= 2 else None

    def _finite_verbs(self, tokens: Sequence[Token], words: list[str]) -> list[int]:
        small, verbs = self._words, []
        awaited = ""
        for at, word in enumerate(words):
            slots = {it.slot for it in self._lexicon.readings(word)}
            is_word = tokens[at].kind is Kind.WORD and (not at or tokens[at].text.islower())
            if awaited in slots or (awaited == "verb.infinitive" and "verb.passive" in slots):
                is_verb, awaited = word in small.finite and words[at - 1] != "å" and len(slots) == 1, ""
            else:
                is_verb = is_word and (word in small.finite or self._is_finite(words, at, slots))
            if is_verb:
                verbs.append(at)
            if word in small.before_participle or word in small.before_infinitive:
                awaited = "verb.participle" if word in small.before_participle else "verb.infinitive"
            elif is_verb or word in small.subjunctions | small.relatives or word == ",":
                awaited = ""
        return verbs

    def _is_finite(self, words: list[str], at: int, slots: set[str]) -> bool:
        small, word, before = self._words, words[at], words[at - 1] if at else ""
        if slots.isdisjoint(_FINITE_SLOTS) or word in small.not_finite or word in small.prepositions:
            return False
        follows_subject = before in small.subjects | small.relatives and before not in small.determiners
        follows_subject |= at > 1 and before in small.subjects and words[at - 2] in small.subjunctions
        if follows_subject or "".join(words[at + 1 : at + 2]) in small.subjects - small.determiners:
            return True
        if before in small.determiners | small.prepositions | small.conjunctions or before.isdigit():
            return slots <= _FINITE_SLOTS and "verb.passive" not in slots
        is_nominal = any(slot.startswith("noun") for slot in slots)
        follows_modifier = slot_of(before, self._lexicon).startswith(("adjective", "verb")) or not at
        return not (is_nominal and follows_modifier) and not slot_of(word, self._lexicon).startswith("noun.singular")
