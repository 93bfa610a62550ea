"""What a finding says."""

from collections.abc import Sequence
from functools import lru_cache

from korrektur.correctors.rules.corrector import Rules
from korrektur.edits import Candidate, Edit, Explanation
from korrektur.languages.language import Language
from korrektur.languages.lessons import label
from korrektur.languages.reasons import Reason
from korrektur.words.sister_forms import SISTER_TYPE
from korrektur.words.tokens import words_of

_CACHED_EDITS = 20_000


class Wording:
    def __init__(self, language: Language, rules: Sequence[Rules]) -> None:
        self._language = language
        self._rules = rules
        self._reasoned = lru_cache(_CACHED_EDITS)(self._reason)

    def explain(self, text: str, candidate: Candidate, others: tuple[Edit, ...], explained_in: str) -> Explanation:
        """`others` are the sentence's fixes."""
        edit = candidate.edit
        old, new = text[edit.start : edit.end], edit.replacement
        explanation = self._plain(text, edit, explained_in)
        rules = next((it for it in self._rules if candidate.rule in it.book.families), None)
        is_unknown = candidate.is_suspect and not rules and edit.type != SISTER_TYPE
        if is_unknown and candidate.noted_by == "strictness":
            return explanation._replace(message=label("unknown_word", explained_in).format(word=old))
        if candidate.is_convention:
            reason = Reason(candidate.rule, candidate.facts)
            explanation = self._language.lessons.explain(edit.type, reason, old, new, explained_in)
        elif words_of(old) != words_of(new):
            explanation = self._reasoned(text, edit, others, explained_in)
        # A rule's message is for its whole family, so a reason in the sentence's own words is better.
        if rules and not explanation.has_reason:
            message = rules.explanation(candidate.rule, old, new, explained_in)
            lesson = self._language.lessons.of_type(edit.type, explained_in)
            explanation = explanation._replace(message=message, lesson=lesson)
        remarks = ["taste"] * candidate.is_taste + [candidate.noted_by] * bool(candidate.noted_by and old != new)
        return explanation._replace(
            message=" ".join([explanation.message, *(label(it, explained_in) for it in remarks)])
        )

    def explain_joined(self, text: str, whole: Edit, parts: Sequence[Explanation], explained_in: str) -> Explanation:
        plain = self._plain(text, whole, explained_in)
        if not (lesson := next((it.lesson for it in parts if it.lesson), None)):
            return plain
        return plain._replace(message=" ".join(dict.fromkeys(it.message for it in parts)), lesson=lesson)

    def _plain(self, text: str, edit: Edit, explained_in: str) -> Explanation:
        old, new = text[edit.start : edit.end].strip(), edit.replacement.strip()
        return self._language.lessons.explain(edit.type, None, old, new, explained_in)

    def _reason(self, text: str, edit: Edit, others: tuple[Edit, ...], explained_in: str) -> Explanation:
        return self._language.explainer.explain(text, edit, others, explained_in)
