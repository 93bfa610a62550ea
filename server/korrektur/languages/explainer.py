"""Explains a sentence's edits with its own words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from korrektur.edits import Choice, Edit, Explanation
from korrektur.languages.lessons import Lessons, label
from korrektur.languages.reasons import Reasoner, shared_reason
from korrektur.words.tokens import Kind, tokenize

if TYPE_CHECKING:
    from korrektur.languages.annotation import Annotator


class Explainer:
    def __init__(self, annotator: "Annotator", reasoner: Reasoner, lessons: Lessons) -> None:
        self._annotator = annotator
        self._reasoner = reasoner
        self._lessons = lessons

    def explain(self, sentence: str, choices: Sequence[Choice], tongue: str) -> list[Choice]:
        """Each is judged with the others made, so that no message quotes an error as the right form."""
        return [
            self._choice(
                sentence, choice, [it for other in choices if other is not choice for it in _parts(other)], tongue
            )
            for choice in choices
        ]

    def _choice(self, sentence: str, choice: Choice, others: list[Edit], tongue: str) -> Choice:
        own = _parts(choice)
        parts = [self._edit(sentence, part, others + own, tongue) for part in own]
        alternatives = tuple(self._edit(sentence, it, [*others, it], tongue) for it in choice.alternatives)
        if not choice.parts:
            return Choice(parts[0], alternatives)
        main = max(parts, key=lambda part: part.confidence)
        old, new = sentence[choice.edit.start : choice.edit.end].strip(), choice.edit.replacement.strip()
        whole = self._lessons.explain(main.type, None, old, new, tongue)
        lesson = main.explanation.lesson if main.explanation else None
        lines = dict.fromkeys(part.explanation.message for part in parts if part.explanation)
        is_taste = all(part.explanation and part.explanation.is_taste for part in parts)
        explanation = Explanation(whole.fix, " ".join(lines) if lesson else whole.message, tongue, lesson, is_taste)
        return Choice(replace(choice.edit, type=main.type, explanation=explanation), alternatives, tuple(parts))

    def _edit(self, sentence: str, edit: Edit, made: list[Edit], tongue: str) -> Edit:
        made = sorted(made, key=lambda it: (it.start, it.end))
        parsed: Any = self._annotator.parse(sentence, made)[made.index(edit)]
        parsed.type = edit.type
        reason = shared_reason(parsed) or self._reasoner.reason(parsed)
        if reason and _quotes_code(" ".join(reason.facts.values()), sentence, self._annotator.word_for_code):
            reason = None
        error_type = (reason and reason.type) or edit.type
        old, new = sentence[edit.start : edit.end].strip(), edit.replacement.strip()
        explanation = self._lessons.explain(error_type, reason, old, new, tongue)
        if self._reasoner.is_taste(parsed):
            explanation = explanation._replace(message=f"{explanation.message} {label('taste', tongue)}", is_taste=True)
        return replace(edit, type=error_type, explanation=explanation)


def _parts(choice: Choice) -> list[Edit]:
    return list(choice.parts or [choice.edit])


def _quotes_code(quoted: str, sentence: str, word_for_code: str) -> bool:
    """The parser is shown a word in place of code, which the writer never wrote."""
    return word_for_code in quoted and any(token.kind is Kind.CODE for token in tokenize(sentence))
