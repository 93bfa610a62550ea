"""Reads a request to `/v2/check`. Parameters that mean nothing here are passed over, as LanguageTool does."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import NoReturn
from urllib.parse import parse_qsl

from fastapi import HTTPException

from korrektur.http.languagetool import languages
from korrektur.http.languagetool.annotations import AnnotatedText, Part
from korrektur.http.languagetool.languages import AUTO, Choice, choice_of
from korrektur.http.languagetool.rules import RuleChoice
from korrektur.markup.prose import Prose
from korrektur.settings import Settings

_MOST_PARAMETERS = 100
_RENAMED = {"enabled": "enabledRules", "disabled": "disabledRules", "preferredvariants": "preferredVariants"}
_MODES = ("all", "allButTextLevelOnly", "textLevelOnly", "batch")


@dataclass(frozen=True)
class CheckRequest:
    text: AnnotatedText
    language: Choice
    regions: Mapping[str, str]  # for each language, should a paragraph turn out to be in it
    explanations: str
    is_picky: bool
    is_text_level_only: bool
    rules: RuleChoice

    def settings(self, own: Settings) -> Settings:
        language = self.language.tag if self.language.is_binding else AUTO
        return own.model_copy(update={"language": language, "explanations": self.explanations, "taste": self.is_picky})

    def read(self, source: str) -> list[Prose]:
        """The request declares the language of each paragraph that does not declare its own."""
        return [it if it.language else replace(it, language=self.language.code) for it in self.text.read(source)]


def parameters_of(query: bytes, body: bytes) -> dict[str, str]:
    """The body is a form whatever its type is said to be: ltex-ls calls it JSON."""
    try:
        forms = (it.decode(errors="replace") for it in (query, body))
        return {key: value for it in forms for key, value in parse_qsl(it, True, max_num_fields=_MOST_PARAMETERS)}
    except ValueError:
        _refuse(f"a request may have {_MOST_PARAMETERS} parameters")


def text_parts(parameters: Mapping[str, str]) -> list[Part]:
    if ("text" in parameters) == ("data" in parameters):
        _refuse("give either 'text' or 'data'")
    if "text" in parameters:
        return [_part({"text": parameters["text"]})]
    try:
        data = json.loads(parameters["data"])
    except (ValueError, RecursionError):
        _refuse("'data' is not JSON")
    match data:
        case {"text": _, "annotation": _}:
            pass
        case {"text": str(text)}:
            return [_part({"text": text})]
        case {"annotation": list(entries)}:
            return list(map(_part, entries))
    _refuse("'data' must have either a string 'text' or a list 'annotation'")


def check_request(parameters: Mapping[str, str], text: AnnotatedText) -> CheckRequest:
    for old in _RENAMED.keys() & parameters.keys():
        _refuse(f"'{old}' is called '{_RENAMED[old]}'")
    if parameters.get("mode", "all") not in _MODES:
        _refuse(f"'mode' must be one of {', '.join(_MODES)}")
    language = _language(parameters.get("language", ""))
    variants = [language] if language.code else map(choice_of, _listed(parameters, "preferredVariants"))
    mother_tongue = choice_of(parameters.get("motherTongue", ""))
    return CheckRequest(
        text,
        language,
        regions={it.code: it.region for it in reversed(list(variants)) if it and it.region},
        explanations=mother_tongue.code if mother_tongue else AUTO,
        is_picky=parameters.get("level") == "picky",
        is_text_level_only=parameters.get("mode") == "textLevelOnly",
        rules=_rules(parameters),
    )


def _part(entry: object) -> Part:
    given = {key: it for key, it in entry.items() if it is not None} if isinstance(entry, dict) else {}
    match given.get("text"), given.get("markup"), given.get("interpretAs"):
        case str(text), None, None:
            return Part(text, text, is_markup=False)
        case None, str(markup), str() | None as meaning:
            return Part(markup, meaning or "", is_markup=True)
    _refuse("each entry of 'annotation' must have a string 'text', or a string 'markup' and perhaps 'interpretAs'")


def _language(tag: str) -> Choice:
    if choice := Choice() if tag == AUTO else choice_of(tag):
        return choice
    _refuse(f"'language' must be auto or one of {', '.join(it['longCode'] for it in languages.listed())}")


def _rules(parameters: Mapping[str, str]) -> RuleChoice:
    enabled, disabled = (
        frozenset(map(str.upper, _listed(parameters, f"{state}Rules") + _listed(parameters, f"{state}Categories")))
        for state in ("enabled", "disabled")
    )
    is_only = parameters.get("enabledOnly") in ("true", "yes")
    if is_only and (disabled or not enabled):
        _refuse("'enabledOnly' needs enabled rules or categories, and no disabled ones")
    return RuleChoice(enabled, disabled, is_only)


def _listed(parameters: Mapping[str, str], name: str) -> list[str]:
    return [it.strip() for it in parameters.get(name, "").split(",") if it.strip()]


def _refuse(cause: str) -> NoReturn:
    raise HTTPException(HTTPStatus.BAD_REQUEST, cause)
