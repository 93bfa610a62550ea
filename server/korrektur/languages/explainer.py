"""Explains a sentence's edits with its own words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from korrektur.edits import Edit, Explanation
from korrektur.languages.lessons import Lessons
from korrektur.languages.reasons import Reason, Reasoner, shared_reason
from korrektur.words.tokens import Kind, tokenize

if TYPE_CHECKING:
    from korrektur.languages.annotation import Annotator


class Explainer:
    def __init__(self, annotator: "Annotator", reasoner: Reasoner, lessons: Lessons) -> None:
        self._annotator = annotator
        self._reasoner = reasoner
        self._lessons = lessons

    def classify(self, sentence: str, edit: Edit, others: Sequence[Edit]) -> tuple[str, bool]:
        """Its type, which the lexicon may know better than the tags did, and whether it is a matter of taste."""
        parsed = self._parse(sentence, edit, others)
        reason = self._reason(sentence, parsed)
        return (reason and reason.type) or edit.type, self._reasoner.is_taste(parsed)

    def explain(self, sentence: str, edit: Edit, others: Sequence[Edit], explained_in: str) -> Explanation:
        """It is judged with the `others` made, so that no message quotes an error as the right form."""
        reason = self._reason(sentence, self._parse(sentence, edit, others))
        old, new = sentence[edit.start : edit.end].strip(), edit.replacement.strip()
        return self._lessons.explain(edit.type, reason, old, new, explained_in)

    def _parse(self, sentence: str, edit: Edit, others: Sequence[Edit]) -> Any:
        made = sorted([edit, *(it for it in others if not it.conflicts_with(edit))], key=lambda it: (it.start, it.end))
        parsed: Any = self._annotator.parse(sentence, made)[made.index(edit)]
        parsed.type = edit.type
        return parsed

    def _reason(self, sentence: str, parsed: Any) -> Reason | None:
        reason = shared_reason(parsed) or self._reasoner.reason(parsed)
        is_misleading = reason and _quotes_code(
            " ".join(reason.facts.values()), sentence, self._annotator.word_for_code
        )
        return None if is_misleading else reason


def _quotes_code(quoted: str, sentence: str, word_for_code: str) -> bool:
    """The parser is shown a word in place of code, which the writer never wrote."""
    return word_for_code in quoted and any(token.kind is Kind.CODE for token in tokenize(sentence))
