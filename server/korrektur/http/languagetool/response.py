"""The answer to `/v2/check`. Its offsets count UTF-16 code units, as Java's do."""

from bisect import bisect_left, bisect_right
from collections import Counter
from typing import Any

import regex

from korrektur.edits import Finding, Span
from korrektur.engine.shared_jobs import CheckedText
from korrektur.http.languagetool.languages import NO_LANGUAGE, Choice, name_of
from korrektur.http.languagetool.matches import Match, to_matches
from korrektur.http.languagetool.parameters import CheckRequest
from korrektur.http.languagetool.rules import Rule

_CONTEXT = 40  # characters on each side
_TWO_UNITS = regex.compile(r"[\U00010000-\U0010ffff]")
_LINE_BREAK = regex.compile(r"[\r\n\t]")


class CheckResponse:
    def __init__(self, request: CheckRequest, checked: CheckedText) -> None:
        self._request = request
        self._checked = checked
        self._source = request.text.source
        self._sentences = sorted(checked.sentences)
        self._wide = [it.start() for it in _TWO_UNITS.finditer(self._source)]

    def as_json(self) -> dict[str, Any]:
        checked, rules = self._checked, self._request.rules
        findings = () if self._request.is_text_level_only else checked.findings
        matches = to_matches((it for it in findings if rules.allows(Rule.of(it))), self._request.text)
        warnings: dict[str, object] = {"incompleteResults": bool(checked.missing_models)}
        if checked.missing_models:
            warnings["incompleteResultsReason"] = f"These models are missing: {', '.join(checked.missing_models)}"
        return {
            "warnings": warnings,
            "language": self._language(),
            "matches": list(map(self._match, matches)),
            "sentenceRanges": list(map(self._in_units, self._sentences)),
            "ignoreRanges": [
                {"from": start, "to": end, "language": {"code": NO_LANGUAGE}}
                for start, end in map(self._in_units, checked.foreign)
            ],
        }

    def _language(self) -> dict[str, Any]:
        """The detected one is that of most of the text, and its confidence is that share."""
        lengths = Counter({NO_LANGUAGE: 0})
        for (start, end), code in self._checked.sentences.items():
            lengths[code] += end - start
        foreign = sum(end - start for start, end in self._checked.foreign)
        code, length = lengths.most_common(1)[0]
        detected = Choice(code, self._request.regions.get(code, "")).tag
        confidence = round((length or foreign) / max(1, lengths.total() + foreign), 3)
        used = self._request.language.tag or detected
        return {
            "name": name_of(used),
            "code": used,
            "detectedLanguage": {"name": name_of(detected), "code": detected, "confidence": confidence},
        }

    def _match(self, match: Match) -> dict[str, Any]:
        finding, rule = match.findings[0], Rule.of(match.findings[0])
        start, end = self._in_units(match.span)
        lesson = finding.context.explanation.lesson if finding.context else None
        return {
            "message": " ".join(dict.fromkeys(it.message for it in match.findings)),
            "shortMessage": lesson.title if lesson else "",
            "replacements": [{"value": it} for it in match.replacements(self._source)],
            "offset": start,
            "length": end - start,
            "context": self._context(match.span),
            "sentence": self._sentence(finding),
            "type": {"typeName": rule.match_type},
            "rule": {
                "id": rule.id,
                "description": lesson.rule if lesson else rule.category.name,
                "issueType": rule.category.issue_type,
                "category": {"id": rule.category.id, "name": rule.category.name},
            },
            "ignoreForIncompleteSentence": rule.match_type != "UnknownWord",
            "contextForSureMatch": 0 if rule.match_type == "UnknownWord" else -1,
            "korrektur": {
                "type": finding.type,
                "severity": finding.severity,
                "language": finding.language,
                "lesson": lesson._asdict() if lesson else None,
            },
        }

    def _context(self, span: Span) -> dict[str, object]:
        first, last = max(0, span.start - _CONTEXT), min(len(self._source), span.end + _CONTEXT)
        opening, ending = "..." * (first > 0), "..." * (last < len(self._source))
        start, end = self._in_units(span)
        return {
            "text": opening + _LINE_BREAK.sub(" ", self._source[first:last]) + ending,
            "offset": len(opening) + start - self._in_units(Span(first, last)).start,
            "length": end - start,
        }

    def _sentence(self, finding: Finding) -> str:
        index = max(0, bisect_right(self._sentences, finding.start, key=lambda it: it.start) - 1)
        return self._request.text.plain_of(self._sentences[index])

    def _in_units(self, span: Span) -> Span:
        return Span(*(it + bisect_left(self._wide, it) for it in span))
